/* sort.c: Sort32, MrgSort and GetMrgSortResult.
 *
 * Both sorts work in scratch memory first, and then issue their sources as gathers, in the order
 * of the result. So the checker can follow each record, and undefined padding spoils no other.
 */
#include <string.h>

#include "aicore/memory/buffers.h"
#include "aicore/numeric/dtype.h"
#include "aicore/rearrange/aliasing.h"
#include "aicore/rearrange/operands.h"
#include "aicore/rearrange/records.h"
#include "aicore/state/warning.h"

#define RECORD_BITS (8 * sizeof(struct record))
#define MAX_LIST_LENGTH 4095

static struct record *staged_records(struct aicore *core, size_t count)
{
    return scratch_array(core, SCRATCH_STAGED, count * sizeof(struct record) / sizeof(uint32_t));
}

static struct footprint result_footprint(const struct aicore_tensor_view *to, size_t count)
{
    return (struct footprint){ "the destination",   to,          ACCESS_WRITE, IN(UB),
                               .bits = RECORD_BITS, .run = count };
}

/* Puts a plain footprint in the order of the result. `offsets` may be the same as `origins`. */
static void reorder(struct footprint *source, uint32_t *offsets, const uint32_t *origins)
{
    const int shift = __builtin_ctz(source->bits / 8);
    const size_t count = source->run;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        offsets[i] = origins[i] << shift;
    source->offsets = offsets;
    source->loops[0].count = count;
    source->run = 1;
}

void aicpu_abi_core_sort32(const struct aicore_tensor_view *to,
                           const struct aicore_tensor_view *scores,
                           const struct aicore_tensor_view *indices, enum aicore_dtype dtype,
                           int32_t repeats)
{
    struct aicore *core = AICORE_ENTER("Sort32");
    if (!aicore_has_unit(core, UNIT_VECTOR) || !repeats)
        return;
    AICORE_REQUIRE(repeats > 0 && repeats <= MAX_REPEATS,
                   "repeatTime is %" PRId32 ", and must be from 0 to 255", repeats);
    const size_t count = (size_t)repeats * SORTED_RUN;
    struct footprint operands[] = {
        result_footprint(to, count),
        { "the tensor of scores", scores, ACCESS_READ, IN(UB), .bits = (uint16_t)dtype_bits(dtype),
          .run = count },
        { "the tensor of indices", indices, ACCESS_READ, IN(UB), .bits = 32, .run = count },
    };
    for (size_t i = 0; i < 3; i++)
        bounds_check(core, &operands[i]);
    for (size_t i = 1; i < 3; i++)
        aliasing_check(core, ALIASING_ALLOWED, &operands[0], &operands[i], SORTED_RUN, SORTED_RUN);
    struct record *sorted = staged_records(core, count);
    uint32_t *origins = scratch_array(core, SCRATCH_OFFSETS, 2 * count);
    for (uint32_t first = 0; first < count; first += SORTED_RUN) {
        records_sort(sorted + first, origins + first, operands[1].data + dtype_bytes(dtype, first),
                     (const uint32_t *)operands[2].data + first, dtype);
        for (size_t i = 0; i < SORTED_RUN; i++)
            origins[first + i] += first;
    }
    reorder(&operands[1], origins + count, origins);
    reorder(&operands[2], origins, origins);
    aicore_issue(
        core, &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_INTO_HALVES, OPERANDS(operands) });
    memcpy(operands[0].data, sorted, count * sizeof *sorted);
}

static size_t list_count_of(const struct aicore_merge_call *call)
{
    AICORE_REQUIRE(call->valid_bits == 3 || call->valid_bits == 7 || call->valid_bits == 15,
                   "validBit is %u, and must be 3, 7 or 15", call->valid_bits);
    return (size_t)__builtin_popcount(call->valid_bits);
}

static size_t repeats_of(const struct aicore_merge_call *call)
{
    AICORE_REQUIRE(call->repeats <= MAX_REPEATS, "repeatTimes is %u, and must be from 0 to 255",
                   call->repeats);
    bool can_repeat = call->valid_bits == 15 && !call->stops_when_exhausted;
    for (size_t i = 1; i < AICORE_MERGE_LISTS && can_repeat; i++)
        can_repeat = call->lengths[i] == call->lengths[0] &&
                     call->lists[i]->address ==
                         call->lists[i - 1]->address + call->lengths[0] * sizeof(struct record);
    if (call->repeats == 1 || can_repeat)
        return call->repeats;
    aicore_warn(RISK_WRONG_RESULT,
                "repeatTimes is %u, but takes no effect; give four adjacent lists of one length, "
                "without ifExhaustedSuspension, or make a call for each merge",
                call->repeats);
    return 1;
}

