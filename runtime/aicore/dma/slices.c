/* slices.c: the form of DataCopy that takes a slice of each dimension of a tensor.
 *
 * The first dimension is cut into bursts, and the others choose rows. The device has no such
 * instruction: its library makes one copy for each row, and so do we.
 */
#include "aicore/dma/move.h"
#include "aicore/state/warning.h"

#define MAX_DIMENSIONS 8

/* No tensor is this large, and the limit keeps every offset from overflowing. */
#define MAX_SHAPE_BYTES (INT64_C(1) << 48)

/* What the slices of one operand choose, in bytes. */
struct selection {
    int64_t start;
    size_t rows;
    struct footprint_loop loops[MAX_DIMENSIONS];
};

/* How many pieces of `length` elements the slice has. */
static size_t count_pieces(const struct aicore_slice *slice, uint64_t length, const char *array,
                           uint32_t dimension)
{
    AICORE_REQUIRE(slice->startIndex <= slice->endIndex && slice->endIndex <= slice->shapeValue,
                   "%s[%" PRIu32 "] goes from %" PRIu32 " to %" PRIu32
                   ", and its shapeValue is %" PRIu32,
                   array, dimension, slice->startIndex, slice->endIndex, slice->shapeValue);
    const uint64_t reach = (uint64_t)slice->endIndex - slice->startIndex + 1 + slice->stride;
    if (reach % (length + slice->stride))
        aicore_warn(RISK_WRONG_RESULT,
                    "%s[%" PRIu32 "] does not end with a whole piece; make endIndex the index of "
                    "the last piece's last element",
                    array, dimension);
    return reach / (length + slice->stride);
}

static struct selection select_from(const struct aicore_slice *slices, uint32_t dimensions,
                                    uint32_t element_size, const char *array)
{
    struct selection selection = { .rows = 1 };
    int64_t pitch = element_size; /* from one index of this dimension to the next */
    for (uint32_t i = 0; i < dimensions; i++) {
        const struct aicore_slice *slice = &slices[i];
        AICORE_REQUIRE(i ? slice->burstLen == 1 : slice->burstLen > 0,
                       "%s[%" PRIu32 "].burstLen is %" PRIu32 ", and must be %s", array, i,
                       slice->burstLen, i ? "1" : "at least 1");
        AICORE_REQUIRE(slice->shapeValue && slice->shapeValue <= MAX_SHAPE_BYTES / pitch,
                       "the shape in %s is empty, or too large", array);
        const uint64_t length = i ? 1 : (uint64_t)slice->burstLen * DATA_BLOCK_BYTES / element_size;
        const size_t pieces = count_pieces(slice, length, array, i);
        selection.loops[i] =
            (struct footprint_loop){ pieces,
                                     pieces > 1 ? (int64_t)(length + slice->stride) * pitch : 0 };
        selection.start += slice->startIndex * pitch;
        selection.rows *= i ? pieces : 1;
        pitch *= slice->shapeValue;
    }
    return selection;
}

static int64_t offset_of_row(const struct selection *selection, size_t row)
{
    int64_t offset = selection->start;
    for (size_t i = 1; i < MAX_DIMENSIONS && selection->loops[i].count; i++) {
        offset += (int64_t)(row % selection->loops[i].count) * selection->loops[i].stride;
        row /= selection->loops[i].count;
    }
    return offset;
}

static void require_aligned_bursts(const struct selection *local, uint32_t dimensions)
{
    int64_t bits = local->start;
    for (uint32_t i = 0; i < dimensions; i++)
        bits |= local->loops[i].stride;
    AICORE_REQUIRE(
        bits % DATA_BLOCK_BYTES == 0,
        "the slices in UB are misaligned: each piece must start at a multiple of 32 bytes");
}

void aicpu_abi_core_copy_slices(const struct aicore_copy_operands *operands,
                                const struct aicore_slice *to, const struct aicore_slice *from,
                                uint32_t dimensions)
{
    struct aicore *core = AICORE_ENTER("DataCopy");
    struct dma_path path;
    if (!dma_find_path(core, operands, DMA_SLICES, &path))
        return;
    AICORE_REQUIRE(dimensions && dimensions <= MAX_DIMENSIONS,
                   "dimValue is %" PRIu32 ", and must be from 1 to %d", dimensions, MAX_DIMENSIONS);
    const uint32_t size = operands->element_size;
    const struct selection source = select_from(from, dimensions, size, "srcSliceInfo");
    const struct selection target = select_from(to, dimensions, size, "dstSliceInfo");
    const size_t pieces = source.loops[0].count;
    AICORE_REQUIRE(to->burstLen == from->burstLen,
                   "burstLen is %" PRIu32 " in the source, and %" PRIu32 " in the destination",
                   from->burstLen, to->burstLen);
    AICORE_REQUIRE(target.rows == source.rows && target.loops[0].count == pieces,
                   "the source has %zu rows of %zu pieces, and the destination has %zu of %zu",
                   source.rows, pieces, target.rows, target.loops[0].count);
    require_aligned_bursts(path.to == BUFFER_GM ? &source : &target, dimensions);
    for (size_t row = 0; pieces && row < source.rows; row++) {
        const struct dma_move move = {
            (size_t)from->burstLen * DATA_BLOCK_BYTES,
            { { pieces, target.loops[0].stride, source.loops[0].stride } },
            .to_offset = offset_of_row(&target, row),
            .from_offset = offset_of_row(&source, row),
        };
        dma_run(core, &path, &move);
    }
}
