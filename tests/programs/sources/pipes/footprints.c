/* footprints.c: records each call that touches memory. Its pipe and its bytes are worked out from
 * its arguments, as the vendor's page of that call describes them. */
#include <aicpu/aicore/cast_abi.h>
#include <aicpu/aicore/cube_abi.h>
#include <aicpu/aicore/dma_abi.h>
#include <aicpu/aicore/elementwise_abi.h>
#include <aicpu/aicore/lib/maths_abi.h>
#include <aicpu/aicore/lib/softmax_abi.h>
#include <aicpu/aicore/matmul_abi.h>
#include <aicpu/aicore/rearrange_abi.h>
#include <aicpu/aicore/reduce_abi.h>
#include <aicpu/aicore/select_abi.h>
#include <stdlib.h>
#include <string.h>

#include "shim.h"

#define BLOCK 32
#define REPEAT 256
#define FRACTAL 512
#define READ false
#define WRITE true

typedef const struct aicore_tensor_view view;

static enum memory memory_of(view *tensor)
{
    static const enum memory memories[AICORE_POSITIONS] = {
        [AICORE_POSITION_A1] = L1,     [AICORE_POSITION_B1] = L1,      [AICORE_POSITION_A2] = L0A,
        [AICORE_POSITION_B2] = L0B,    [AICORE_POSITION_CO1] = L0C,    [AICORE_POSITION_VECIN] = UB,
        [AICORE_POSITION_VECOUT] = UB, [AICORE_POSITION_VECCALC] = UB,
    };
    return memories[tensor->position];
}

static enum pipe pipe_of_copy(view *to, view *from)
{
    return memory_of(from) == GM   ? MTE2
           : memory_of(to) == GM   ? MTE3
           : memory_of(from) == L1 ? MTE1
                                   : V;
}

static size_t size_of(enum aicore_dtype dtype)
{
    if (dtype != AICORE_DTYPE_HALF && dtype != AICORE_DTYPE_FLOAT)
        give_up("the oracle knows only half and float");
    return dtype == AICORE_DTYPE_HALF ? 2 : 4;
}

static struct step *work(const char *name, enum pipe pipe, uintptr_t site)
{
    apply_cures(site);
    return trace_add((struct step){ WORK, pipe, .name = name, .site = site });
}

static struct operand *operand(struct step *step, view *tensor, bool is_written)
{
    struct operand *added = &step->operands[step->operand_count++];
    *added = (struct operand){ memory_of(tensor), is_written, tensor->address };
    return added;
}

static void touch(struct operand *of, size_t offset, size_t size)
{
    if (offset + size > of->size) {
        of->is_touched = realloc(of->is_touched, offset + size);
        memset(of->is_touched + of->size, false, offset + size - of->size);
        of->size = offset + size;
    }
    memset(of->is_touched + offset, true, size);
}

static void touch_rows(struct operand *of, size_t first, size_t size, size_t rows, size_t pitch)
{
    for (size_t row = rows; row--;)
        touch(of, first + row * pitch, size);
}

/* Copies. */

void aicpu_abi_core_copy(const struct aicore_copy_operands *operands, uint64_t size)
{
    struct step *step = work("DataCopy", pipe_of_copy(operands->to, operands->from), SITE);
    touch(operand(step, operands->to, WRITE), 0, size / BLOCK * BLOCK);
    touch(operand(step, operands->from, READ), 0, size / BLOCK * BLOCK);
    REAL(copy)(operands, size);
}

void aicpu_abi_core_copy_blocks(const struct aicore_copy_operands *operands,
                                const struct aicore_copy_params *p)
{
    struct step *step = work("DataCopy", pipe_of_copy(operands->to, operands->from), SITE);
    const size_t size = p->blockLen * BLOCK;
    touch_rows(operand(step, operands->to, WRITE), 0, size, p->blockCount,
               size + p->dstGap * BLOCK);
    touch_rows(operand(step, operands->from, READ), 0, size, p->blockCount,
               size + p->srcGap * BLOCK);
    REAL(copy_blocks)(operands, p);
}

/* In UB each burst starts a block. A load fills its last block up, and a store ignores the rest. */
void aicpu_abi_core_copy_padded(const struct aicore_copy_operands *operands,
                                const struct aicore_copy_ext_params *p,
                                const struct aicore_padding *padding)
{
    struct step *step = work("DataCopyPad", pipe_of_copy(operands->to, operands->from), SITE);
    struct operand *to = operand(step, operands->to, WRITE),
                   *from = operand(step, operands->from, READ);
    const size_t added = padding ? (padding->left + padding->right) * operands->element_size : 0;
    const size_t size = p->blockLen, local = (size + added + BLOCK - 1) / BLOCK * BLOCK;
    if (step->pipe == MTE2) {
        touch_rows(to, 0, local, p->blockCount, local + p->dstStride * BLOCK);
        touch_rows(from, 0, size, p->blockCount, size + p->srcStride);
    } else {
        touch_rows(to, 0, size, p->blockCount, size + p->dstStride);
        touch_rows(from, 0, size, p->blockCount, local + p->srcStride * BLOCK);
    }
    REAL(copy_padded)(operands, p, padding);
}

