/* calls.c: random calls with legal arguments. They share a few small slots of each memory, so that
 * they often overlap, and often only interleave. */
#include <aicpu/aicore/cube_abi.h>
#include <aicpu/aicore/dma_abi.h>
#include <aicpu/aicore/elementwise_abi.h>
#include <aicpu/aicore/rearrange_abi.h>
#include <aicpu/aicore/reduce_abi.h>

#include "sequence.h"

#define SLOT 4096
#define PICK(least, most) between(sequence, least, most)

typedef struct aicore_tensor_view view;

static view local(enum aicore_position position, int address)
{
    return (view){ address, 4 * SLOT, position };
}

static view in_ub(struct sequence *sequence, int slot)
{
    return local(AICORE_POSITION_VECCALC, slot * SLOT + 32 * PICK(0, 3));
}

static view fractals(struct sequence *sequence, enum aicore_position position)
{
    return local(position, 512 * PICK(0, 7));
}

static view global(struct sequence *sequence, int alignment)
{
    const int slot = PICK(0, 1), offset = slot * SLOT + PICK(0, 256 / alignment) * alignment;
    return (view){ (uintptr_t)sequence->global + offset, GLOBAL_BYTES - offset };
}

static void copy(struct sequence *sequence, view to, view from, bool may_pad)
{
    const struct aicore_copy_operands operands = { &to, &from, sizeof(uint16_t) };
    const int form = PICK(0, may_pad ? 2 : 1), count = PICK(1, 3), length = PICK(1, 3);
    const int from_gap = PICK(0, 3), to_gap = PICK(0, 3), halves = PICK(1, 40);
    if (form == 0) {
        aicpu_abi_core_copy(&operands, 32 * count * length);
    } else if (form == 1) {
        aicpu_abi_core_copy_blocks(
            &operands, &(struct aicore_copy_params){ count, length, { from_gap }, { to_gap } });
    } else {
        const bool is_load = from.position == AICORE_POSITION_GM;
        const uint16_t zero = 0;
        const struct aicore_padding padding = { length > 1, 0, length - 1, &zero };
        const struct aicore_copy_ext_params params = { count, 2 * halves,
                                                       from_gap * (is_load ? 6 : 1),
                                                       to_gap * (is_load ? 1 : 6) };
        aicpu_abi_core_copy_padded(&operands, &params, is_load ? &padding : NULL);
    }
}

static struct aicore_lanes lanes_at_random(struct sequence *sequence, int lanes, uint64_t bits[2])
{
    static const uint64_t patterns[] = { 0x5555555555555555, 0xAAAAAAAAAAAAAAAA, 0x00FF00FF00FF00FF,
                                         0xFF00FF00FF00FF00, 0x0000000100000001, 0xF0 };
    bits[0] = patterns[PICK(0, 5)];
    bits[1] = lanes > 64 ? patterns[PICK(0, 5)] : 0;
    const int repeats = PICK(1, 3);
    return (struct aicore_lanes){ PICK(0, 2) ? AICORE_FORM_BITS : AICORE_FORM_LENGTH, true, repeats,
                                  PICK(1, lanes), bits };
}

static struct aicore_vector_operand strided(struct sequence *sequence, const view *tensor,
                                            enum aicore_dtype dtype)
{
    const int block_stride = PICK(1, 2);
    return (struct aicore_vector_operand){ tensor, dtype, true, block_stride,
                                           8 * block_stride + PICK(0, 2) };
}

/* The sources never overlap the result, which has rules of its own. */
static void compute(struct sequence *sequence)
{
    const int slot = PICK(0, 3), form = PICK(0, 7);
    const view to = in_ub(sequence, slot), a = in_ub(sequence, (slot + PICK(1, 3)) % 4);
    const view b = in_ub(sequence, (slot + PICK(1, 3)) % 4);
    const enum aicore_dtype dtype = PICK(0, 1) ? AICORE_DTYPE_HALF : AICORE_DTYPE_FLOAT;
    uint64_t bits[2];
    struct aicore_vector_call call = { "Vector" };
    call.lanes = lanes_at_random(sequence, dtype == AICORE_DTYPE_HALF ? 128 : 64, bits);
    call.to = strided(sequence, &to, dtype);
    call.a = strided(sequence, &a, dtype);
    if (form == 0) {
        copy(sequence, to, a, false);
    } else if (form == 1) {
        aicpu_abi_core_broadcast_blocks(&call.to, &a, call.lanes.repeats);
    } else if (form == 2) {
        call.to.repeat_stride = PICK(1, 9);
        aicpu_abi_core_reduce(&call, AICORE_REDUCE_SUM, AICORE_GROUP_REPEAT,
                              AICORE_ORDER_ONLY_VALUE);
    } else if (form == 3) {
        call.lanes = (struct aicore_lanes){ AICORE_FORM_COUNT, true, 1, PICK(1, 150) };
        call.to.has_strides = call.a.has_strides = false;
        aicpu_abi_core_elementwise(&call, AICORE_OP_ABS);
    } else if (form == 4) {
        call.b = strided(sequence, &b, dtype);
        aicpu_abi_core_elementwise(&call, AICORE_OP_ADD);
    } else {
        aicpu_abi_core_elementwise(&call, AICORE_OP_ABS);
    }
}

