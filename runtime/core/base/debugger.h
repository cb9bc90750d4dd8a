/* debugger.h: what the runtime shows to a debugger, and how it asks the debugger to stop.
 *
 * The script for gdb (debugger/aicpu_gdb/runtime.py) finds the exported names below, and the lag in
 * spin.h. It needs no debug information for that, so it has its own copy of their layout. Every
 * field has 8 bytes.
 */
#ifndef AICPU_CORE_BASE_DEBUGGER_H
#define AICPU_CORE_BASE_DEBUGGER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/base/thread.h"

enum aicpu_severity {
    AICPU_WARNING,
    AICPU_ERROR
};

/* The messages at which a debugger stops. */
enum aicpu_stops {
    AICPU_STOPS_UNSET,
    AICPU_STOPS_NONE,
    AICPU_STOPS_ERRORS,
    AICPU_STOPS_ALL
};

/* The unit of a run on an engine, until that has chosen the core. */
#define AICPU_DEBUG_NO_UNIT_YET (-1)

/* What a thread is running. Only the debugger reads it. */
struct aicpu_debug_thread {
    const char *kernel; /* NULL if it runs none; the fields up to `reached` then mean nothing */
    int64_t block;      /* -1 in the probe of an AI Core kernel */
    int64_t unit;       /* an enum aicore_unit, or 0 for the AI CPU */
    int64_t core;       /* what GetBlockIdx() returns */
    int64_t arch;
    /* Two arrays, by enum aicore_buffer: where each local buffer is, and how many of its bytes the
     * core has reached. `bases` is NULL until the core uses a buffer. */
    char *const *bases;
    const size_t *reached;
    const char *message; /* in aicpu_debugger_stop(), the reason for the stop */
};

#pragma GCC visibility push(default)

extern AICPU_THREAD_LOCAL struct aicpu_debug_thread aicpu_abi_debug_thread;

/* Only the script writes these. The second is an enum aicpu_stops, and overrides AICPU_STOPS. */
extern volatile int64_t aicpu_abi_debug_has_script;
extern volatile int64_t aicpu_abi_debug_stops;

/* Does nothing. The script keeps a breakpoint on it. */
void aicpu_abi_debug_break(void);

#pragma GCC visibility pop

/* An engine then adds what it knows of the core. */
static inline void aicpu_debugger_begin_run(const char *kernel, int64_t block, bool has_engine)
{
    aicpu_abi_debug_thread.block = block;
    aicpu_abi_debug_thread.unit = has_engine ? AICPU_DEBUG_NO_UNIT_YET : 0;
    aicpu_abi_debug_thread.bases = NULL;
    aicpu_abi_debug_thread.kernel = kernel;
}

static inline void aicpu_debugger_end_run(void)
{
    aicpu_abi_debug_thread.kernel = NULL;
}

/* Whether a debugger, or another tracer such as strace, is attached now. */
bool aicpu_is_traced(void);

/* What AICPU_STOPS asks for; AICPU_STOPS_UNSET if its value is bad. */
enum aicpu_stops aicpu_debugger_read_setting(void);

/* Whether a debugger is attached now, and stops at such a message. */
bool aicpu_debugger_stops_at(enum aicpu_severity severity);

/* Stops in the debugger, and returns when the user continues. It is harmless if the debugger has
 * gone since aicpu_debugger_stops_at(). */
void aicpu_debugger_stop(const char *message);

#endif
