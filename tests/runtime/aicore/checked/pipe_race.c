/* Races between the pipes of one core: each rule that gives order, and the words of each cure. */
#include "runtime/aicore/memory/queues.h"

#define COUNT 128
#define RACE "error: pipe-race: "

/* As pipe_t has them. */
enum {
    S,
    V,
    M,
    MTE1,
    MTE2,
    MTE3,
    FIX,
    ALL
};

static void set(int source, int target, int id)
{
    aicpu_abi_core_set_flag((uint32_t)(8 * source + target), id);
}

static void await(int source, int target, int id)
{
    aicpu_abi_core_wait_flag((uint32_t)(8 * source + target), id);
}

static void order(int source, int target)
{
    set(source, target, 0);
    await(source, target, 0);
}

static void load(struct tensor to)
{
    data_copy(to, reserve(GM, to.dtype, to.count), to.count);
}

static void store(struct tensor from)
{
    data_copy(reserve(GM, from.dtype, from.count), from, from.count);
}

static void compute(struct tensor to, struct tensor from)
{
    vector_call(AICORE_OP_ABS, to, from, from, (int64_t)to.count);
}

static void compute_lanes(struct tensor tensor, uint64_t bits)
{
    const struct aicore_vector_call call = { "Vector", chosen_lanes((uint64_t[]){ bits, 0 }, 2),
                                             strided(&tensor, 1, 8), strided(&tensor, 1, 8) };
    aicpu_abi_core_elementwise(&call, AICORE_OP_ABS);
}

static void scalar(struct tensor tensor, size_t index, bool is_write)
{
    aicpu_abi_core_element(is_write ? "SetValue" : "GetValue", &tensor.view, index, 4, is_write);
}

/* A tensor in UB that has been written, with no work left under way. */
static struct tensor ready(void)
{
    const struct tensor tensor = reserve(UB, F32, COUNT);
    load(tensor);
    aicpu_abi_core_barrier(ALL);
    return tensor;
}

KernelTest(pipe_race, a_report_has_both_calls_the_byte_and_the_cure)
{
    const struct tensor y = ready(), x = reserve(UB, F32, COUNT);
    data_copy(slice(x, 40), reserve(GM, F32, 8), 8);
    expect_report(RACE "Vector on PIPE_V reads bytes of UB that an earlier DataCopy on PIPE_MTE2 "
                       "may still be writing\n",
                  compute(y, x));
    expect_report("writes on PIPE_MTE2 with DataCopy at ", compute(y, x));
    expect_report("at offset 672 of UB", compute(y, x));
    expect_report("cure: put `SetFlag<HardEvent::MTE2_V>(EVENT_ID5); "
                  "WaitFlag<HardEvent::MTE2_V>(EVENT_ID5);` before the Vector at ",
                  compute(y, x));
    order(MTE2, V);
    compute(y, x);
}

KernelTest(pipe_race, a_flag_orders_only_what_comes_before_its_set_and_after_its_wait)
{
    const struct tensor x = ready(), y = ready(), z = ready();
    load(x);
    set(MTE2, V, 1);
    load(y);
    expect_report("; or wait before that Vector for the flag that is set at ", compute(z, x),
                  await(MTE2, V, 1));
    await(MTE2, V, 1);
    compute(z, x);
    expect_report("; or move the SetFlag at ", compute(z, y));
    order(V, MTE2);
    expect_report(RACE "Vector", compute(z, y));
}

KernelTest(pipe_race, one_missing_flag_is_one_report)
{
    const struct tensor x = ready(), y = ready(), z = ready();
    load(x);
    data_copy(y, reserve(GM, F32, COUNT), COUNT);
    expect_report(RACE "Vector", compute(z, x), compute_lanes(y, 1));
}

KernelTest(pipe_race, order_passes_through_a_third_pipe_and_through_the_scalar_unit)
{
    const struct tensor x = ready(), y = ready();
    load(x);
    order(MTE2, V);
    expect_report("HardEvent::MTE2_MTE3", store(x));
    order(V, MTE3);
    store(x);
    load(y);
    order(MTE2, S);
    store(y);
    compute(ready(), y);
}

KernelTest(pipe_race, a_cure_avoids_each_id_that_the_kernel_holds_at_any_time)
{
    const struct tensor x = ready(), y = ready();
    load(x);
    expect_report("(EVENT_ID4);`", compute(y, x), set(MTE2, V, 5), store(ready()),
                  await(MTE2, V, 5));
    for (int id = 0; id < 6; id++)
        set(MTE2, V, id);
    store(y);
    for (int id = 0; id < 6; id++)
        await(MTE2, V, id);
    expect_report("put `PipeBarrier<PIPE_ALL>();`", load(reserve(UB, F32, 8)),
                  aicpu_abi_core_barrier(ALL), load(x), compute(y, x));
}