/* The data cache has reports of its own. So a load from global memory follows a clean, and there is
 * no store to it. */
static void access_scalar(struct sequence *sequence)
{
    if (sequence->is_cube || !PICK(0, 3)) {
        uint16_t value;
        void *address = (void *)global(sequence, 2).address;
        aicpu_abi_core_clean(address, false);
        aicpu_abi_core_cached(address, &value, sizeof value, false);
        return;
    }
    const view tensor = in_ub(sequence, PICK(0, 3));
    const bool is_write = PICK(0, 1);
    const int size = 1 << PICK(0, 3);
    aicpu_abi_core_element(is_write ? "SetValue" : "GetValue", &tensor, PICK(0, 64 / size), size,
                           is_write);
}

static void load(struct sequence *sequence, view from)
{
    const view to = fractals(sequence, PICK(0, 1) ? AICORE_POSITION_A2 : AICORE_POSITION_B2);
    struct aicore_load2d_params params = { PICK(0, 1) };
    params.repeatTimes = PICK(1, 3);
    params.srcStride = PICK(1, 2);
    params.dstGap = PICK(0, 1);
    aicpu_abi_core_load2d(&to, &from, AICORE_DTYPE_HALF, &params);
}

/* Calls with a unit flag use one place in L0C, and keep to the protocol, which could else hang. */
static const view flagged = { 8 * SLOT, SLOT, AICORE_POSITION_CO1 };

static view in_l0c(struct sequence *sequence, bool has_flag)
{
    return has_flag || !PICK(0, 7) ? (view){ flagged.address, 4 * SLOT, AICORE_POSITION_CO1 }
                                   : local(AICORE_POSITION_CO1, 1024 * PICK(0, 7));
}

static void multiply(struct sequence *sequence)
{
    const bool has_flag = !sequence->is_l0c_full && !PICK(0, 2);
    const view a = fractals(sequence, AICORE_POSITION_A2);
    const view b = fractals(sequence, AICORE_POSITION_B2), c = in_l0c(sequence, has_flag);
    struct aicore_mmad_params params = { 32, 32, 16, .cmatrixInitVal = PICK(0, 1) };
    if (has_flag) {
        params.unitFlag = PICK(0, 2) ? 3 : 2;
        sequence->is_l0c_full = params.unitFlag == 3;
    } else {
        params.m = 16 * PICK(1, 3);
        params.n = 16 * PICK(2, 5);
    }
    aicpu_abi_core_mmad(&(struct aicore_mmad_call){ &c, &a, &b, NULL, AICORE_DTYPE_HALF }, &params);
}

static void store_product(struct sequence *sequence)
{
    const bool has_flag = sequence->is_l0c_full && PICK(0, 3);
    const view to = global(sequence, 32), from = in_l0c(sequence, has_flag);
    struct aicore_fixpipe_call call = {
        &to,        &from,         AICORE_DTYPE_FLOAT, AICORE_DTYPE_FLOAT,
        .rows = 32, .columns = 32, .from_stride = 32,  .matrices = 1
    };
    if (has_flag) {
        call.unit_flag = 3;
        sequence->is_l0c_full = false;
    } else {
        call.rows = PICK(1, 20);
        call.columns = 16 * PICK(1, 2);
    }
    call.to_stride = call.columns + 16 * PICK(0, 2);
    aicpu_abi_core_fixpipe(&call);
}

void call_at_random(struct sequence *sequence, enum pipe pipe)
{
    const bool is_cube = sequence->is_cube;
    const view near =
        is_cube ? fractals(sequence, AICORE_POSITION_A1) : in_ub(sequence, PICK(0, 3));
    const view far = global(sequence, is_cube ? 32 : 2);
    if (pipe == S)
        access_scalar(sequence);
    else if (pipe == V)
        compute(sequence);
    else if (pipe == M)
        multiply(sequence);
    else if (pipe == FIX)
        store_product(sequence);
    else if (pipe == MTE1)
        load(sequence, near);
    else if (pipe == MTE3)
        copy(sequence, far, near, !is_cube);
    else if (is_cube && sequence->arch == 2201 && !PICK(0, 3))
        load(sequence, far);
    else
        copy(sequence, near, far, !is_cube);
}
