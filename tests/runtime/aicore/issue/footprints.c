/* The footprints of the basic calls are exact, in drawn forms. exactness.h has the method. */
#include <aicpu/aicore/rearrange_abi.h>
#include <aicpu/aicore/reduce_abi.h>
#include <aicpu/aicore/select_abi.h>
#include <aicpu/aicore/sort_abi.h>

#include "runtime/aicore/issue/exactness.h"

/* Copies. */

static void copy_blocks_between(enum aicore_position target, enum aicore_position source)
{
    const struct tensor to = area(target, 0, F32), from = area(source, source == UB, F32);
    const struct aicore_copy_operands operands = copy_operands(&to, &from);
    aicpu_abi_core_copy_blocks(
        &operands,
        &(struct aicore_copy_params){ pick(1, 3), pick(1, 3), { pick(0, 2) }, { pick(0, 2) } });
}

static void copy_blocks(void)
{
    static const enum aicore_position paths[][2] = {
        { UB, GM }, { GM, UB }, { UB, UB }, { L1, GM }, { GM, L1 }, { BT, L1 },
    };
    const enum aicore_position *path = paths[pick(0, 2) + 3 * is_cube_core()];
    copy_blocks_between(path[0], path[1]);
}

static void copy_atomically(void)
{
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_ADD, I32);
    data_copy(area(GM, 0, I32), area(UB, 0, I32), (size_t)pick(8, 200));
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_NONE, I32);
}

static void copy_padded(void)
{
    const bool loads = pick(0, 1);
    const struct tensor local = area(UB, 0, F16), global = slice(area(GM, 0, F16), pick(0, 9));
    const struct aicore_copy_operands operands =
        loads ? copy_operands(&local, &global) : copy_operands(&global, &local);
    const struct aicore_padding padding = { pick(0, 1), pick(0, 3), pick(0, 3), &(uint16_t){ 7 } };
    const struct aicore_copy_ext_params params = { pick(1, 4), 2 * pick(1, 50), 2 * pick(0, 3),
                                                   2 * pick(0, 3) };
    aicpu_abi_core_copy_padded(&operands, &params, loads ? &padding : NULL);
}

static void copy_to_nz(void)
{
    const struct tensor to = area(is_cube_core() ? L1 : UB, 0, F16), from = area(GM, 0, F16);
    const struct aicore_copy_operands operands = copy_operands(&to, &from);
    const struct aicore_nd2nz_params params = { pick(1, 2),   pick(1, 8),   pick(1, 40), 512,
                                                pick(40, 48), pick(16, 18), pick(1, 2),  1024 };
    aicpu_abi_core_copy_to_nz(&operands, &params);
}

static void copy_from_nz(void)
{
    const struct tensor to = area(GM, 0, F16), from = area(UB, 0, F16);
    const struct aicore_copy_operands operands = copy_operands(&to, &from);
    const struct aicore_nz2nd_params params = { pick(1, 2), pick(1, 8),  16 * pick(1, 3),
                                                3,          pick(8, 12), pick(48, 56),
                                                512 };
    aicpu_abi_core_copy_from_nz(&operands, &params);
}

/* Vector calls. */

/* A call and what it points to. */
struct vector {
    struct tensor to, a, b;
    uint64_t bits[2];
    struct aicore_vector_call call;
};

static struct aicore_vector_operand pick_strides(const struct tensor *tensor, bool may_repeat)
{
    if (pick(0, 1))
        return strided(tensor, 1, 8);
    return strided(tensor, pick(!may_repeat, 2), pick(may_repeat ? 0 : 16, 18));
}

/* Picks a length, bits, counter mode or a count. Only the first `forms` of those can come. */
static void pick_vector(struct vector *v, enum aicore_dtype to, enum aicore_dtype from, int forms)
{
    *v = (struct vector){ area(UB, 0, to), area(UB, 1, from), area(UB, 2, from) };
    const int lanes = 2048 / (bits_of(to) > bits_of(from) ? bits_of(to) : bits_of(from));
    const int form = pick(0, forms - 1), repeats = pick(1, 4);
    const int length = pick(0, 1) ? lanes : pick(1, lanes), count = (repeats - 1) * lanes + length;
    v->bits[0] = (uint64_t)pick(1, 1 << 30) * 0x9E3779B97F4A7C15 >> pick(0, 40);
    v->bits[1] = v->bits[0] * (uint64_t)pick(0, 3);
    aicpu_abi_core_set_mask_mode(form == 2);
    v->call = (struct aicore_vector_call){ "Vector", first_elements(count), plain(&v->to),
                                           plain(&v->a), plain(&v->b) };
    if (form == 3)
        return;
    v->call.lanes = form == 1 ? chosen_lanes(v->bits, repeats)
                              : first_lanes(form == 2 ? count : length, repeats);
    v->call.to = pick_strides(&v->to, false);
    v->call.a = pick_strides(&v->a, true);
    v->call.b = pick_strides(&v->b, true);
}

