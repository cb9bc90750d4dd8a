/* arithmetic.c: the calls of elementwise.def, such as Add, Muls, Exp and Duplicate. */
#include <string.h>

#include "aicore/state/warning.h"
#include "aicore/vector/modes.h"
#include "aicore/vector/overlap.h"
#include "aicore/vector/rows.h"
#include "aicore/vector/walk.h"

struct arithmetic {
    struct elementwise_job job;
    bool (*run_in_mode)(const struct elementwise_job *job); /* NULL for the usual mode */
};

static inline void run(const struct arithmetic *arithmetic)
{
    const struct elementwise_job *job = &arithmetic->job;
    if (arithmetic->run_in_mode ? arithmetic->run_in_mode(job) : elementwise_run(job))
        return;
    aicore_fail("aicpu lacks it for a source of %s and a result of %s", dtype_name(job->from_dtype),
                dtype_name(job->to_dtype));
}

static void compute_lanes(void *to, const void *a, const void *b, size_t count, const void *context)
{
    struct arithmetic arithmetic = *(const struct arithmetic *)context;
    struct elementwise_job *job = &arithmetic.job;
    job->to = to;
    job->a = a ? a : to;
    if (job->b_shape != B_IS_SCALAR)
        job->b = b ? b : job->a;
    job->count = count;
    run(&arithmetic);
}

__attribute__((cold)) static void warn_of_partial_overlap(const struct issued_call *issued)
{
    const struct footprint *to = &issued->footprints[0];
    for (size_t i = 1; i < issued->count; i++) {
        const struct footprint *from = &issued->footprints[i];
        if (overlap_is_partial(&issued->lanes, to, from))
            aicore_warn(RISK_NONE,
                        "the destination overlaps a part of %s, which the vendor does not "
                        "support; make the two the same, or keep them apart",
                        from->role);
    }
}

__attribute__((noinline)) static void issue_and_compute(struct aicore *core,
                                                        const struct aicore_vector_call *call,
                                                        const struct arithmetic *arithmetic)
{
    const bool reads_old = operation_infos[arithmetic->job.operation].traits & AICORE_READS_OLD;
    struct issued_call issued;
    if (!vector_issue(core, call, reads_old, &arithmetic->job, &issued))
        return;
    if (issued.is_staged)
        warn_of_partial_overlap(&issued);
    vector_compute(&issued, (struct lane_job){ compute_lanes, arithmetic, reads_old });
}

/* One run of a loop does all the rows. An operand that the call lacks points at another one. */
static inline void compute_rows(struct arithmetic *arithmetic, const struct vector_rows *rows)
{
    struct elementwise_job *job = &arithmetic->job;
    job->rows = rows->rows;
    job->count = rows->count;
    job->to = rows->to.data;
    job->to_pitch = rows->to.pitch;
    job->a = rows->a.data ? rows->a.data : rows->to.data;
    job->a_pitch = rows->a.pitch;
    job->b_pitch = rows->b.pitch;
    if (job->b_shape != B_IS_SCALAR) {
        job->b = rows->b.data ? rows->b.data : job->a;
        job->b_shape = rows->b.is_block ? B_IS_BLOCK : B_IS_ARRAY;
    }
    run(arithmetic);
}

static void check_distance(const struct aicore *core, const struct aicore_vector_call *call)
{
    const size_t width = dtype_bits(call->to.dtype);
    uint64_t distance = 0;
    memcpy(&distance, call->scalar, width / 8);
    if (dtype_infos[call->to.dtype].is_signed && distance >> (width - 1))
        aicore_warn(RISK_WRONG_RESULT, "the shift is negative; shift the other way instead");
    else if (distance > width && core->arch != 3510)
        aicore_warn(RISK_WRONG_RESULT,
                    "the shift is %" PRIu64
                    " bits, and the device takes at most %zu; shift by less",
                    distance, width);
}

