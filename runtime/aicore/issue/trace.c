#include "aicore/issue/trace.h"

static void trace_span(const struct footprint *operand, struct span span, void *context)
{
    const struct aicore *core = context;
    core->tracer(operand->data, span.first_bit, span.count * footprint_bits(operand),
                 operand->access);
}

void trace_instruction(struct aicore *core, const struct instruction *instruction)
{
    for (size_t i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].run)
            footprint_walk(&instruction->operands[i], trace_span, core);
}

void aicpu_abi_core_trace(span_tracer *tracer)
{
    AICORE_ENTER("a tracer")->tracer = tracer;
}
