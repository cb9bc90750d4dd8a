/* options.h: aicpu-lint's command line. */
#ifndef AICPU_LINT_OPTIONS_H
#define AICPU_LINT_OPTIONS_H

#include "findings/catalog.h"
#include "reuse/reuse.h"

enum format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_SARIF
};

struct lint_options {
    char **paths; /* ends with null */
    char *database;
    GPtrArray *flags;
    enum format format;
    bool in_colour;
    bool is_disabled[AICPU_RULE_COUNT];
    gboolean fixes;
    gboolean warnings_are_errors;
    gboolean lists_rules;
    gboolean shows_version;
    gboolean analyses_reuse;
    gboolean configures_editor;
    gboolean is_verbose;
    struct aicpu_reuse_model model;
    const char *reuse_option; /* that was given, and means nothing without --reuse */
    const struct aicpu_rule *explained;
    char *facts_file; /* set by the driver, which leaves C++ errors to its back end */
};

/* Prints the help and exits, if asked to. */
bool lint_options_parse(struct lint_options *options, char **argv, GError **error);
void lint_options_clear(struct lint_options *options);

#endif
