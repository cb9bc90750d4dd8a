/* trace.h: shows a test the footprints of each instruction, so that it can compare them with what
 * the instruction really reads and writes. */
#ifndef AICPU_AICORE_ISSUE_TRACE_H
#define AICPU_AICORE_ISSUE_TRACE_H

#include "aicore/issue/instruction.h"

/* Gets one span, whose first bit counts from `data`. The access is an enum access. */
typedef void span_tracer(const char *data, int64_t first_bit, size_t bits, unsigned access);

/* Sets the running core's tracer. NULL turns it off. */
__attribute__((visibility("default"))) void aicpu_abi_core_trace(span_tracer *tracer);

void trace_instruction(struct aicore *core, const struct instruction *instruction);

#endif
