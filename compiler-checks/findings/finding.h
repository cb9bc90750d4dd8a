/* finding.h: a finding is one error or warning about the user's source. This collects and prints
 * them. */
#ifndef AICPU_FINDINGS_FINDING_H
#define AICPU_FINDINGS_FINDING_H

#include <stdio.h>

#include "findings/catalog.h"
#include "findings/place.h"

struct aicpu_fix {
    struct aicpu_place place;
    size_t length;           /* of the text that it replaces */
    const char *replacement; /* null if there is no safe fix */
};

/* A plain value, whose strings are interned. */
struct aicpu_finding {
    const struct aicpu_rule *rule; /* null for what no rule covers, such as a C++ error */
    bool is_warning;
    struct aicpu_place place;
    const char *message;
    const char *hint;
    struct aicpu_place other_place;
    const char *other_message; /* null if there is no other place */
    struct aicpu_fix fix;
};

GArray *aicpu_findings_new(void);

/* The result is valid until the next addition. `rule` and `place` may be null. */
G_GNUC_PRINTF(4, 5)
struct aicpu_finding *aicpu_findings_add(GArray *findings, const struct aicpu_rule *rule,
                                         const struct aicpu_place *place, const char *format, ...);

/* Sorts by place, and drops duplicates and the findings that a comment disables. */
void aicpu_findings_sort_and_filter(GArray *findings);

size_t aicpu_findings_count_errors(const GArray *findings);

bool aicpu_stream_takes_colour(FILE *stream);

/* A finding without a place is printed after the name of the program. */
void aicpu_findings_print(const GArray *findings, FILE *stream, bool in_colour);

#endif
