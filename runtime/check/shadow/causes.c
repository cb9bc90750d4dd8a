#include "check/shadow/causes.h"

#include <search.h>
#include <string.h>

#include "check/base/base.h"

static struct check_cause *causes; /* indexed by number */
static aicpu_cause count;
static void *tree;

static int compare_causes(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(struct check_cause));
}

aicpu_cause check_cause_number(const struct check_cause *cause)
{
    const struct check_cause *const *known = tfind(cause, &tree, compare_causes);
    if (known)
        return (aicpu_cause)(*known - causes);
    if (count + 1U == AICPU_CAUSE_RESERVED)
        return 0;
    if (!causes)
        causes = check_reserve(AICPU_CAUSE_RESERVED * sizeof *causes);
    causes[++count] = *cause;
    tsearch(&causes[count], &tree, compare_causes);
    return count;
}

const struct check_cause *check_cause(aicpu_cause number)
{
    return &causes[number & ~AICPU_CAUSE_CLAMPED];
}
