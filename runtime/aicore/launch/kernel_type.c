#include "aicore/launch/kernel_type.h"

#include <aicpu/aicore/tiling_abi.h>
#include <stdlib.h>
#include <string.h>

#include "aicore/state/aicore.h"

#define TASK_TYPES 6

/* aicpu_language.h expands each qualifier to this name, followed by the two numbers of cores. */
#define MARK "__aicore_kind_"

/* The cube cores and the vector cores of each KernelMetaType. */
static const uint8_t task_types[TASK_TYPES][2] = { { 0, 1 }, { 1, 0 }, { 0, 1 },
                                                   { 1, 0 }, { 1, 1 }, { 1, 2 } };

static bool read_qualifier(struct aicore_launch *launch)
{
    const char *mark = strstr(launch->kernel.head, MARK);
    if (!mark)
        return false;
    char *rest;
    const long cubes = strtol(mark + strcspn(mark, "0123456789"), &rest, 10);
    const long vectors = strtol(rest + strcspn(rest, "0123456789"), NULL, 10);
    AICORE_REQUIRE((cubes == 1 && vectors <= 2) || (cubes == 0 && vectors == 1),
                   "__mix__ takes (1, 0), (0, 1), (1, 1) or (1, 2), as plain numbers");
    launch->cubes = (uint32_t)cubes;
    launch->vectors = (uint32_t)vectors;
    return true;
}

static bool read_task_type(struct aicore_launch *launch, unsigned traits)
{
    /* The type for the kernel's tiling key overrides its default type. */
    if (traits >> AICORE_KEY_TYPE_SHIFT)
        traits >>= AICORE_KEY_TYPE_SHIFT;
    traits &= (1U << TASK_TYPES) - 1;
    AICORE_REQUIRE(!(traits & (traits - 1)),
                   "KERNEL_TASK_TYPE_DEFAULT gives it more than one type");
    if (traits) {
        launch->cubes = task_types[__builtin_ctz(traits)][0];
        launch->vectors = task_types[__builtin_ctz(traits)][1];
    }
    return traits != 0;
}

static void deduce(struct aicore_launch *launch, unsigned traits)
{
    launch->expects_matmul = traits & (AICORE_USES_MIXED_MATMUL | AICORE_USES_CUBE_MATMUL);
    launch->has_both_units = !launch->expects_matmul;
    launch->cubes = launch->expects_matmul || traits & AICORE_USES_CUBE;
    launch->vectors = traits & AICORE_USES_MIXED_MATMUL ? 2 : !launch->cubes;
}

void launch_choose_cores(struct aicore_launch *launch)
{
    if (!read_qualifier(launch) && !read_task_type(launch, launch->kernel.traits) &&
        !read_task_type(launch, launch->kernel.file_traits))
        deduce(launch, launch->kernel.file_traits);
    AICORE_REQUIRE(
        !launch->cubes || !launch->vectors || launch->groups <= launch_resident_groups(launch),
        "a mixed kernel has at most %" PRIu32 " blocks on this chip, and this launch has %" PRIu32,
        launch_resident_groups(launch), launch->groups);
}
