/* Which cores a kernel gets. */
#include <aicpu/aicore/matmul_abi.h>

#include "runtime/aicore/fixture/calls.h"

/* The bits for KERNEL_TASK_TYPE_DEFAULT. */
enum {
    AIV_ONLY = 1 << 0,
    AIC_ONLY = 1 << 1,
    MIX_AIV_1_0 = 1 << 2,
    MIX_AIC_1_0 = 1 << 3,
    MIX_AIC_1_1 = 1 << 4,
    MIX_AIC_1_2 = 1 << 5
};

static atomic_int cubes;
static atomic_int vectors;

static void count_core(void)
{
    ++*(is_cube_core() ? &cubes : &vectors);
}

/* The last arguments set fields of struct kernel. */
#define expect_cores(cube_count, vector_count, ...)                                                \
    do {                                                                                           \
        cubes = vectors = 0;                                                                       \
        run_kernel((struct kernel){ count_core, __VA_ARGS__ });                                    \
        expect_equal(cubes, cube_count);                                                           \
        expect_equal(vectors, vector_count);                                                       \
    } while (0)

HostTest(kernel_type, each_qualifier)
{
    expect_cores(0, 3, VECTOR, .blocks = 3);
    expect_cores(3, 0, CUBE, .blocks = 3);
    expect_cores(3, 3, MIX_1_1, .blocks = 3);
    expect_cores(3, 6, MIX_1_2, .blocks = 3);
}

HostTest(kernel_type, each_task_type)
{
    expect_cores(0, 1, UNNAMED, .traits = AIV_ONLY);
    expect_cores(1, 0, UNNAMED, .traits = AIC_ONLY);
    expect_cores(0, 1, UNNAMED, .traits = MIX_AIV_1_0);
    expect_cores(1, 0, UNNAMED, .traits = MIX_AIC_1_0);
    expect_cores(1, 1, UNNAMED, .traits = MIX_AIC_1_1);
    expect_cores(1, 2, UNNAMED, .traits = MIX_AIC_1_2);
}

HostTest(kernel_type, a_qualifier_comes_before_the_body_and_that_before_the_file)
{
    expect_cores(1, 0, CUBE, .traits = MIX_AIC_1_1, .file_traits = MIX_AIC_1_2);
    expect_cores(1, 1, UNNAMED, .traits = MIX_AIC_1_1, .file_traits = MIX_AIC_1_2);
    expect_cores(1, 2, UNNAMED, .file_traits = MIX_AIC_1_2 | AICORE_USES_CUBE);
    expect_cores(1, 0, UNNAMED, .file_traits = AICORE_USES_CUBE);
    expect_cores(0, 1, UNNAMED);
}

HostTest(kernel_type, the_summary_says_what_the_kernel_itself_uses)
{
    const unsigned both = AICORE_USES_CUBE | AICORE_USES_VECTOR;
    expect_cores(0, 1, .summary = AICORE_USES_VECTOR, .file_traits = AICORE_USES_CUBE);
    expect_cores(0, 1, .summary = AICORE_ASKS_FOR_KIND);
    expect_cores(1, 0, .summary = AICORE_USES_CUBE);
    expect_cores(1, 2, .summary = both | AICORE_ASKS_FOR_KIND);
    expect_cores(1, 2, .summary = AICORE_USES_BLOCK_FLAGS);
    expect_cores(1, 2, .summary = AICORE_USES_MIXED_MATMUL);
    expect_cores(1, 0, .summary = AICORE_USES_CUBE_MATMUL);
    expect_cores(1, 1, .summary = AICORE_USES_CUBE | MIX_AIC_1_1, .file_traits = AIV_ONLY);
    expect_cores(0, 1, .summary = both | AICORE_QUALIFIER_VECTOR);
    expect_cores(1, 0, .summary = both, .arch = 2002);
    expect_cores(1, 0, .summary = both, .warning = "as if one core had both");
}

HostTest(kernel_type, a_kernel_that_was_wrongly_taken_for_a_matmul_draws_a_warning)
{
    expect_cores(1, 2, UNNAMED, .file_traits = AICORE_USES_MIXED_MATMUL,
                 .warning = "was taken for a Matmul kernel");
}

KernelTest(kernel_type, one_that_uses_matmul_draws_none, .type = UNNAMED,
           .file_traits = AICORE_USES_CUBE_MATMUL)
{
    expect(is_cube_core() && !aicpu_abi_core_matmul_register(true));
}

HostTest(kernel_type, impossible_types_fail_the_task)
{
    assert_kernel_fails((struct kernel){ count_core, .head = "__aicore_kind_(2, 1)" },
                        ACL_ERROR_RT_AICORE_EXCEPTION,
                        "__mix__ takes (1, 0), (0, 1), (1, 1) or (1, 2)");
    assert_kernel_fails((struct kernel){ count_core, UNNAMED, .traits = AIV_ONLY | AIC_ONLY },
                        ACL_ERROR_RT_AICORE_EXCEPTION, "gives it more than one type");
    assert_kernel_fails((struct kernel){ count_core, MIX_1_2, .blocks = 21 },
                        ACL_ERROR_RT_AICORE_EXCEPTION,
                        "at most 20 blocks on this chip, and this launch has 21");
    assert_kernel_fails((struct kernel){ count_core, .summary = AICORE_QUALIFIER_INVALID },
                        ACL_ERROR_RT_AICORE_EXCEPTION, "__mix__ takes");
    expect_equal(cubes + vectors, 0);
}