static void choose_mode(struct arithmetic *arithmetic, const struct aicore *core, bool may_flush)
{
    const struct elementwise_job *job = &arithmetic->job;
    const bool can_overflow = job->operation == AICORE_OP_ADD || job->operation == AICORE_OP_SUB ||
                              job->operation == AICORE_OP_MUL ||
                              operation_infos[job->operation].traits & AICORE_IS_COMPOUND;
    if (dtype_is_floating(job->to_dtype))
        arithmetic->run_in_mode = may_flush ? run_without_subnormals : NULL;
    else if (can_overflow && core->control & CONTROL_SATURATES_INTEGERS)
        arithmetic->run_in_mode = run_with_saturation;
}

/* repeatTime is a uint8_t in the vendor's headers. Ours pass more bits, so that we can warn. */
__attribute__((cold)) static int32_t truncate_repeats(const struct aicore *core, int32_t repeats)
{
    if (repeats > MAX_REPEATS && !core->mask.is_counter && core->unit == UNIT_VECTOR)
        aicore_warn(RISK_WRONG_RESULT,
                    "repeatTime is %" PRId32 ", of which the device keeps 8 bits, and so repeats "
                    "%" PRId32 " times; split the call into parts of at most 255 repeats",
                    repeats, repeats & MAX_REPEATS);
    return repeats & MAX_REPEATS;
}

static void execute(struct aicore *core, const struct aicore_vector_call *call,
                    enum aicore_operation operation, bool keeps_subnormals)
{
    struct aicore_vector_call truncated;
    if ((uint32_t)call->lanes.repeats > MAX_REPEATS) {
        truncated = *call;
        truncated.lanes.repeats = truncate_repeats(core, call->lanes.repeats);
        call = &truncated;
    }
    const unsigned traits = operation_infos[operation].traits;
    if (traits & AICORE_IS_SHIFT && core->unit == UNIT_VECTOR)
        check_distance(core, call);

    struct arithmetic arithmetic;
    arithmetic.run_in_mode = NULL;
    arithmetic.job = (struct elementwise_job){
        .operation = operation,
        .to_dtype = call->to.dtype,
        .from_dtype = call->a.view ? call->a.dtype : call->to.dtype,
        .b_shape = call->scalar ? B_IS_SCALAR : B_IS_ARRAY,
        .saturates = !(core->control & CONTROL_KEEPS_INF_NAN),
        .b = call->scalar,
        .rows = 1,
    };
    if (core->arch == 3510)
        choose_mode(&arithmetic, core, traits & AICORE_MAY_FLUSH && !keeps_subnormals);
    struct vector_rows rows;
    if (!arithmetic.run_in_mode && vector_find_rows(core, call, &rows))
        compute_rows(&arithmetic, &rows);
    else
        issue_and_compute(core, call, &arithmetic);
}

void aicpu_abi_core_elementwise(const struct aicore_vector_call *call,
                                enum aicore_operation operation)
{
    execute(AICORE_ENTER(call->name), call, operation, false);
}

void aicpu_abi_core_elementwise_with_subnormals(const struct aicore_vector_call *call,
                                                enum aicore_operation operation)
{
    execute(AICORE_ENTER(call->name), call, operation, true);
}

void aicpu_abi_core_duplicate_first(const struct aicore_vector_call *call)
{
    struct aicore *core = AICORE_ENTER(call->name);
    const enum aicore_dtype dtype = call->to.dtype;
    const struct lanes lanes = mask_choose_lanes(core, &call->lanes, dtype_bits(dtype));
    if (!lanes.repeats)
        return;
    struct footprint operands[] = {
        vector_footprint(&lanes, &call->to, ACCESS_WRITE, "the destination"),
        { "the source", call->a.view, ACCESS_READ, IN(UB), .bits = (uint16_t)dtype_bits(dtype),
          .run = 1 },
    };
    operands[0].group = operands[0].run;
    aicore_issue(core,
                 &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP, OPERANDS(operands) });
    elementwise_apply_scalar(AICORE_OP_DUPLICATE, dtype, operands[0].data, NULL, operands[1].data,
                             operands[0].run);
}
