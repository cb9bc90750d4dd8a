/* Calls on a Matmul object that work here, and not on the device. */
#include <aicpu/aicore/sync_abi.h>
#include <aicpu/aicore/tiling_abi.h>

#include "runtime/aicore/fixture/matmul.h"
#include "runtime/aicore/fixture/pipes.h"

#define SIDE 16
#define SIZE ((size_t)SIDE * SIDE)

/* The rows of C are twice as far apart as they are long. */
struct job {
    struct aicore_matmul matmul;
    struct tensor a, c;
};

static struct job new_job(void)
{
    struct job job = { new_matmul(request_for(F32, SIDE, SIDE, SIDE)), reserve(GM, F32, SIZE),
                       reserve(GM, F32, 2 * SIZE) };
    job.matmul.c_pitch = 2 * SIDE;
    set_tensor(&job.matmul, MATRIX_A, job.a);
    set_tensor(&job.matmul, MATRIX_B, reserve(GM, F32, SIZE));
    return job;
}

/* These are macros, so that each use is a place of its own, and draws its own report. */
#define LOAD(global) data_copy(reserve(UB, F32, SIDE), global, SIDE)
#define STORE(global)                                                                              \
    (aicpu_abi_core_barrier(PIPE_ALL), data_copy(global, reserve(UB, F32, SIDE), SIDE))
#define START(job, waits)                                                                          \
    iterate_all(&(job).matmul, (job).c, .is_asynchronous = true, .will_wait = (waits))

KernelTest(matmul_usage, a_running_product_owns_its_matrices, .type = MIX_1_1)
{
    if (aicpu_abi_core_matmul_register(false))
        return;
    struct job job = new_job();
    START(job, true);
    LOAD(job.a);
    LOAD(slice(job.c, (size_t)7 * SIDE));
    expect_report("error: race: DataCopy reads C of an asynchronous IterateAll, which may still",
                  LOAD(slice(job.c, 7 * SIDE + 8)));
    expect_report("cure: wait for the product first", read_cached(data_of(job.c.view)));
    expect_report("error: race: DataCopy overwrites A of an", STORE(slice(job.a, SIZE - SIDE)));
    aicpu_abi_core_matmul_wait(&job.matmul);
    LOAD(job.c);
    STORE(job.a);
}

KernelTest(matmul_usage, a_wait_for_a_later_product_serves_an_earlier_one, .type = MIX_1_1)
{
    if (aicpu_abi_core_matmul_register(false))
        return;
    struct job first = new_job();
    struct job second = new_job();
    START(first, false);
    expect_report("cure: pass true for waitIterateAll", LOAD(first.c));
    START(second, true);
    START(first, true);
    aicpu_abi_core_matmul_wait(&second.matmul);
    LOAD(second.c);
    expect_report("DataCopy reads C", LOAD(first.c));
    iterate_all(&second.matmul, second.c);
    LOAD(first.c);
}

KernelTest(matmul_usage, tiles_need_a_workspace_and_their_operands, .type = MIX_1_1)
{
    if (aicpu_abi_core_matmul_register(false))
        return;
    struct job job = new_job();
    const struct tensor small = reserve(GM, F32, SIZE - 8);
    struct aicore_tensor_view at_the_end = job.a.view;
    at_the_end.address += GLOBAL_MEMORY_BYTES - 512;

    job.matmul.workspace = small.view;
    expect_report("warning: broken-rule: Iterate: the workspace is too small: this core's part of "
                  "C takes 1024 bytes, and SetWorkspace was given 992",
                  aicpu_abi_core_matmul_iterate(&job.matmul, false, false));
    job.matmul.workspace = at_the_end;
    expect_report("error: broken-rule: Iterate: the workspace is too small",
                  aicpu_abi_core_matmul_iterate(&job.matmul, false, false));
    expect_report("warning: broken-rule: IterateAll: the system workspace is too small",
                  aicpu_abi_core_set_system_workspace(data_of(small.view)),
                  iterate_all(&job.matmul, job.c));

    job.matmul.workspace = reserve(GM, F32, SIZE).view;
    aicpu_abi_core_matmul_iterate(&job.matmul, false, false);
    expect_report("cure: fetch every tile with GetTensorC first", STORE(job.a));
    get_tensor_c(&job.matmul, job.c);
    STORE(job.a);
}

KernelTest(matmul_usage, some_pipe_must_wait_for_a_store_to_a_matrix, .type = MIX_1_1)
{
    if (aicpu_abi_core_matmul_register(false))
        return;
    struct job job = new_job();
    STORE(slice(job.c, SIDE));
    iterate_all(&job.matmul, job.c);
    STORE(job.a);
    aicpu_abi_core_set_flag(8 * PIPE_MTE3 + PIPE_MTE2, 0);
    aicpu_abi_core_wait_flag(8 * PIPE_MTE3 + PIPE_MTE2, 0);
    iterate_all(&job.matmul, job.c);
    STORE(job.a);
    expect_report("warning: pipe-race: IterateAll on PIPE_S reads bytes of GM that an earlier "
                  "DataCopy on PIPE_MTE3 may still be writing",
                  iterate_all(&job.matmul, job.c), LOAD(job.a));
}

KernelTest(matmul_usage, an_object_needs_its_end_before_another_computes, .type = CUBE)
{
    struct job first = new_job();
    struct job second = new_job();
    iterate_all(&first.matmul, first.c);
    iterate_all(&first.matmul, first.c);
    expect_report("warning: broken-rule: IterateAll: another Matmul object has computed and has "
                  "had no End",
                  iterate_all(&second.matmul, second.c));
    aicpu_abi_core_matmul_end(&first.matmul);
    iterate_all(&second.matmul, second.c);
}

KernelTest(matmul_usage, two_vector_cores_may_share_one_product, .type = MIX_1_2)
{
    if (aicpu_abi_core_matmul_register(false))
        return;
    struct job job = new_job();
    iterate_all(&job.matmul, job.c);

    /* Each core may read the result. This takes A and B too, since a short copy may be a poll. */
    struct tensor matrices = job.a;
    matrices.view.bytes_left = (int64_t)bytes_of(F32, 4 * SIZE);
    data_copy(reserve(UB, F32, 4 * SIZE), matrices, 4 * SIZE);
}

KernelTest(matmul_usage, two_products_may_not_share_a_result, .type = MIX_1_2)
{
    if (aicpu_abi_core_matmul_register(false))
        return;
    struct job job = new_job();
    const struct tensor another_a = reserve(GM, F32, SIZE);
    expect_report("error: race: AIV ",
                  set_tensor(&job.matmul, MATRIX_A, core_index() ? another_a : job.a),
                  iterate_all(&job.matmul, job.c));
}

KernelTest(matmul_usage, two_groups_may_not_share_a_product, .type = MIX_1_2, .blocks = 2)
{
    if (aicpu_abi_core_matmul_register(false))
        return;
    struct job job = new_job();
    expect_report("error: race: AIV ", iterate_all(&job.matmul, job.c));
}
