/* assert.h: keeps the assert of AI Core kernels in place. The C library's <assert.h> defines the
 * macro again whenever it is included, so this header wraps it, and then restores ours. */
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
