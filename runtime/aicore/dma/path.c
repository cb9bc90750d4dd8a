#include "aicore/dma/path.h"

#include "aicore/memory/buffers.h"
#include "aicore/state/warning.h"

/* A set of products has a bit for each. */
enum {
    ON_2201 = 1,
    ON_3510 = 2,
    ON_3002 = 4,
    ON_2002 = 8,
    ON_1001 = 16,
    ON_LATEST = ON_2201 | ON_3510,
    ON_ALL = 31
};

/* A path that no product has is left at 0, so it has no unit.
 *
 * The vendor lists no copy to L1 or to the bias table for dav-3002, but does list the cube unit's
 * calls that read them. So we take that product to have these copies. */
static const struct route {
    uint8_t unit, pipe;
    uint8_t products[DMA_FORMS];
} routes[BUFFER_KINDS][BUFFER_KINDS] = {
    // clang-format off
    [BUFFER_GM][BUFFER_UB] = { UNIT_VECTOR, PIPE_MTE2, { [DMA_PLAIN] = ON_ALL,
                                                         [DMA_PADDED] = ON_LATEST | ON_3002,
                                                         [DMA_TO_NZ] = ON_LATEST | ON_2002,
                                                         [DMA_SLICES] = ON_LATEST | ON_2002 } },
    [BUFFER_UB][BUFFER_GM] = { UNIT_VECTOR, PIPE_MTE3, { [DMA_PLAIN] = ON_ALL,
                                                         [DMA_PADDED] = ON_LATEST | ON_3002,
                                                         [DMA_FROM_NZ] = ON_LATEST | ON_2002,
                                                         [DMA_SLICES] = ON_LATEST | ON_2002 } },
    [BUFFER_UB][BUFFER_UB] = { UNIT_VECTOR, PIPE_V,    { [DMA_PLAIN] = ON_ALL & ~ON_3002 } },
    [BUFFER_UB][BUFFER_L1] = { UNIT_VECTOR, PIPE_MTE3, { [DMA_PLAIN] = ON_LATEST | ON_2002,
                                                         [DMA_PADDED] = ON_LATEST,
                                                         [DMA_TO_NZ] = ON_LATEST } },
    [BUFFER_GM][BUFFER_L1] = { UNIT_CUBE,   PIPE_MTE2, { [DMA_PLAIN] = ON_ALL,
                                                         [DMA_PADDED] = ON_3510,
                                                         [DMA_TO_NZ] = ON_ALL & ~ON_1001 } },
    [BUFFER_L1][BUFFER_GM] = { UNIT_CUBE,   PIPE_MTE3, { [DMA_PLAIN] = ON_2201 } },
    [BUFFER_L1][BUFFER_BT] = { UNIT_CUBE,   PIPE_MTE1, { [DMA_PLAIN] = ON_LATEST | ON_3002 } },
    [BUFFER_L1][BUFFER_FB] = { UNIT_CUBE,   PIPE_FIX,  { [DMA_PLAIN] = ON_LATEST } },
    // clang-format on
};

static unsigned product_of(unsigned arch)
{
    return arch == 2201   ? ON_2201
           : arch == 3510 ? ON_3510
           : arch == 3002 ? ON_3002
           : arch == 2002 ? ON_2002
                          : ON_1001;
}

/* A local tensor that was never given memory has no position, and so the copy has no path. */
static enum aicore_buffer buffer_holding(const struct aicore_tensor_view *view, const char *role)
{
    AICORE_REQUIRE(view->position != AICORE_NO_POSITION || view_has_memory(view),
                   "%s has no memory; set or allocate the tensor first", role);
    return buffer_of(view->position);
}

_Noreturn static void fail_without_path(const struct aicore *core, enum aicore_buffer from,
                                        enum aicore_buffer to)
{
    AICORE_REQUIRE(from != BUFFER_L0C || !(product_of(core->arch) & (ON_2002 | ON_1001)),
                   "aicpu lacks the copy from L0C to UB");
    aicore_fail("there is no path from %s to %s for this form of the call", buffer_name(from),
                buffer_name(to));
}

/* A plain copy between UB and global memory is aligned to an element, unless that is a large
 * struct. No other copy needs alignment there. */
static uint16_t global_alignment(const struct dma_path *path, enum dma_form form)
{
    const uint32_t size = path->operands->element_size;
    const bool touches_ub = path->from == BUFFER_UB || path->to == BUFFER_UB;
    return form == DMA_PLAIN && touches_ub && size <= 8 ? (uint16_t)(size & -size) : 1;
}

bool dma_find_path(const struct aicore *core, const struct aicore_copy_operands *operands,
                   enum dma_form form, struct dma_path *path)
{
    const enum aicore_buffer from = buffer_holding(operands->from, "the source");
    const enum aicore_buffer to = buffer_holding(operands->to, "the destination");
    /* C1 is in UB on the products that have no bias table. That copy gets the warning below. */
    const bool is_bias = operands->from->position == AICORE_POSITION_C1 && to == BUFFER_BT;
    const struct route *route = &routes[is_bias ? BUFFER_L1 : from][to];
    AICORE_REQUIRE(!operands->widened || to == BUFFER_BT,
                   "only a copy to the bias table changes the type");
    if (!route->unit)
        fail_without_path(core, from, to);
    *path = (struct dma_path){ operands, from, to, route->pipe, .unit = route->unit };
    path->global_alignment = global_alignment(path, form);
    /* A vector core does the work of its Matmul objects itself, so it also fills L1 for them. */
    if (to == BUFFER_L1 && core->unit == UNIT_VECTOR && core->has_matmul)
        path->unit = UNIT_VECTOR;
    if (core->unit != path->unit && !aicore_has_unit(core, path->unit))
        return false;
    AICORE_REQUIRE(from != BUFFER_UB || to != BUFFER_L1 || core->has_matmul || core->arch != 2201,
                   "a copy from UB to L1 needs a Matmul object; register one first");
    if (!(route->products[form] & product_of(core->arch)))
        aicore_warn(RISK_WRONG_RESULT,
                    "dav-%u does not support this form from %s to %s, so it does not work on the "
                    "device; use a form that the vendor's manual lists for this product",
                    core->arch, buffer_name(from), buffer_name(to));
    return true;
}