/* Checks one list in all repeats. Returns its first repeat, as indices of records in UB. */
static struct record_list check_list(struct aicore *core, const struct aicore_merge_call *call,
                                     size_t number, struct footprint_loop repeats)
{
    static const char *const roles[] = { "src1", "src2", "src3", "src4" };
    const uint16_t length = call->lengths[number];
    if (!length)
        return (struct record_list){ 0, 0 };
    if (length > MAX_LIST_LENGTH)
        aicore_warn(RISK_WRONG_RESULT, "%s has %u records; give a list at most %d", roles[number],
                    length, MAX_LIST_LENGTH);
    struct footprint list = { roles[number],
                              call->lists[number],
                              ACCESS_READ,
                              IN(UB),
                              .alignment = sizeof(struct record),
                              .bits = RECORD_BITS,
                              .run = length,
                              .loops = { repeats } };
    bounds_check(core, &list);
    const uint32_t first = (uint32_t)(list.view->address / sizeof(struct record));
    return (struct record_list){ first, first + length };
}

static void store_merged(struct aicore *core, const struct aicore_tensor_view *to,
                         const struct record *merged, uint32_t *origins, size_t count)
{
    struct footprint operands[] = {
        result_footprint(to, count),
        { "a source", &whole_ub, ACCESS_READ, IN(UB), .bits = RECORD_BITS, .run = count },
    };
    reorder(&operands[1], origins, origins);
    aicore_issue(core,
                 &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP, OPERANDS(operands) });
    aliasing_check(core, ALIASING_FORBIDDEN, &operands[0], &operands[1], count, count);
    memcpy(operands[0].data, merged, count * sizeof *merged);
}

void aicpu_abi_core_merge(const struct aicore_merge_call *call)
{
    struct aicore *core = AICORE_ENTER("MrgSort");
    if (!aicore_has_unit(core, UNIT_VECTOR) || !call->repeats)
        return;
    const size_t list_count = list_count_of(call), repeats = repeats_of(call);
    uint32_t total = 0;
    for (size_t i = 0; i < list_count; i++)
        total += call->lengths[i];
    const struct footprint_loop loop = { repeats, (int64_t)(total * sizeof(struct record)) };
    struct record_list first[AICORE_MERGE_LISTS], lists[AICORE_MERGE_LISTS];
    for (size_t i = 0; i < list_count; i++)
        first[i] = check_list(core, call, i, loop);

    const struct record *ub = (const struct record *)buffer_base(core, BUFFER_UB);
    struct record *merged = staged_records(core, repeats * total + 1);
    uint32_t *origins = scratch_array(core, SCRATCH_OFFSETS, repeats * total + 1);
    size_t count = 0;
    core->merge = (struct merge_register){ .is_valid = call->stops_when_exhausted };
    for (uint32_t repeat = 0; repeat < repeats; repeat++) {
        const uint32_t skipped = repeat * total;
        for (size_t i = 0; i < list_count; i++)
            lists[i] = (struct record_list){ first[i].next + skipped, first[i].end + skipped };
        count += records_merge(merged + count, origins + count, ub, lists, list_count, call->dtype,
                               call->stops_when_exhausted);
        for (size_t i = 0; i < list_count; i++)
            core->merge.taken[i] = (uint16_t)(lists[i].next - first[i].next - skipped);
    }
    if (count)
        store_merged(core, call->to, merged, origins, count);
}

void aicpu_abi_core_merge_result(uint16_t taken[AICORE_MERGE_LISTS])
{
    struct aicore *core = AICORE_ENTER("GetMrgSortResult");
    if (aicore_issue(core, &(struct instruction){ PIPE_S, .unit = UNIT_VECTOR }) &&
        !core->merge.is_valid)
        aicore_warn(RISK_WRONG_RESULT, "the device's counts are undefined here; call MrgSort with "
                                       "ifExhaustedSuspension first");
    memcpy(taken, core->merge.taken, sizeof core->merge.taken);
}
