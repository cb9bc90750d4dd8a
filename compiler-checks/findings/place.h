/* place.h: a position in the user's source, with all that is needed to show it later. */
#ifndef AICPU_FINDINGS_PLACE_H
#define AICPU_FINDINGS_PLACE_H

#include <glib.h>
#include <stdbool.h>

/* Its strings are interned, so a place can be copied and needs no freeing. A zeroed place is empty:
 * it names no position. */
struct aicpu_place {
    const char *path;
    const char *real_path;
    unsigned line;   /* from 1 */
    unsigned column; /* from 1, in bytes */
    size_t offset;
    const char *text;     /* of the line; null if it is too long to show */
    const char *silenced; /* the rule ids that comments turn off here, each between commas */
};

/* Fills in the rest of a place that has its paths, its line and its offset into `text`. */
void aicpu_place_complete(struct aicpu_place *place, const char *text, size_t size);

bool aicpu_place_silences(const struct aicpu_place *place, const char *rule_id);

/* The column, counted in characters. */
unsigned aicpu_place_character(const struct aicpu_place *place);

/* Interns a string, and frees it. */
const char *aicpu_intern(char *string);

#endif
