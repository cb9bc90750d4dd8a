#include "core/state/chip.h"

#include <fnmatch.h>
#include <stdbool.h>

#define MIB(count) (UINT64_C(count) << 20)
#define GIB(count) (UINT64_C(count) << 30)

const struct aicpu_chip aicpu_chips[] = {
    { "Ascend910B3", 2201, 6, 20, 40, GIB(64), MIB(192) },
    { "Ascend910B1", 2201, 6, 24, 48, GIB(64), MIB(192) },
    { "Ascend910B2", 2201, 6, 24, 48, GIB(64), MIB(192) },
    { "Ascend910B4", 2201, 6, 20, 40, GIB(32), MIB(96) },
};

const size_t aicpu_chip_count = sizeof aicpu_chips / sizeof aicpu_chips[0];

int aicpu_chip_arch_of(const char *name)
{
    const bool is_atlas_a2 = fnmatch("Ascend910B[1-4]*", name, 0) == 0;
    const bool is_atlas_a3 = fnmatch("Ascend910_93*", name, 0) == 0;
    return is_atlas_a2 || is_atlas_a3 ? 2201 : 0;
}
