#include "ast/errors.h"

#include <string.h>

#include "ast/cursor.h"
#include "ast/lacking.h"
#include "config.h"

#define MAX_ERRORS 20
#define MAX_EXCERPT 200

/* The rewriter knows better than clang what is wrong with a launch that it could not lower. */
static const char *explain_launch(const struct aicpu_parse *parse, struct aicpu_place *place)
{
    const struct aicpu_source *source = g_hash_table_lookup(parse->sources, place->real_path);
    for (guint i = 0; source && i < MIN(source->rewrite->diagnostics->len, MAX_ERRORS); i++) {
        const struct aicpu_diagnostic *fault =
            &g_array_index(source->rewrite->diagnostics, struct aicpu_diagnostic, i);
        if (aicpu_position_of(source->text, source->size, fault->offset).line == place->line) {
            place->offset = fault->offset;
            aicpu_place_complete(place, source->text, source->size);
            return fault->message;
        }
    }
    return NULL;
}

/* libclang checks the constraints and the clobbers of inline assembly against this machine. In
 * device code they may be those of AArch64, which the driver translates. */
static bool is_about_device_assembly(const struct aicpu_parse *parse, CXDiagnostic diagnostic)
{
    const struct aicpu_input input = { .language = parse->language };
    return !AICPU_HOST_IS_ARM && aicpu_input_is_device_code(parse->options, &input) &&
           g_str_equal(aicpu_clang_string(clang_getDiagnosticCategoryText(diagnostic)),
                       "Inline Assembly Issue");
}

/* The marker that replaces a launch cannot take an overloaded name or a braced list. Those errors
 * are ours, and not the user's. */
static bool is_users_error(const struct aicpu_parse *parse, CXDiagnostic diagnostic)
{
    return clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error &&
           !strstr(aicpu_clang_string(clang_getDiagnosticSpelling(diagnostic)),
                   AICPU_LAUNCH_MARKER) &&
           !is_about_device_assembly(parse, diagnostic);
}

bool aicpu_parse_add_errors(const struct aicpu_parse *parse, GHashTable *ignored_lines,
                            GArray *errors)
{
    g_autoptr(GArray) missing = aicpu_findings_new();
    g_autoptr(GArray) others = aicpu_findings_new();
    const unsigned count = clang_getNumDiagnostics(parse->tu);
    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(parse->tu, i);
        const char *message = aicpu_clang_string(clang_getDiagnosticSpelling(diagnostic));
        const bool is_missing = g_str_has_suffix(message, "file not found");
        if (is_users_error(parse, diagnostic) && (is_missing || others->len < MAX_ERRORS)) {
            struct aicpu_place place =
                aicpu_parse_place(parse, clang_getDiagnosticLocation(diagnostic));
            const char *better = explain_launch(parse, &place);
            if (is_missing || !g_hash_table_contains(ignored_lines, aicpu_place_key(&place)))
                aicpu_findings_add(is_missing ? missing : others, NULL, &place, "%s",
                                   better ? better : message);
        }
        clang_disposeDiagnostic(diagnostic);
    }
    const GArray *chosen = missing->len ? missing : others;
    if (!chosen->len || !aicpu_parse_add_lacking(parse, missing->len, errors))
        g_array_append_vals(errors, chosen->data, chosen->len);
    return missing->len;
}

/* The excerpt starts at the message's column, so the caret is always at its start. */
static void append_message(GString *log, const struct aicpu_parse *parse, CXDiagnostic diagnostic,
                           const char *severity)
{
    CXFile file;
    unsigned line;
    unsigned offset;
    clang_getFileLocation(clang_getDiagnosticLocation(diagnostic), &file, &line, NULL, &offset);
    g_string_append_printf(log, "%s:%u: %s: %s\n",
                           file ? aicpu_clang_string(clang_getFileName(file)) : "<command line>",
                           line, severity,
                           aicpu_clang_string(clang_getDiagnosticSpelling(diagnostic)));
    size_t size = 0;
    const char *text = file ? clang_getFileContents(parse->tu, file, &size) : NULL;
    if (!text || offset >= size)
        return;
    g_autofree char *excerpt = g_strndup(text + offset, MIN(size - offset, MAX_EXCERPT));
    g_string_append_printf(log, " %.*s\n ^\n", (int)strcspn(excerpt, "\r\n"), excerpt);
}

static void append_error(GString *log, const struct aicpu_parse *parse, CXDiagnostic error)
{
    append_message(log, parse, error, "error");
    CXDiagnosticSet notes = clang_getChildDiagnostics(error);
    for (unsigned i = 0; notes && i < clang_getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
        append_message(log, parse, note, "note");
        clang_disposeDiagnostic(note);
    }
}

char *aicpu_parse_log(const struct aicpu_parse *parse)
{
    GString *log = g_string_new(NULL);
    const unsigned count = clang_getNumDiagnostics(parse->tu);
    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(parse->tu, i);
        if (is_users_error(parse, diagnostic))
            append_error(log, parse, diagnostic);
        clang_disposeDiagnostic(diagnostic);
    }
    return g_string_free(log, false);
}