static void add(void)
{
    struct vector v;
    const enum aicore_dtype dtype = pick(0, 1) ? I16 : I32;
    pick_vector(&v, dtype, dtype, 4);
    aicpu_abi_core_elementwise(&v.call, AICORE_OP_ADD);
}

static void accumulate_products(void)
{
    struct vector v;
    pick_vector(&v, F32, pick(0, 1) ? F16 : F32, 4);
    aicpu_abi_core_elementwise(&v.call, AICORE_OP_MUL_ADD_DST);
}

static void convert(void)
{
    static const enum aicore_dtype pairs[][2] = { { F32, F16 }, { F16, F32 }, { I8, F16 } };
    const enum aicore_dtype *pair = pairs[pick(0, 2)];
    struct vector v;
    pick_vector(&v, pair[0], pair[1], 4);
    v.call.b.view = NULL;
    aicpu_abi_core_cast(&v.call, AICORE_ROUND_NONE);
}

static void copy_lanes(void)
{
    struct vector v;
    pick_vector(&v, F16, F16, 3);
    v.call.b.view = NULL;
    /* In counter mode each repeat has the whole count, and longer ones would overlap. */
    if (v.call.lanes.count > 128)
        v.call.lanes.repeats = 1;
    aicpu_abi_core_copy_lanes(&v.call);
}

static void reduce_groups(void)
{
    struct vector v;
    const enum aicore_dtype dtype = pick(0, 1) ? F16 : F32;
    pick_vector(&v, dtype, dtype, 3);
    v.call.to = strided(&v.to, 1, pick(1, 2));
    const enum aicore_reduce_group group = pick(0, 2);
    aicpu_abi_core_reduce(&v.call, group == AICORE_GROUP_PAIR ? 0 : pick(0, 2), group, pick(0, 3));
}

static void reduce_all(void)
{
    struct vector v;
    const enum aicore_dtype dtype = pick(0, 1) ? F16 : F32;
    pick_vector(&v, dtype, dtype, 4);
    v.call.to = plain(&v.to);
    v.call.a.block_stride = 1;
    v.call.b = plain(&v.b);
    const enum aicore_reduction kind = pick(0, 2);
    aicpu_abi_core_reduce_all(&v.call, kind, kind != AICORE_REDUCE_SUM && pick(0, 1));
}

static void compare(void)
{
    struct vector v;
    pick_vector(&v, U8, pick(0, 1) ? F16 : F32, 2);
    aicpu_abi_core_compare(&v.call, AICORE_COMPARE_LT);
}

static void select_lanes(void)
{
    struct vector v;
    pick_vector(&v, F32, F32, 4);
    const struct tensor selector = slice(v.b, 768);
    aicpu_abi_core_select(&v.call, &selector.view,
                          pick(0, 1) ? AICORE_SELECT_SAME_BITS : AICORE_SELECT_TENSORS);
}

static void gather(void)
{
    struct vector v;
    pick_vector(&v, F32, F32, 4);
    const struct tensor offsets = { aicpu_abi_core_local("test", UB, 3 * AREA_BYTES, 1024), U32,
                                    256 };
    for (size_t i = 0, step = (size_t)pick(1, 99); i < offsets.count; i++)
        put_bits(offsets, i, i * step % 1000 * 4);
    v.call.to.block_stride = 1;
    v.call.a = plain(&v.a);
    v.call.b = plain(&offsets);
    aicpu_abi_core_gather(&v.call, 32 * (uint32_t)pick(0, 2));
}

static void gather_mask(void)
{
    const struct tensor to = area(UB, 0, F32), from = area(UB, 1, F32), bits = area(UB, 2, U32);
    struct aicore_gather_mask_call call = { plain(&to), pick_strides(&from, true),
                                            .built_in = pick(0, 7) };
    if (!call.built_in)
        call.pattern = strided(&bits, 1, pick(0, 2));
    call.is_counter = pick(0, 1);
    call.count = call.is_counter ? pick(8, 100) : 0;
    call.repeats = pick(1, 3);
    aicpu_abi_core_gather_mask(&call);
}

static void broadcast(void)
{
    const struct tensor to = area(UB, 0, pick(0, 1) ? F16 : F32), from = area(UB, 1, to.dtype);
    const struct aicore_vector_operand operand = pick_strides(&to, false);
    aicpu_abi_core_broadcast_blocks(&operand, &from.view, pick(1, 4));
}

