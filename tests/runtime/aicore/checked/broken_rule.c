/* Under the checker, a rule that is broken becomes a report. */
#include "runtime/aicore/fixture/calls.h"

KernelTest(broken_rule, only_a_risk_to_the_result_is_an_error)
{
    const struct tensor x = counting(UB, F32, 256, 0);
    const struct tensor small = counting(UB, F32, 8, 0);
    expect_report("error: broken-rule: Vector: a repeat reads the source where an earlier repeat",
                  vector_call(AICORE_OP_ABS, slice(x, 64), x, x, 128));
    expect_report("warning: broken-rule: Vector: the source runs past its declared size",
                  vector_call(AICORE_OP_ABS, x, small, small, 9));
    expect_report("cure: give the tensor a size", vector_call(AICORE_OP_ABS, x, small, small, 9));
}
