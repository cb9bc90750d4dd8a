/* copy.c: DataCopy and DataCopyPad. */
#include <string.h>

#include "aicore/numeric/dtype.h"
#include "aicore/memory/buffers.h"

#define MAX_BLOCKS 4095
#define MAX_NZ_ROWS 16384

/* `count` runs of `length` bytes. */
struct runs {
    size_t count;
    size_t length;
    size_t from_pitch;
    size_t to_pitch;
};

/* Returns whether this core makes the copy. */
static bool take_route(const struct core *core, const struct aicpu_route *route)
{
    const enum core_buffer to = memory_buffer_of(route->to->position);
    const enum core_buffer from = memory_buffer_of(route->from->position);
    CORE_NEED(route->to->data && route->from->data,
              "the %s has no memory; set or allocate the tensor first",
              route->to->data ? "source" : "destination");
    CORE_NEED(!route->widens || to == CORE_BT, "only a copy to the bias table changes the type");
    if (to == CORE_UB ? from <= CORE_UB : to == CORE_GM && from == CORE_UB)
        return core_has_unit(core, CORE_VECTOR);
    if (to == CORE_L1 && from == CORE_UB) {
        if (!core_has_unit(core, CORE_VECTOR))
            return false;
        CORE_NEED(core->has_matmul || core->arch != 2201,
                  "a copy from UB to L1 needs a Matmul object; register one first");
        return true;
    }
    CORE_NEED(to == CORE_L1 ? from == CORE_GM : from == CORE_L1 && (to == CORE_GM || to == CORE_BT),
              "there is no path from %s to %s", memory_name(from), memory_name(to));
    /* A vector core fills L1 for its own Matmul. */
    return (to == CORE_L1 && core->unit == CORE_VECTOR && core->has_matmul) ||
           core_has_unit(core, CORE_CUBE);
}

static size_t alignment_of(const struct aicpu_span *span, size_t in_global)
{
    const enum core_buffer buffer = memory_buffer_of(span->position);
    return buffer == CORE_GM ? in_global : memory_alignment(buffer);
}

static size_t global_alignment(const struct aicpu_route *route)
{
    const size_t size = route->element_size;
    return memory_buffer_of(route->to->position) == CORE_L1 || size > 8 ? 1 : size & -size;
}

/* A core may be polling when it copies the same global memory again. */
static void note_source(struct core *core, const char *from)
{
    if (from == core->last_copied)
        core_note_poll(core, from);
    core->last_copied = from;
}

static void copy_runs(struct core *core, const struct aicpu_route *route, struct runs runs,
                      size_t in_global)
{
    const size_t stored = route->widens ? 2 * runs.length : runs.length;
    const char *from = memory_need(core, route->from, "the source",
                                   (runs.count - 1) * runs.from_pitch + runs.length,
                                   alignment_of(route->from, in_global));
    char *to =
        memory_need(core, route->to, "the destination", (runs.count - 1) * runs.to_pitch + stored,
                    alignment_of(route->to, in_global));
    const bool is_fetch = memory_buffer_of(route->from->position) == CORE_GM;
    if (is_fetch)
        note_source(core, from);
    if (core_watcher() && is_fetch && runs.count == 1 &&
        memory_buffer_of(route->to->position) == CORE_UB) {
        core_watcher()->fetches(to, from, runs.length, core->caller);
        return;
    }
    for (; runs.count--; from += runs.from_pitch, to += runs.to_pitch) {
        memory_note(core, route->from, from, runs.length, AICPU_DMA_READ);
        if (route->widens)
            element_widen((float *)to, from, AICPU_E_HALF, runs.length / 2);
        else
            memory_store(core, route->to, to, from, runs.length, core->atomic,
                         core->atomic_element);
    }
}

void aicpu_abi_core_copy(const struct aicpu_route *route, uint64_t size)
{
    struct core *core = CORE_ENTER("DataCopy");
    if (size >= CORE_BLOCK && take_route(core, route))
        copy_runs(core, route, (struct runs){ 1, size / CORE_BLOCK * CORE_BLOCK, 0, 0 },
                  global_alignment(route));
}

void aicpu_abi_core_copy_blocks(const struct aicpu_route *route,
                                const struct aicpu_copy_params *params)
{
    struct core *core = CORE_ENTER("DataCopy");
    CORE_NEED(params->blockCount <= MAX_BLOCKS, "blockCount is %d, and at most %d",
              params->blockCount, MAX_BLOCKS);
    if (!params->blockCount || !params->blockLen || !take_route(core, route))
        return;
    const size_t unit = memory_buffer_of(route->to->position) == CORE_BT ? 64 : CORE_BLOCK;
    const size_t length = params->blockLen * unit / (route->widens ? 2 : 1);
    copy_runs(core, route,
              (struct runs){ params->blockCount, length,
                             length + (size_t)params->srcGap * CORE_BLOCK,
                             ((size_t)params->blockLen + params->dstGap) * unit },
              global_alignment(route));
}

static void repeat(char *to, size_t bytes, const void *element, size_t element_size)
{
    for (size_t i = 0; i < bytes; i++)
        to[i] = ((const char *)element)[i % element_size];
}