static void sort(void)
{
    const struct tensor to = area(UB, 0, F32), scores = area(UB, 1, F32), ids = area(UB, 2, U32);
    aicpu_abi_core_sort32(&to.view, &scores.view, &ids.view, pick(0, 1) ? F16 : F32, pick(1, 4));
}

KernelTest(footprints, are_exact_on_a_vector_core)
{
    static const struct drawn_call calls[] = {
        { "DataCopy", copy_blocks, true },
        { "an atomic DataCopy", copy_atomically, true },
        { "DataCopyPad", copy_padded, true },
        { "DataCopy to NZ", copy_to_nz, true },
        { "DataCopy from NZ", copy_from_nz, true },
        { "Add", add, true },
        { "MulAddDst", accumulate_products },
        { "Cast", convert },
        { "Copy", copy_lanes, true },
        { "a reduction of groups", reduce_groups },
        { "a whole reduction", reduce_all },
        { "Compare", compare },
        { "Select", select_lanes },
        { "Gather", gather, true },
        { "GatherMask", gather_mask },
        { "Brcb", broadcast, true },
        { "Sort32", sort, true },
    };
    expect_exact_footprints(calls, COUNT_OF(calls));
}

/* Cube calls. */

static void load_fractals(void)
{
    load2d(area(pick(0, 1) ? L0A : L0B, 0, F16), area(pick(0, 1) ? L1 : GM, 0, F16),
           .startIndex = pick(0, 1), .repeatTimes = pick(1, 3), .srcStride = pick(0, 2),
           .dstGap = pick(0, 1));
}

static void load_transposed(void)
{
    const struct tensor to = area(L0B, 0, pick(0, 1) ? I8 : F32), from = area(L1, 0, to.dtype);
    const struct aicore_transpose_params params = { pick(0, 1), pick(1, 2), pick(0, 2), 3,
                                                    pick(0, 1) };
    aicpu_abi_core_load_transposed(&to.view, &from.view, to.dtype, &params);
}

static void load_windows(void)
{
    const struct tensor to = area(L0A, 0, F16), from = area(L1, 0, F16);
    const uint8_t pads[4] = { pick(0, 1), pick(0, 1), pick(0, 1), pick(0, 1) };
    aicpu_abi_core_set_map(pick(7, 8), pick(7, 8), pads, true);
    aicpu_abi_core_set_pad(0);
    const struct aicore_load3d_params params = { .channelSize = 32,
                                                 16 * pick(1, 3),
                                                 16,
                                                 16 * pick(0, 1),
                                                 0,
                                                 pick(1, 2),
                                                 1,
                                                 2,
                                                 pick(1, 2),
                                                 pick(1, 2),
                                                 1 };
    aicpu_abi_core_load3d(&to.view, &from.view, F16, &params);
}

static void multiply(void)
{
    const bool is_integer = pick(0, 1);
    const struct tensor c = area(L0C, 0, is_integer ? I32 : F32), bias = area(BT, 0, c.dtype);
    const enum aicore_dtype dtype = is_integer ? I8 : pick(0, 1) ? F16 : F32;
    const int start = pick(0, 2);
    call_mmad(c, area(L0A, 0, dtype), area(L0B, 0, dtype), start == 2 ? &bias : NULL,
              (struct aicore_mmad_params){ pick(1, 32), pick(1, 32), pick(1, 32),
                                           .cmatrixInitVal = start == 1 });
}

static void store_result(void)
{
    const bool is_nz = pick(0, 1), narrows = pick(0, 1);
    fixpipe(area(GM, 0, narrows ? F16 : F32), area(L0C, 0, F32),
            .layout = is_nz ? AICORE_RESULT_NZ : AICORE_RESULT_ROWS,
            .quant_mode = narrows ? AICORE_QUANT_F322F16 : AICORE_QUANT_NONE, .rows = pick(1, 20),
            .columns = is_nz ? 16 * pick(1, 2) : pick(1, 32), .from_stride = 32,
            .to_stride = pick(40, 44));
}

KernelTest(footprints, are_exact_on_a_cube_core, .type = CUBE)
{
    static const struct drawn_call calls[] = {
        { "DataCopy", copy_blocks, true },
        { "DataCopy to NZ", copy_to_nz, true },
        { "LoadData", load_fractals, true },
        { "LoadDataWithTranspose", load_transposed, true },
        { "LoadData of windows", load_windows, true },
        { "Mmad", multiply },
        { "Fixpipe", store_result },
    };
    expect_exact_footprints(calls, COUNT_OF(calls));
}
