/* finding.h: one report, as text and in the file that AICPU_CHECK_REPORT names. Needs the lock. */
#ifndef AICPU_CHECK_REPORT_FINDING_H
#define AICPU_CHECK_REPORT_FINDING_H

#include "check/shadow/allocation.h"
#include "core/base/symbolize.h"

#define CHECK_TEXT_SIZE 1024

/* One of the accesses that a report shows. */
struct check_side {
    const struct check_access_record *record;
    const char *verb;              /* "reads" */
    char who[CHECK_TEXT_SIZE / 2]; /* "kernel scale" */
    char place[AICPU_PLACE_SIZE];  /* of the access */
    const char *submitted_at;      /* of its launch or call; NULL for the host's own */
};

struct check_finding {
    const char *kind;
    bool is_warning;
    char message[2 * CHECK_TEXT_SIZE];
    char cure[2 * CHECK_TEXT_SIZE];
    size_t side_count;
    struct check_side sides[2];
    const struct check_allocation *allocation; /* may be NULL */
    uintptr_t address;
    bool is_of_line;
    const char *place; /* for a finding that has no side */
};

/* What has to move, or to wait, for the access to be ordered. */
static inline const char *check_side_anchor(const struct check_side *side)
{
    return side->submitted_at ? side->submitted_at : side->place;
}

#define CHECK_PRINT(buffer, ...) ((void)snprintf(buffer, sizeof(buffer), __VA_ARGS__))

/* Returns false if this pair, in either order, has come before. It spares reading debug
 * information. */
bool check_is_new_pair(const char *kind, const struct check_access_record *one,
                       const struct check_access_record *other);

/* The same for what the user would call one bug. */
bool check_is_new_bug(const char *kind, const char *one, const char *other);

/* It lasts until the next call. */
struct check_finding *check_finding_begin(const char *kind, uintptr_t address);
void check_finding_add(struct check_finding *finding, const struct check_access_record *record);
void check_finding_emit(const struct check_finding *finding);

/* In findings_file.c. With NULL, it only writes what it has. */
void check_report_file_add(const struct check_finding *finding, const char *text);

#endif
