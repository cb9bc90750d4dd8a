/* reports.h: for a program that hosts other people's kernels, such as a test runner or the binding
 * of a scripting language. It can receive aicpu's reports, and make them speak of its own source
 * lines and in its own terms. None of these calls starts the runtime, or needs a context. */
#ifndef AICPU_REPORTS_H
#define AICPU_REPORTS_H

#include <acl/acl.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Whether the checker is on. It may still come on later, until the runtime is first used. */
bool aicpu_is_checking(void);

/* An error or a warning, as it was printed after "aicpu: error: KIND: ". */
typedef struct aicpu_report {
    const char *kind;
    const char *text;
    bool is_error;
} aicpu_report;

/* The report is valid only during the call. */
typedef void aicpu_report_receiver(const aicpu_report *report, void *context);

/* From now on, each report is also kept for aicpu_take_reports(). */
void aicpu_keep_reports(void);

/* Lets all queued work run, and then passes each kept report to `receive`, on this thread and
 * oldest first. The failure of a task is passed only if no synchronize has returned it, and is then
 * cleared.
 *
 * The wait gives no order, so it hides no race. It leaves out work that only the host can unblock.
 * If other work outlasts `milliseconds` (-1 is for ever), the call passes the reports so far, and
 * returns ACL_ERROR_RT_STREAM_SYNC_TIMEOUT.
 *
 * Errors that have been taken do not change the exit status. A bug that occurs again afterwards is
 * reported again. */
aclError aicpu_take_reports(int32_t milliseconds, aicpu_report_receiver *receive, void *context);

/* A line of the host's own source, such as a script. */
typedef struct aicpu_host_line {
    const char *file;
    uint32_t line;
    const char *callers; /* NULL, or the places that have led there, as text */
} aicpu_host_line;

/* Fills in the line that the calling thread is running, or returns false if there is none. The
 * strings must last until the thread's next call of the finder. The runtime may hold locks, so a
 * finder must neither block nor call the runtime. */
typedef bool aicpu_line_finder(aicpu_host_line *line);

/* While the checker or the timeline is on, each launch, copy, wait and allocation has the place
 * that the finder gives. Other runs never call it, and so are not slowed. NULL removes the finder.
 */
void aicpu_set_line_finder(aicpu_line_finder *finder);

/* The cures that name acl calls, which the host's users may never see. */
typedef enum aicpu_cure {
    AICPU_CURE_ORDER_STREAMS = 0, /* the task at $1 races with a later one at $2 */
    AICPU_CURE_SYNCHRONIZE = 1,   /* the task at $1 races with the host at $2 */
    AICPU_CURE_FREE_LATER = 2,    /* the task at $1 races with a free at $2 */
    AICPU_CURE_WRITE_FIRST = 3,   /* device memory that was allocated at $1 is unwritten */
    AICPU_CURE_USE_DEVICE = 4,    /* the launch at $1 passes host memory */
    AICPU_CURE_USE_COPY = 5,      /* the host accesses device memory at $1 */
    AICPU_CURE_COUNT
} aicpu_cure;

/* Replaces the words of a cure. "$1" and "$2" in the text stand for the places above. The text must
 * last as long as the process. NULL brings back aicpu's own words. */
aclError aicpu_set_cure(aicpu_cure cure, const char *text);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
