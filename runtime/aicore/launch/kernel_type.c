#include "aicore/launch/kernel_type.h"

#include <aicpu/aicore/tiling_abi.h>
#include <stdlib.h>
#include <string.h>

#include "aicore/state/aicore.h"

#define TASK_TYPES 6

/* aicpu_language.h expands each qualifier to this name, followed by the two numbers of cores. */
#define MARK "__aicore_kind_"

/* It adds this name for __vector__ and __cube__, but not for __mix__. */
#define UNSCHEDULED_MARK "__aicore_unscheduled_"

/* The bits of KERNEL_TYPE_AIV_ONLY and KERNEL_TYPE_AIC_ONLY. */
#define UNSCHEDULED_TYPES 3U

/* The cube cores and the vector cores of each KernelMetaType. */
static const uint8_t task_types[TASK_TYPES][2] = { { 0, 1 }, { 1, 0 }, { 0, 1 },
                                                   { 1, 0 }, { 1, 1 }, { 1, 2 } };

static bool read_head(struct aicore_launch *launch)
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

static bool read_qualifier(struct aicore_launch *launch, unsigned summary)
{
    if (summary & AICORE_NO_SUMMARY)
        return read_head(launch);
    AICORE_REQUIRE(!(summary & AICORE_QUALIFIER_INVALID),
                   "__mix__ takes (1, 0), (0, 1), (1, 1) or (1, 2)");
    if (!(summary & AICORE_QUALIFIERS))
        return false;
    launch->cubes = !(summary & AICORE_QUALIFIER_VECTOR);
    launch->vectors = summary & AICORE_QUALIFIER_MIX_1_2 ? 2 : !(summary & AICORE_QUALIFIER_CUBE);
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
        launch->is_unscheduled = traits & UNSCHEDULED_TYPES;
        launch->cubes = task_types[__builtin_ctz(traits)][0];
        launch->vectors = task_types[__builtin_ctz(traits)][1];
    }
    return traits != 0;
}

/* A kernel that uses both units, and never asks which core it is on or signals the others, was
 * written for one core that has both. It gets such a core. */
static bool is_mixed(const struct aicore_launch *launch, unsigned uses)
{
    if (uses & (AICORE_USES_MIXED_MATMUL | AICORE_USES_BLOCK_FLAGS))
        return true;
    const bool has_separate_cores = launch->kernel.arch == 2201 || launch->kernel.arch == 3510;
    if (!has_separate_cores || !(uses & AICORE_USES_VECTOR) ||
        !(uses & (AICORE_USES_CUBE | AICORE_USES_CUBE_MATMUL)))
        return false;
    if (uses & (AICORE_ASKS_FOR_KIND | AICORE_USES_CUBE_MATMUL))
        return true;
    if (aicore_services->site_claim_report(launch->site))
        aicore_services->log_warning(
            "launch",
            "%s uses the cube unit and the vector unit as if one core had both, and runs so here; "
            "on the NPU a cube core and two vector cores run it at once\n  launched at %s",
            launch->site->name, aicore_services->site_place(launch->site));
    return false;
}

static void deduce(struct aicore_launch *launch, unsigned summary)
{
    const unsigned uses = summary & AICORE_NO_SUMMARY ? launch->kernel.file_traits : summary;
    const bool uses_matmul = uses & (AICORE_USES_MIXED_MATMUL | AICORE_USES_CUBE_MATMUL);
    const bool has_both_kinds = is_mixed(launch, uses);
    launch->expects_matmul = uses_matmul && summary & AICORE_NO_SUMMARY;
    launch->has_both_units = !uses_matmul && !has_both_kinds;
    launch->cubes = has_both_kinds || uses_matmul || uses & AICORE_USES_CUBE;
    launch->vectors = has_both_kinds ? 2 : !launch->cubes;
}

void launch_choose_cores(struct aicore_launch *launch, unsigned summary)
{
    launch->is_unscheduled = strstr(launch->kernel.head, UNSCHEDULED_MARK);
    if (!read_qualifier(launch, summary) && !read_task_type(launch, launch->kernel.traits) &&
        !read_task_type(launch, summary & ((1U << TASK_TYPES) - 1)) &&
        !read_task_type(launch, launch->kernel.file_traits))
        deduce(launch, summary);
    AICORE_REQUIRE(
        !launch->cubes || !launch->vectors || launch->groups <= launch_resident_groups(launch),
        "a mixed kernel has at most %" PRIu32 " blocks on this chip, and this launch has %" PRIu32,
        launch_resident_groups(launch), launch->groups);
}