KernelTest(pipe_race, lanes_that_only_interleave_do_not_meet, .lacks_auto_sync = true)
{
    const struct tensor x = ready();
    compute_lanes(x, UINT64_C(0x5555555555555555));
    compute_lanes(x, UINT64_C(0x2AAAAAAAAAAAAAAA));
    scalar(x, 127, true);
    expect_report("at offset 504 of UB", scalar(x, 126, false));
    expect_report("put `PipeBarrier<PIPE_V>();`", compute_lanes(x, 4));
}

static void chain_vector_calls(void)
{
    const struct tensor x = ready(), y = ready();
    compute(y, x);
    if (this_kernel()->lacks_auto_sync && this_kernel()->arch == 2201) {
        expect_report(RACE "Vector on PIPE_V reads", compute(x, y));
        expect_report("warning: pipe-race: Vector on PIPE_V writes", compute(y, x));
        aicpu_abi_core_barrier(V);
    }
    compute(x, y);
}

HostTest(pipe_race, vector_calls_need_a_barrier_only_on_2201_without_auto_sync)
{
    run_kernel((struct kernel){ chain_vector_calls });
    run_kernel((struct kernel){ chain_vector_calls, .lacks_auto_sync = true });
    run_kernel((struct kernel){ chain_vector_calls, .arch = 3510, .lacks_auto_sync = true });
}

KernelTest(pipe_race, auto_sync_adds_a_flag_for_a_scalar_and_later_work_may_rely_on_it)
{
    const struct tensor x = ready(), y = ready(), z = ready();
    load(x);
    load(y);
    scalar(z, 0, false);
    expect_report(RACE "DataCopy on PIPE_MTE3", store(y));
    scalar(x, 0, false);
    store(y);
    scalar(z, 0, true);
    store(z);
}

KernelTest(pipe_race, a_scalar_read_ends_at_once_but_a_write_does_not, .lacks_auto_sync = true)
{
    const struct tensor x = ready(), y = ready();
    scalar(x, 0, false);
    load(x);
    expect_report("HardEvent::MTE2_S", scalar(x, 0, false));
    scalar(y, 1, true);
    scalar(y, 1, false);
    expect_report(RACE "DataCopy on PIPE_MTE3 reads", store(y));
    order(MTE2, V);
    compute(x, x);
    order(V, MTE3);
    expect_report("warning: pipe-race: DataCopy on PIPE_MTE3 reads", store(y));
    order(S, MTE3);
    store(y);
}

KernelTest(pipe_race, copies_race_in_global_memory_unless_both_are_atomic)
{
    const struct tensor x = ready(), y = ready();
    /* One of these copies crosses from one MiB to the next, wherever the tensor starts. */
    const struct tensor all = reserve(GM, F32, MIB / 4 + COUNT);
    const size_t before_border = (MIB - (all.view.address + 64) % MIB) / 4;
    const struct tensor global = slice(all, before_border);
    data_copy(global, x, COUNT);
    data_copy(slice(global, COUNT), x, 8);
    expect_report("put `PipeBarrier<PIPE_MTE3>();`", data_copy(slice(global, COUNT - 8), y, 8));
    expect_report("reads bytes of GM that an earlier DataCopy on PIPE_MTE3",
                  data_copy(y, global, 8));
    aicpu_abi_core_barrier(MTE3);
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_ADD, F32);
    data_copy(global, x, COUNT);
    data_copy(global, y, COUNT);
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_NONE, F32);
    expect_report("PIPE_MTE3>", data_copy(global, y, COUNT));
}

KernelTest(pipe_race, a_strided_read_is_remembered_exactly_over_thousands_of_calls)
{
    const struct tensor x = ready(), y = ready(), global = reserve(GM, F32, 32 * 3000);
    for (size_t i = 0; i < 3000; i++) {
        const struct tensor rows = slice(global, 32 * i);
        const struct aicore_copy_operands operands = copy_operands(&x, &rows);
        aicpu_abi_core_copy_blocks(&operands, &(struct aicore_copy_params){ 2, 1, .srcGap = 1 });
        aicpu_abi_core_barrier(MTE2);
    }
    for (size_t i = 0; i < 3000; i += 1499) {
        expect_report("HardEvent::MTE2_MTE3", data_copy(slice(global, 32 * i + 16), y, 8));
        data_copy(slice(global, 32 * i + 8), y, 8);
    }
}

KernelTest(pipe_race, a_flag_between_cores_brings_back_the_order_of_its_pipe, .type = MIX_1_1)
{
    if (is_cube_core()) {
        aicpu_abi_core_cross_wait(2, S, 0);
        aicpu_abi_core_cross_set(2, FIX, 1);
        return;
    }
    const struct tensor x = ready();
    store(x);
    aicpu_abi_core_cross_set(2, MTE3, 0);
    aicpu_abi_core_cross_wait(2, S, 1);
    load(x);
}

