/* tuning.h: the numbers that trade latency, CPU time and memory, each with its reason. */
#ifndef AICPU_CORE_BASE_TUNING_H
#define AICPU_CORE_BASE_TUNING_H

#include <stddef.h>
#include <stdint.h>

/* Data written by different threads is kept this far apart: CPUs fetch 64-byte lines in pairs. */
#define AICPU_APART 128

#define AICPU_US INT64_C(1000)
#define AICPU_MS INT64_C(1000000)
#define AICPU_SECOND INT64_C(1000000000)

/* How long a thread polls before it sleeps. It must outlast the other side's wake-up (tens of
 * microseconds in a virtual machine), or two threads that both slept once never meet awake again.
 */
#define AICPU_SPIN_TIME (100 * AICPU_US)

/* How long a waiting host polls while ready work has no worker, before it gives up its CPU. */
#define AICPU_SPIN_TIME_CROWDED (5 * AICPU_US)

/* A queue grows by chunks of this size: 256 launches with 64 bytes of arguments. */
#define AICPU_CHUNK_SIZE ((size_t)32 << 10)

/* Submitters are held back at this backlog, which stays within a core's own cache. */
#define AICPU_BACKLOG (4 * AICPU_CHUNK_SIZE)

/* A submitter held back this long by a stream that makes no progress is let through. */
#define AICPU_BACKLOG_PATIENCE (2 * AICPU_MS)

/* While other streams are ready, a stream yields its worker after this many tasks. */
#define AICPU_TURN_TASKS 64

/* How often the monitor looks at ready work that has no worker. */
#define AICPU_TICK AICPU_MS

/* A parallel loop has at most this many ranges, on every machine. That is enough to balance uneven
 * ranges among a device's AI CPU cores, and few enough that claiming them costs little. */
#define AICPU_MAX_RANGES 32

/* A parallel loop with less work than this ends sooner on one thread than with help. */
#define AICPU_LIGHT_LOOP (8 * AICPU_US)

/* The stack that a parallel loop needs for itself, which includes starting a worker. */
#define AICPU_LOOP_STACK ((size_t)16 << 10)

/* A host's wait is cut into slices of these lengths, with a search for a deadlock after each. */
#define AICPU_FIRST_SLICE (4 * AICPU_MS)
#define AICPU_LONGEST_SLICE (128 * AICPU_MS)

/* A wait that only another host thread can end draws a warning after this long. */
#define AICPU_DEADLOCK_PATIENCE (10 * AICPU_SECOND)

/* The lazy and random schedules start work that nobody waits for after this long, for hosts that
 * poll. Tasks submitted within one batch's time are started together. */
#define AICPU_SCHEDULE_PATIENCE (200 * AICPU_MS)
#define AICPU_SCHEDULE_BATCH (20 * AICPU_MS)

/* A launch that waits for AI Cores gets extra ones if no core has ended for this long. */
#define AICPU_CORE_PATIENCE AICPU_SECOND

/* aclrtDestroyStreamForce gives work that can run this long, before it drops the rest. */
#define AICPU_FORCE_PATIENCE (2 * AICPU_SECOND)

/* How often an awaited word is looked at: ever more rarely, until that costs next to nothing. */
#define AICPU_VALUE_POLL_FASTEST (50 * AICPU_US)
#define AICPU_VALUE_POLL_SLOWEST (5 * AICPU_MS)

/* Under the checker, an exit waits this long for pending work, whose accesses may be wrong too. */
#define AICPU_EXIT_PATIENCE AICPU_SECOND

/* The vendor's default. */
#define AICPU_DEFAULT_TIME_LIMIT (1091 * AICPU_SECOND)

/* A time limit is rounded up to a multiple of this. */
#define AICPU_TIME_LIMIT_STEP (10 * AICPU_MS)

/* The watchdog gets hundreds of tries at finding a kernel in its own code, within this CPU time. */
#define AICPU_WATCHDOG_RETRY (200 * AICPU_US)
#define AICPU_WATCHDOG_GRACE (200 * AICPU_MS)

/* A call of the C library is taken never to return after this CPU time, or when this many tries in
 * a row have found it asleep. Both are far more than any call of malloc needs. */
#define AICPU_LIBC_GRACE AICPU_SECOND
#define AICPU_BLOCKED_SLEEPS 250

/* A kernel's stack matches a main thread's. The guard is wide because large frames step over a
 * single page. */
#define AICPU_STACK_SIZE ((size_t)8 << 20)
#define AICPU_STACK_GUARD ((size_t)64 << 20)
#define AICPU_SIGNAL_STACK_SIZE ((size_t)128 << 10)

#endif
