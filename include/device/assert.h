/* assert.h: the C library's defines assert anew each time, which would undo the AI Core's. */
#pragma GCC system_header

#include_next <assert.h>

#if defined ascendc_assert
#undef assert
#ifdef NDEBUG
#define assert(...) void()
#else
#define assert(...) ascendc_assert(__VA_ARGS__)
#endif
#endif
