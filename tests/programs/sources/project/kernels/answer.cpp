#include "answer.h"

#include "aicpu_api.h"

#ifdef IN_CMAKE
static_assert(__cplusplus == 201402L, "a folder chooses its own standard");
#endif
static_assert(char(-1) > 0, "plain char is unsigned on the device");

__global__ __aicpu__ uint32_t answer(void *)
{
#ifdef NDEBUG
    AscendC::printf("%s: %d, released\n", GREETING, ANSWER);
#else
    AscendC::printf("%s: %d\n", GREETING, ANSWER);
#endif
    return 0;
}
