/* facts.h: facts are what one file declares, defines, launches and uses, as far as other files are
 * concerned.
 *
 * The host's files and the device's are compiled separately, so some mistakes show only when their
 * facts are compared. aicpu-lint compares the files that it is given. aicpu-cc stores the facts in
 * each object, and compares them when it links.
 */
#ifndef AICPU_FINDINGS_FACTS_H
#define AICPU_FINDINGS_FACTS_H

#include "findings/finding.h"

/* Objects store these numbers: add to them, never change them. */
enum aicpu_fact_kind {
    AICPU_FACT_DECLARED = 0,     /* a kernel or a kernel template, on the host */
    AICPU_FACT_DEFINED = 1,      /* the same, on the device */
    AICPU_FACT_LAUNCHED = 2,     /* an instance of a template, on the host */
    AICPU_FACT_INSTANTIATED = 3, /* the same, on the device */
    AICPU_FACT_USED = 4,         /* a function or variable that device code leaves undefined */
    AICPU_FACT_PASSED = 5,       /* the types that a file hands to a kernel of another file */
    AICPU_FACT_RECEIVED = 6,     /* the types that a kernel takes its parameters for */
};

/* A plain value. Its strings are interned, so equal ones are one pointer. */
struct aicpu_fact {
    enum aicpu_fact_kind kind;
    const char *name;      /* qualified, without template arguments */
    const char *symbol;    /* null for a template, and for an instance that is not known */
    const char *signature; /* linkage and canonical types; for an instance, its template's */
    const char *shown;     /* the same, in the user's words */
    struct aicpu_place place;
    /* Only of the kinds PASSED and RECEIVED, as JSON: the file's table (see layout/layout.h), and
     * for each parameter an array of indices into that. */
    const char *types;
    const char *parameters;
    const void *origin; /* tells the facts of one translation unit from the others; not stored */
};

GArray *aicpu_facts_new(void);

/* An interned string -> a GPtrArray of the facts that were added under it. */
GHashTable *aicpu_fact_lists_new(void);
void aicpu_fact_lists_add(GHashTable *lists, const char *key, const struct aicpu_fact *fact);

/* Writes one JSON object on each line, so that the result is still readable after a linker has
 * concatenated several. A table of types has a line of its own, before the facts that use it. */
GString *aicpu_facts_encode(const GArray *facts);

/* Appends the facts in the text. Lines that are damaged, or of another format, are skipped. */
void aicpu_facts_decode(GArray *facts, const char *text, size_t size, const void *origin);

/* Applies the rules that compare files. */
void aicpu_facts_compare(const GArray *facts, GArray *findings);

/* Applies one of those rules, layout-mismatch. */
void aicpu_facts_compare_layouts(const GArray *facts, GArray *findings);

#endif
