/* failure.h: reports a failed task, and keeps its error for the stream's next synchronize. */
#ifndef AICPU_CORE_STREAM_FAILURE_H
#define AICPU_CORE_STREAM_FAILURE_H

#include "core/stream/stream.h"

/* For the stream's first task, as it runs. Prints the text with the task's place, keeps it for the
 * next synchronize, and tells the context. */
__attribute__((format(printf, 3, 4))) void aicpu_stream_fail(struct aicpu_stream *stream,
                                                             const struct aicpu_failure *failure,
                                                             const char *format, ...);

/* Only prints what aicpu_stream_fail() would. */
void aicpu_stream_print_failure(const struct aicpu_stream *stream, const char *kind,
                                const char *cause);

/* Records, returns and clears the failure of a finished task, unless that has stopped the context.
 */
aclError aicpu_stream_take_error(struct aicpu_stream *stream);

void aicpu_stream_pass_failure(struct aicpu_stream *from, struct aicpu_stream *to);
void aicpu_stream_forget_failure(struct aicpu_stream *stream);

/* Clears a failure that some stream still holds, and returns its text to free; NULL if none does.
 */
char *aicpu_streams_take_failure(void);

#endif
