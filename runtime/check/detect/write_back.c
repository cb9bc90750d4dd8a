#include "check/detect/write_back.h"

#include <string.h>

#include "check/detect/poll.h"
#include "check/detect/race.h"
#include "check/detect/sync.h"
#include "check/report/report.h"
#include "check/shadow/old_values.h"

/* Reports if writing the line back will undo what someone else has written since it was loaded. */
static void report_overwritten(const struct check_line *line)
{
    const uint64_t changed = check_line_changed_bytes(line);
    const struct check_access_record *other =
        changed ? check_line_find_other_access(line, changed, CHECK_WRITING_KINDS) : NULL;
    if (other)
        check_report_undone(other, &line->write, line->address);
}

void check_line_drop_data(struct check_line *line)
{
    if (line->holds_writes) {
        report_overwritten(line);
        memcpy((void *)line->address, line->data, CHECK_LINE);
        memcpy(line->seen, line->data, CHECK_LINE);
    }
    line->holds_data = line->holds_writes = false;
}

/* Adds the write-back to the histories of the line's words, to be compared with later accesses. */
static void record_write_back(const struct check_line *line)
{
    struct check_actor *actor = check_self.thread->actor;
    struct check_access_record record = line->write;
    record.epoch = check_actor_epoch(actor);
    const bool is_late = record.epoch != line->write.epoch;
    for (size_t at = 0; at < CHECK_LINE; at += CHECK_WORD) {
        record.kind = CHECK_WHOLE_LINE;
        check_add_record(line->address + at, CHECK_ALL_BYTES, record);
        record.kind = CHECK_WRITE_BACK;
        if (is_late)
            check_add_record(line->address + at, line->dirty >> at & CHECK_ALL_BYTES, record);
    }
}

static void write_back(struct check_line *line)
{
    const struct check_access_record *reader =
        check_line_find_other_access(line, line->dirty, CHECK_BIT(READ) | CHECK_BIT(CACHED_READ));
    if (reader &&
        check_clock_covers(reader->epoch->clock, line->write.epoch->key, line->write.epoch->tick) &&
        !check_polls_defer(check_report_unflushed, &line->write, reader,
                           line->address + (unsigned)__builtin_ctzll(line->dirty)))
        check_report_unflushed(&line->write, reader, line->address);
    if (!line->holds_writes)
        report_overwritten(line);
    check_old_values_add(line->address, line->seen, CHECK_LINE, line->dirty);
    check_line_drop_data(line);
    record_write_back(line);
}

/* A poll that missed this line's write is no bug if a clean follows. Here none has, so the poll
 * could succeed only through the eviction, and that is reported. */
void check_line_evict(struct check_line *line)
{
    if (line->address && line->dirty) {
        if (line->missed.epoch)
            check_report_unflushed(&line->write, &line->missed, line->address);
        write_back(line);
    }
    line->address = 0;
}

/* A core that polls one of the dirty words acquires all that this core has done, including all of
 * these write-backs. So they come first, and the releases after. */
void check_lines_clean(struct check_line *lines, size_t count)
{
    for (struct check_line *line = lines; line < lines + count; line++)
        if (line->address && line->dirty)
            write_back(line);
    for (struct check_line *line = lines; line < lines + count; line++) {
        for (size_t at = 0; line->address && at < CHECK_LINE; at += CHECK_WORD)
            if (line->dirty >> at & CHECK_ALL_BYTES)
                check_publish(line->address + at, check_self.thread->actor);
        line->address = 0;
    }
}
