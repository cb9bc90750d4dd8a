/* kind.c: which cores a kernel runs on. */
#include <stdlib.h>
#include <string.h>

#include "aicore/state/launch.h"

#define TASK_TYPES 6

/* aicpu_language.h has each qualifier leave this, and then the two numbers. */
#define MARK "__aicore_kind_"

static const uint8_t task_types[TASK_TYPES][2] = { { 0, 1 }, { 1, 0 }, { 0, 1 },
                                                   { 1, 0 }, { 1, 1 }, { 1, 2 } };

static bool read_qualifier(struct gang *gang)
{
    const char *mark = strstr(gang->kernel.head, MARK);
    if (!mark)
        return false;
    char *rest;
    const long cubes = strtol(mark + strcspn(mark, "0123456789"), &rest, 10);
    const long vectors = strtol(rest + strcspn(rest, "0123456789"), NULL, 10);
    CORE_NEED((cubes == 1 && vectors <= 2) || (cubes == 0 && vectors == 1),
              "__mix__ takes (1, 0), (0, 1), (1, 1) or (1, 2), as plain numbers");
    gang->cubes = (uint32_t)cubes;
    gang->vectors = (uint32_t)vectors;
    return true;
}

static bool read_task_type(struct gang *gang, unsigned facts)
{
    facts &= (1U << TASK_TYPES) - 1;
    CORE_NEED(!(facts & (facts - 1)), "KERNEL_TASK_TYPE_DEFAULT gives it more than one type");
    if (facts) {
        gang->cubes = task_types[__builtin_ctz(facts)][0];
        gang->vectors = task_types[__builtin_ctz(facts)][1];
    }
    return facts != 0;
}

static void deduce(struct gang *gang, unsigned facts)
{
    gang->expects_matmul = facts & (AICPU_USES_MIXED_MATMUL | AICPU_USES_CUBE_MATMUL);
    gang->is_open = !gang->expects_matmul;
    gang->cubes = gang->expects_matmul || facts & AICPU_USES_CUBE;
    gang->vectors = facts & AICPU_USES_MIXED_MATMUL ? 2 : !gang->cubes;
}

void gang_choose_cores(struct gang *gang)
{
    if (!read_qualifier(gang) && !read_task_type(gang, gang->kernel.facts) &&
        !read_task_type(gang, gang->kernel.file_facts))
        deduce(gang, gang->kernel.file_facts);
    CORE_NEED(!gang->cubes || !gang->vectors || gang->groups <= gang_resident_groups(gang),
              "a mixed kernel has at most %" PRIu32
              " blocks on this chip, and this launch has %" PRIu32,
              gang_resident_groups(gang), gang->groups);
}
