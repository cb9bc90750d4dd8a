/* The rewriter's libFuzzer target, which `./dev fuzz` builds and runs. */
#include "lowering.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_auto(lowering_t) result = lower((const char *)data, size, true);
    if (result.broken)
        g_error("%s", result.broken);
    return 0;
}