/* The vector unit. */

static bool is_enabled(const struct aicore_lanes *lanes, size_t lane)
{
    if (!lanes->sets_mask)
        give_up("the oracle has no mask register");
    return lanes->form == AICORE_FORM_BITS ? lanes->bits[lane / 64] >> lane % 64 & 1
                                           : lane < (size_t)lanes->count;
}

static void touch_lanes(struct step *step, const struct aicore_lanes *lanes,
                        const struct aicore_vector_operand *tensor, bool is_written)
{
    if (!tensor->view)
        return;
    struct operand *of = operand(step, tensor->view, is_written);
    const size_t size = size_of(tensor->dtype);
    if (lanes->form == AICORE_FORM_COUNT) {
        touch(of, 0, lanes->count * size);
        return;
    }
    for (size_t repeat = lanes->repeats; repeat--;) {
        for (size_t lane = REPEAT / size; lane--;) {
            const size_t block =
                repeat * tensor->repeat_stride + lane * size / BLOCK * tensor->block_stride;
            if (is_enabled(lanes, lane))
                touch(of, block * BLOCK + lane * size % BLOCK, size);
        }
    }
}

static struct step *lane_by_lane(const struct aicore_vector_call *call, uintptr_t site)
{
    struct step *step = work(call->name, V, site);
    touch_lanes(step, &call->lanes, &call->to, WRITE);
    touch_lanes(step, &call->lanes, &call->a, READ);
    touch_lanes(step, &call->lanes, &call->b, READ);
    return step;
}

void aicpu_abi_core_elementwise(const struct aicore_vector_call *call,
                                enum aicore_operation operation)
{
    lane_by_lane(call, SITE);
    REAL(elementwise)(call, operation);
}

void aicpu_abi_core_cast(const struct aicore_vector_call *call, enum aicore_rounding rounding)
{
    if (call->lanes.form != AICORE_FORM_COUNT)
        give_up("the oracle knows only the Cast with a count");
    lane_by_lane(call, SITE);
    REAL(cast)(call, rounding);
}

void aicpu_abi_core_select(const struct aicore_vector_call *call, view *selector,
                           enum aicore_select_mode mode)
{
    struct operand *bits = operand(lane_by_lane(call, SITE), selector, READ);
    const size_t lanes = REPEAT / size_of(call->to.dtype);
    for (size_t lane = call->lanes.repeats * lanes; lane--;)
        if (is_enabled(&call->lanes, lane % lanes))
            touch(bits, (mode == AICORE_SELECT_SAME_BITS ? lane % lanes : lane) / 8, 1);
    REAL(select)(call, selector, mode);
}

void aicpu_abi_core_reduce(const struct aicore_vector_call *call, enum aicore_reduction kind,
                           enum aicore_reduce_group group, enum aicore_reduce_order order)
{
    if (group != AICORE_GROUP_REPEAT)
        give_up("the oracle reduces only whole repeats");
    struct step *step = work(call->name, V, SITE);
    const bool has_index = kind != AICORE_REDUCE_SUM && order <= AICORE_ORDER_INDEX_VALUE;
    const size_t size = size_of(call->to.dtype) * (has_index ? 2 : 1);
    touch_rows(operand(step, call->to.view, WRITE), 0, size, call->lanes.repeats,
               call->to.repeat_stride * size);
    touch_lanes(step, &call->lanes, &call->a, READ);
    REAL(reduce)(call, kind, group, order);
}

void aicpu_abi_core_reduce_all(const struct aicore_vector_call *call, enum aicore_reduction kind,
                               bool stores_index)
{
    if (kind != AICORE_REDUCE_SUM || call->lanes.form != AICORE_FORM_COUNT || trace->arch != 2201)
        give_up("the oracle knows only the ReduceSum that leaves its work tensor alone");
    struct step *step = work(call->name, V, SITE);
    touch(operand(step, call->to.view, WRITE), 0, size_of(call->to.dtype));
    touch_lanes(step, &call->lanes, &call->a, READ);
    REAL(reduce_all)(call, kind, stores_index);
}

void aicpu_abi_core_broadcast_blocks(const struct aicore_vector_operand *to, view *from,
                                     uint8_t repeats)
{
    struct step *step = work("Brcb", V, SITE);
    const size_t size = size_of(to->dtype);
    const struct aicore_lanes all = { AICORE_FORM_LENGTH, true, repeats, REPEAT / size };
    touch_lanes(step, &all, to, WRITE);
    touch(operand(step, from, READ), 0, repeats * 8 * size);
    REAL(broadcast_blocks)(to, from, repeats);
}

/* The scalar unit. */

void *aicpu_abi_core_element(const char *call, const struct aicore_tensor_view *view,
                             uint64_t index, uint64_t size, bool is_write)
{
    touch(operand(work(call, S, SITE), view, is_write), index * size, size);
    return REAL(element)(call, view, index, size, is_write);
}