static struct aicore_queue queue_of(enum aicore_position source, enum aicore_position target)
{
    struct aicore_queue queue = { { source, target }, 1 };
    aicpu_abi_core_init_buffer(NULL, &queue, 1, 4 * COUNT);
    return queue;
}

static struct tensor allocate(struct aicore_queue *queue)
{
    return (struct tensor){ aicpu_abi_core_alloc_tensor(queue), F32, COUNT };
}

static void pass(struct aicore_queue *queue, struct tensor tensor)
{
    aicpu_abi_core_enqueue(queue, &tensor.view, queue->route);
    aicpu_abi_core_dequeue(queue, queue->route);
}

KernelTest(pipe_race, a_queue_orders_the_pipes_of_its_route_in_both_directions)
{
    aicpu_abi_core_pipe_open(&(int){ 0 });
    struct aicore_queue in = queue_of(GM, VECIN), out = queue_of(VECOUT, GM);
    for (int round = 0; round < 2; round++) {
        const struct tensor x = allocate(&in), y = allocate(&out);
        load(x);
        expect_report("; or EnQue the tensor after the DataCopy, and DeQue it before the Vector",
                      compute(y, x));
        expect_report("(GetTPipePtr()->FetchEventID(HardEvent::MTE2_V));`", compute(y, x));
        pass(&in, x);
        expect_report("; or pass the tensor through a TQueBind<TPosition::VECIN, TPosition::VECOUT",
                      store(x));
        compute(y, x);
        expect_report("; or call FreeTensor after the Vector, and AllocTensor before the DataCopy",
                      load(x));
        aicpu_abi_core_free_tensor(&in, &x.view);
        pass(&out, y);
        store(y);
        aicpu_abi_core_free_tensor(&out, &y.view);
    }
    aicpu_abi_core_pipe_reset();
    out = queue_of(VECOUT, GM);
    in = queue_of(GM, VECIN);
    load(allocate(&in));
}

/* With 64 rows the product has 16 fractals, and with 16 it is small. */
static void multiply(struct tensor c, struct tensor a, struct tensor b, uint16_t rows,
                     uint8_t unit_flag)
{
    mmad(c, a, b, .m = rows, .n = 64, .k = 16, .cmatrixInitVal = true, .unitFlag = unit_flag);
}

static void copy_out(struct tensor c, uint8_t unit_flag)
{
    fixpipe(reserve(GM, F32, c.count), c, .layout = AICORE_RESULT_ROWS, .rows = 16, .columns = 64,
            .from_stride = 16, .to_stride = 64, .unit_flag = unit_flag);
}

KernelTest(pipe_race, the_hardware_orders_large_products_and_unit_flags, .type = CUBE)
{
    const struct tensor a = reserve(L0A, F16, 1024), b = reserve(L0B, F16, 1024);
    const struct tensor c = reserve(L0C, F32, 4096), staged = reserve(L1, F16, 1024);
    multiply(c, a, b, 64, 0);
    multiply(c, a, b, 16, 0);
    expect_report("put `PipeBarrier<PIPE_M>();`", multiply(c, a, b, 16, 0));
    expect_report("HardEvent::M_FIX", copy_out(c, 0));
    expect_report("writes bytes of L0B", load2d(b, staged, .repeatTimes = 1));
    aicpu_abi_core_barrier(M);
    for (int round = 0; round < 2; round++) {
        multiply(c, a, b, 16, 3);
        copy_out(c, 3);
    }
    expect_report("HardEvent::FIX_M", multiply(c, a, b, 16, 0));
}

KernelTest(pipe_race, a_cube_core_has_no_auto_sync_and_no_flag_for_a_scalar, .type = CUBE)
{
    const struct tensor global = reserve(GM, F32, COUNT);
    data_copy(reserve(L1, F32, COUNT), global, COUNT);
    expect_report("put `PipeBarrier<PIPE_ALL>();` before the WriteGmByPassDCache",
                  write_uncached(data_of(global.view), 1));
}

static void race_and_fail(void)
{
    const struct tensor x = ready();
    load(x);
    store(x);
    await(V, S, 0);
}

HostTest(pipe_race, a_core_that_fails_still_reports_its_races)
{
    queue_kernel(NULL, (struct kernel){ race_and_fail });
    cr_assert(aclrtSynchronizeStream(NULL) == ACL_ERROR_RT_AICORE_TIMEOUT);
    cr_assert(strstr(take_stderr(), RACE "DataCopy on PIPE_MTE3"));
}
