/* sort.c: Sort and Extract. */
#include <aicpu/aicore/lib/sorting_abi.h>
#include <string.h>

#include "aicore/issue/bounds.h"
#include "aicore/lib/shapes/matrix.h"
#include "aicore/memory/buffers.h"
#include "aicore/rearrange/records.h"
#include "aicore/vector/mask.h"

static uint32_t count_records(int32_t repeats)
{
    AICORE_REQUIRE(repeats >= 0 && repeats <= MAX_REPEATS,
                   "repeatTime is %" PRId32 ", and must be from 0 to 255", repeats);
    return (uint32_t)repeats * SORTED_RUN;
}

/* Merges each four adjacent lists of this length into one. The last lists may be short or empty. */
static void merge_lists(struct record *to, uint32_t *origins, const struct record *from,
                        enum aicore_dtype dtype, uint32_t count, uint32_t length)
{
    for (uint32_t first = 0; first < count; first += AICORE_MERGE_LISTS * length) {
        struct record_list lists[AICORE_MERGE_LISTS];
        for (uint32_t i = 0, start = first; i < AICORE_MERGE_LISTS; i++, start += length)
            lists[i] = (struct record_list){ start, (uint32_t)min_size(start + length, count) };
        records_merge(to + first, origins, from, lists, AICORE_MERGE_LISTS, dtype, false);
    }
}

/* Returns records whose indices are places in `scores`. Unless the sort is full, each run is sorted
 * by itself. */
static struct record *order_scores(struct aicore *core, const void *scores, enum aicore_dtype dtype,
                                   uint32_t count, bool is_full)
{
    /* Two arrays of records take turns as the source. The origins after them go unused. */
    struct record *sorted = scratch_array(core, SCRATCH_STAGED, 5 * (size_t)count);
    struct record *spare = sorted + count;
    uint32_t *origins = (uint32_t *)(spare + count);
    for (uint32_t first = 0; first < count; first += SORTED_RUN) {
        uint32_t places[SORTED_RUN];
        for (uint32_t i = 0; i < SORTED_RUN; i++)
            places[i] = first + i;
        records_sort(sorted + first, origins, (const char *)scores + dtype_bytes(dtype, first),
                     places, dtype);
    }
    for (uint32_t length = SORTED_RUN; is_full && length < count; length *= AICORE_MERGE_LISTS) {
        struct record *merged = spare;
        merge_lists(merged, origins, sorted, dtype, count, length);
        spare = sorted;
        sorted = merged;
    }
    return sorted;
}

/* Turns a plain source into a gather in the order of the result. So the checker can follow each
 * record, and undefined padding spoils no other. */
static void follow_records(struct footprint *source, uint32_t *offsets, const struct record *sorted)
{
    const uint32_t size = source->bits / 8;
    for (size_t i = 0; i < source->run; i++)
        offsets[i] = sorted[i].index * size;
    source->offsets = offsets;
    source->loops[0].count = source->run;
    source->run = 1;
}

void aicpu_abi_core_sort(const struct aicore_sort_call *call)
{
    struct aicore *core = AICORE_ENTER("Sort");
    if (!aicore_has_unit(core, UNIT_VECTOR) || !call->repeats)
        return;
    const uint32_t count = count_records(call->repeats);
    const size_t bytes = count * sizeof(struct record);
    struct footprint operands[] = {
        array_footprint("the destination", call->to, ACCESS_WRITE, 8 * sizeof(struct record),
                        count),
        array_footprint("the tensor of scores", call->scores, ACCESS_READ, dtype_bits(call->dtype),
                        count),
        array_footprint("the tensor of indices", call->indices, ACCESS_READ, 32, count),
        scratch_footprint(core, &call->scratch, call->is_full && count > SORTED_RUN ? bytes : 0),
    };
    struct footprint *scores = &operands[1], *indices = &operands[2], *scratch = &operands[3];
    /* Only merging needs scratch, and the sources are read before that. So kernels lend them. */
    if (operands_overlap(scratch, scores) || operands_overlap(scratch, indices))
        scratch->run = 0;
    bounds_check(core, scores);
    bounds_check(core, indices);
    struct record *sorted = order_scores(core, scores->data, call->dtype, count, call->is_full);
    if (aicore_is_observed(core)) {
        uint32_t *offsets = scratch_array(core, SCRATCH_OFFSETS, 2 * (size_t)count);
        follow_records(scores, offsets, sorted);
        follow_records(indices, offsets + count, sorted);
    }
    const struct instruction instruction = { PIPE_V, UNIT_VECTOR, FLOW_INTO_HALVES,
                                             OPERANDS(operands) };
    scratch_issue(core, &instruction);
    for (size_t i = 0; i < count; i++)
        sorted[i].index = ((const uint32_t *)indices->data)[sorted[i].index];
    memcpy(operands[0].data, sorted, bytes);
    scratch_spoil(&instruction);
}

/* One field of each record. */
static struct footprint field_footprint(const struct aicore_tensor_view *records, size_t offset,
                                        size_t bits, size_t count)
{
    struct footprint field = array_footprint("the source", records, ACCESS_READ, bits, 1);
    field.offset = (int64_t)offset;
    field.loops[0] = (struct footprint_loop){ count, sizeof(struct record) };
    return field;
}

/* The operands are two pairs of a result and its source. Each pair has a flow of its own. But if a
 * result replaces the records, two instructions would seem to race with each other. */
static void issue_extraction(struct aicore *core, struct footprint operands[4])
{
    const bool is_in_place = operands_overlap(&operands[0], &operands[3]) ||
                             operands_overlap(&operands[2], &operands[1]);
    const size_t step = is_in_place ? 4 : 2;
    for (size_t i = 0; i < 4; i += step)
        scratch_issue(core, &(struct instruction){ PIPE_V, UNIT_VECTOR,
                                                   is_in_place ? FLOW_UNKNOWN : FLOW_BY_GROUP,
                                                   .operands = operands + i, step });
}

void aicpu_abi_core_extract(const struct aicore_tensor_view *scores,
                            const struct aicore_tensor_view *indices,
                            const struct aicore_tensor_view *records, enum aicore_dtype dtype,
                            int32_t repeats)
{
    struct aicore *core = AICORE_ENTER("Extract");
    if (!aicore_has_unit(core, UNIT_VECTOR) || !repeats)
        return;
    const size_t count = count_records(repeats), bits = dtype_bits(dtype);
    struct footprint operands[] = {
        array_footprint("the tensor of values", scores, ACCESS_WRITE, bits, count),
        field_footprint(records, offsetof(struct record, score), bits, count),
        array_footprint("the tensor of indices", indices, ACCESS_WRITE, 32, count),
        field_footprint(records, offsetof(struct record, index), 32, count),
    };
    issue_extraction(core, operands);
    struct record *copies = scratch_array(core, SCRATCH_STAGED, 2 * count);
    memcpy(copies, operands[1].data, count * sizeof *copies);
    char *to_scores = operands[0].data;
    uint32_t *to_indices = (uint32_t *)operands[2].data;
    for (size_t i = 0; i < count; i++) {
        if (dtype == AICORE_DTYPE_HALF)
            ((uint16_t *)to_scores)[i] = (uint16_t)copies[i].score;
        else
            ((uint32_t *)to_scores)[i] = copies[i].score;
        to_indices[i] = copies[i].index;
    }
}