static void copy_in_padded(struct core *core, const struct aicpu_route *route,
                           const struct aicpu_copy_ext_params *params,
                           const struct aicpu_padding *padding)
{
    const size_t size = route->element_size;
    const size_t left = padding->left * size;
    const size_t end = left + params->blockLen;
    CORE_NEED(left <= CORE_BLOCK && padding->right * size <= CORE_BLOCK,
              "each padding is at most 32 bytes");
    const size_t padded = core_round_up(end + padding->right * size, CORE_BLOCK);
    const size_t from_pitch = (size_t)params->blockLen + params->srcStride;
    const size_t to_pitch = padded + (size_t)params->dstStride * CORE_BLOCK;
    const size_t gaps = params->blockCount - 1U;
    const char *from =
        memory_need(core, route->from, "the source", gaps * from_pitch + params->blockLen, 1);
    char *to = memory_need_in(core, route->to, CORE_UB, "the destination", gaps * to_pitch + padded,
                              CORE_BLOCK);
    char arbitrary[sizeof(uint64_t)];
    memset(arbitrary, AICPU_FRESH_BYTE, sizeof arbitrary);
    note_source(core, from);
    for (size_t i = 0; i <= gaps; i++, from += from_pitch, to += to_pitch) {
        if (core_watcher() && !gaps && memory_buffer_of(route->from->position) == CORE_GM) {
            core_watcher()->fetches(to + left, from, params->blockLen, core->caller);
        } else {
            memory_note(core, route->from, from, params->blockLen, AICPU_DMA_READ);
            memcpy(to + left, from, params->blockLen);
        }
        const void *filler = !padding->left && !padding->right ? to
                             : padding->is_given               ? padding->value
                                                               : arbitrary;
        repeat(to, left, filler, size);
        repeat(to + end, padded - end, filler, size);
    }
}

void aicpu_abi_core_copy_padded(const struct aicpu_route *route,
                                const struct aicpu_copy_ext_params *params,
                                const struct aicpu_padding *padding)
{
    struct core *core = CORE_ENTER("DataCopyPad");
    CORE_NEED(params->blockCount <= MAX_BLOCKS, "blockCount is %d, and at most %d",
              params->blockCount, MAX_BLOCKS);
    CORE_NEED(route->element_size <= sizeof(uint64_t), "an element has at most 8 bytes");
    if (!params->blockCount || !params->blockLen || !take_route(core, route))
        return;
    if (padding)
        copy_in_padded(core, route, params, padding);
    else
        copy_runs(core, route,
                  (struct runs){ params->blockCount, params->blockLen,
                                 core_round_up(params->blockLen, CORE_BLOCK) +
                                     (size_t)params->srcStride * CORE_BLOCK,
                                 (size_t)params->blockLen + params->dstStride },
                  1);
}

void aicpu_abi_core_copy_to_nz(const struct aicpu_route *route,
                               const struct aicpu_nd2nz_params *params)
{
    struct core *core = CORE_ENTER("DataCopy");
    CORE_NEED(params->ndNum <= MAX_BLOCKS && params->nValue <= MAX_NZ_ROWS,
              "ndNum is at most %d, and nValue at most %d", MAX_BLOCKS, MAX_NZ_ROWS);
    if (!params->ndNum || !params->nValue || !params->dValue || !take_route(core, route))
        return;
    const size_t size = route->element_size;
    const size_t width = params->dValue * size;
    const size_t from_matrix = params->srcNdMatrixStride * size;
    const size_t from_row = params->srcDValue * size;
    const size_t to_matrix = params->dstNzMatrixStride * size;
    const size_t to_row = (size_t)params->dstNzNStride * CORE_BLOCK;
    const size_t to_column = (size_t)params->dstNzC0Stride * CORE_BLOCK;
    const size_t matrices = params->ndNum;
    const size_t rows = params->nValue;
    const char *from = memory_need(core, route->from, "the source",
                                   (matrices - 1) * from_matrix + (rows - 1) * from_row + width,
                                   alignment_of(route->from, 1));
    char *to = memory_need(core, route->to, "the destination",
                           (matrices - 1) * to_matrix + (rows - 1) * to_row +
                               (width - 1) / CORE_BLOCK * to_column + CORE_BLOCK,
                           CORE_BLOCK);
    for (size_t i = 0; i < matrices * rows; i++) {
        const char *row = from + i / rows * from_matrix + i % rows * from_row;
        char *block = to + i / rows * to_matrix + i % rows * to_row;
        memory_note(core, route->from, row, width, AICPU_DMA_READ);
        for (size_t done = 0; done < width; done += CORE_BLOCK, block += to_column) {
            const size_t part = width - done < CORE_BLOCK ? width - done : CORE_BLOCK;
            memmove(block, row + done, part);
            memset(block + part, 0, CORE_BLOCK - part);
        }
    }
}

void aicpu_abi_core_set_atomic(enum aicpu_atomic mode, enum aicpu_element element)
{
    struct core *core = CORE_ENTER("SetAtomic");
    core->atomic = mode;
    core->atomic_element = element;
}
