#include "core/state/chip.h"

#include <fnmatch.h>
#include <string.h>

#define MIB(count) (UINT64_C(count) << 20)
#define GIB(count) (UINT64_C(count) << 30)

/* In a name, ? stands for any character. The first row that matches wins. The vendor's manual gives
 * each chip's architecture, but none of the other figures: see docs/tiling.md. */
static const struct aicpu_chip chips[] = {
    { "Ascend910B3", 2201, 6, 20, 40, GIB(64), MIB(192) },
    { "Ascend910B1", 2201, 6, 24, 48, GIB(64), MIB(192) },
    { "Ascend910B2", 2201, 6, 24, 48, GIB(64), MIB(192) },
    { "Ascend910B2C", 2201, 6, 24, 48, GIB(64), MIB(192) },
    { "Ascend910B4", 2201, 6, 20, 40, GIB(32), MIB(96) },
    { "Ascend910B4-1", 2201, 6, 20, 40, GIB(64), MIB(96) },
    { "Ascend910_936?", 2201, 6, 20, 40, GIB(64), MIB(192) },
    { "Ascend910_937?", 2201, 6, 20, 40, GIB(64), MIB(192) },
    { "Ascend910_93??", 2201, 6, 24, 48, GIB(64), MIB(192) },
    { "Ascend950PR_95??", 3510, 6, 32, 64, GIB(128), MIB(128) },
    { "Ascend950DT_95??", 3510, 6, 32, 64, GIB(128), MIB(128) },
    { "Ascend950PR", 3510, 6, 32, 64, GIB(128), MIB(128) },
    { "Ascend950DT", 3510, 6, 32, 64, GIB(128), MIB(128) },
};

const struct aicpu_chip *const aicpu_default_chip = &chips[0];

static bool matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_CASEFOLD) == 0;
}

bool aicpu_chip_find(const char *name, struct aicpu_chip *chip)
{
    for (size_t i = 0; i < sizeof chips / sizeof chips[0]; i++) {
        /* In a UTF-8 locale, ? could match several bytes. */
        if (strlen(name) != strlen(chips[i].name) || !matches(chips[i].name, name))
            continue;
        *chip = chips[i];
        for (char *open = chip->name; (open = strchr(open, '?')); open++)
            *open = name[open - chip->name];
        return true;
    }
    return false;
}

/* The patterns are those of --npu-soc, in compiler-checks/frontend/options.c. */
int aicpu_chip_arch_of(const char *name)
{
    if (matches("Ascend910B[1-4]*", name) || matches("Ascend910_93*", name))
        return 2201;
    return matches("Ascend950*", name) ? 3510 : 0;
}
