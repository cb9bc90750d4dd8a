/* write_back.h: what happens when a line leaves an AI Core's data cache. The whole line is written
 * back, which can undo a write of someone else. Everything here needs the lock. */
#ifndef AICPU_CHECK_DETECT_WRITE_BACK_H
#define AICPU_CHECK_DETECT_WRITE_BACK_H

#include "check/shadow/dcache_lines.h"

/* Puts the line's writes into memory, and leaves it without data. It stays dirty for the
 * reports. */
void check_line_drop_data(struct check_line *line);

/* The line has to make room for another, or the kernel ends. */
void check_line_evict(struct check_line *line);

/* For DataCacheCleanAndInvalid. */
void check_lines_clean(struct check_line *lines, size_t count);

#endif