void aicpu_abi_core_cached(void *address, void *value, uint64_t size, bool is_write)
{
    view element = { (uintptr_t)address };
    touch(operand(work("GetValue", S, SITE), &element, is_write), 0, size);
    REAL(cached)(address, value, size, is_write);
}

/* The cube unit. */

void aicpu_abi_core_load2d(view *to, view *from, enum aicore_dtype dtype,
                           const struct aicore_load2d_params *p)
{
    struct step *step = work("LoadData", pipe_of_copy(to, from), SITE);
    touch_rows(operand(step, to, WRITE), 0, FRACTAL, p->repeatTimes, (1 + p->dstGap) * FRACTAL);
    touch_rows(operand(step, from, READ), p->startIndex * FRACTAL, FRACTAL, p->repeatTimes,
               p->srcStride * FRACTAL);
    REAL(load2d)(to, from, dtype, p);
}

/* This takes both tensors whole. That finds the same races as the exact bytes do, in a kernel whose
 * other calls use those tensors whole, as in the example of a convolution. */
void aicpu_abi_core_load3d(view *to, view *from, enum aicore_dtype dtype,
                           const struct aicore_load3d_params *p)
{
    struct step *step = work("LoadData", MTE1, SITE);
    touch(operand(step, to, WRITE), 0, to->bytes_left);
    touch(operand(step, from, READ), 0, from->bytes_left);
    REAL(load3d)(to, from, dtype, p);
}

void aicpu_abi_core_mmad(const struct aicore_mmad_call *call, const struct aicore_mmad_params *p)
{
    if (call->bias || (p->m | p->n | p->k) % 16)
        give_up("the oracle multiplies only whole fractals, with no bias");
    struct step *step = work("Mmad", M, SITE);
    step->has_unit_flag = p->unitFlag;
    step->is_small_mmad = p->m / 16 * (p->n / 16) < 10;
    touch(operand(step, call->c, WRITE), 0, p->m * p->n * sizeof(float));
    touch(operand(step, call->a, READ), 0, p->m * p->k * size_of(call->dtype));
    touch(operand(step, call->b, READ), 0, p->k * p->n * size_of(call->dtype));
    REAL(mmad)(call, p);
}

void aicpu_abi_core_fixpipe(const struct aicore_fixpipe_call *call)
{
    if (call->layout != AICORE_RESULT_ROWS || call->columns % 16 || call->matrices != 1)
        give_up("the oracle stores only one matrix of whole fractals, by rows");
    struct step *step = work("Fixpipe", FIX, SITE);
    const size_t size = size_of(call->to_dtype), row = 16 * sizeof(float);
    step->has_unit_flag = call->unit_flag;
    touch_rows(operand(step, call->to, WRITE), 0, call->columns * size, call->rows,
               call->to_stride * size);
    touch_rows(operand(step, call->from, READ), 0, call->rows * row, call->columns / 16,
               call->from_stride * row);
    REAL(fixpipe)(call);
}

/* High-level calls. Their scratch is the pipe's free memory, which only the vector unit uses. */

void aicpu_abi_core_maths(const struct aicore_maths_call *call)
{
    if (call->scratch.view || call->b)
        give_up("the oracle knows only functions of one tensor, with no scratch of the kernel's");
    struct step *step = work("Maths", V, SITE);
    touch(operand(step, call->to, WRITE), 0, call->count * size_of(call->to_dtype));
    touch(operand(step, call->a, READ), 0, call->count * size_of(call->from_dtype));
    REAL(maths)(call);
}

void aicpu_abi_core_softmax(const struct aicore_softmax_call *call)
{
    const struct aicore_softmax_size shape = call->layout.given;
    if (call->kind != AICORE_SOFTMAX_UNDIVIDED || call->scratch.view ||
        call->to.view->address != call->from.view->address)
        give_up("the oracle knows only SoftmaxFlashV2 in place, with no scratch of the kernel's");
    struct step *step = work(call->name, V, SITE);
    touch(operand(step, call->to.view, WRITE), 0,
          shape.rows * shape.columns * size_of(call->to.dtype));
    touch(operand(step, call->sum.view, WRITE), 0, shape.rows * BLOCK);
    touch(operand(step, call->max.view, WRITE), 0, shape.rows * BLOCK);
    if (call->decay.view)
        touch(operand(step, call->decay.view, WRITE), 0, shape.rows * BLOCK);
    REAL(softmax)(call);
}

/* The scalar unit asks for the product, and waits for it. The first byte stands for each matrix.
 * That finds the same races as all bytes do, where each copy of a matrix starts there. */
void aicpu_abi_core_matmul_all(struct aicore_matmul *matmul,
                               const struct aicore_matmul_store *store)
{
    struct step *step = work("IterateAll", S, SITE);
    step->is_product = true;
    for (int i = AICORE_MATRIX_A; i <= AICORE_MATRIX_B; i++)
        touch(operand(step, &matmul->operands[i].view, READ), 0, 1);
    touch(operand(step, store->to, WRITE), 0, 1);
    REAL(matmul_all)(matmul, store);
}
