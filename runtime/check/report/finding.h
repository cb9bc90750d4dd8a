/* finding.h: a finding is one report. It is printed as text, and added to the file that
 * AICPU_CHECK_REPORT names. Everything here needs the lock. */
#ifndef AICPU_CHECK_REPORT_FINDING_H
#define AICPU_CHECK_REPORT_FINDING_H

#include "check/shadow/allocation.h"
#include "core/base/symbolize.h"

#define CHECK_TEXT_SIZE 1024

/* A side is one of the accesses that a report shows. */
struct check_side {
    const struct check_access_record *record;
    const char *verb;              /* "reads" */
    char who[CHECK_TEXT_SIZE / 2]; /* "kernel scale" */
    char place[AICPU_PLACE_SIZE];  /* the file and line of the access */
    /* The place of its launch or call; NULL for a host thread's own access. */
    const char *submitted_at;
};

/* The operator's tensor that a finding is about. */
struct check_tensor_place {
    char title[CHECK_TEXT_SIZE / 4]; /* as `input 0 "x"`; empty if there is no such tensor */
    size_t size;
    intptr_t offset;
};

struct check_finding {
    const char *kind;
    bool is_warning;
    char message[2 * CHECK_TEXT_SIZE];
    char cure[2 * CHECK_TEXT_SIZE];
    size_t side_count;
    struct check_side sides[2];
    const struct check_allocation *allocation; /* may be NULL */
    struct check_tensor_place tensor;
    const char *buffer; /* the name of an AI Core's local buffer, or NULL */
    uint32_t buffer_offset;
    uintptr_t address;
    bool is_of_line;   /* the address is that of a cache line */
    const char *place; /* for a finding that has no side */
};

/* The place that the user must change to order the access: that of its launch or call if it has
 * one, and otherwise that of the access itself. */
static inline const char *check_side_anchor(const struct check_side *side)
{
    return side->submitted_at ? side->submitted_at : side->place;
}

#define CHECK_PRINT(buffer, ...) ((void)snprintf(buffer, sizeof(buffer), __VA_ARGS__))

/* Returns true only the first time for this kind and pair of accesses, in either order, since the
 * host last took the reports. This cheap test comes first, so that a bug in a loop does not read
 * debug information again and again. */
bool check_is_new_pair(const char *kind, const struct check_access_record *one,
                       const struct check_access_record *other);

/* The same for a pair of places in the source, which is what a user would count as one bug. */
bool check_is_new_bug(const char *kind, const char *one, const char *other);

/* The same for the anchors of the two sides of a race. */
bool check_is_new_race(const struct check_side sides[2]);

/* The same for the address of a kernel. */
bool check_is_new_kernel(uintptr_t kernel);

/* Starts a finding about the memory at this address. It is valid until the next call. */
struct check_finding *check_finding_begin(const char *kind, uintptr_t address);

/* Names the tensor that the address is in or next to. For one that it is in, check_finding_begin()
 * has done that. */
void check_finding_set_tensor(struct check_finding *finding, const struct aicpu_tensor_run *tensor);

/* Adds a side. The finding keeps the pointer. */
void check_finding_add(struct check_finding *finding, const struct check_access_record *record);

/* Prints and saves it. Unless it is a warning, the process will exit with a failure. */
void check_finding_emit(const struct check_finding *finding);

/* Adds the finding to the report file, if there is one. With NULL, only creates the file. */
void check_report_file_add(const struct check_finding *finding, const char *text);

#endif
