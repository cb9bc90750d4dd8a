#include "ast/lacking.h"

#include "ast/cursor.h"
#include "support/explain.h"

static GString *read_notes(const struct aicpu_parse *parse, CXDiagnostic diagnostic)
{
    GString *text = g_string_new(NULL);
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned i = 0; notes && i < clang_getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
        const struct aicpu_place place =
            aicpu_parse_place(parse, clang_getDiagnosticLocation(note));
        g_string_append_printf(text, "%s:%u: note: %s\n", place.path ? place.path : "", place.line,
                               aicpu_clang_string(clang_getDiagnosticSpelling(note)));
        clang_disposeDiagnostic(note);
    }
    return text;
}

bool aicpu_parse_add_lacking(const struct aicpu_parse *parse, bool only_headers, GArray *errors)
{
    g_autoptr(GHashTable) added = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const unsigned count = clang_getNumDiagnostics(parse->tu);
    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(parse->tu, i);
        const char *message = aicpu_clang_string(clang_getDiagnosticSpelling(diagnostic));
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error &&
            (!only_headers || g_str_has_suffix(message, "file not found"))) {
            const struct aicpu_place place =
                aicpu_parse_place(parse, clang_getDiagnosticLocation(diagnostic));
            g_autoptr(GString) notes = read_notes(parse, diagnostic);
            const struct aicpu_compile_error error = { message, notes->str, place.text,
                                                       parse->unit->views.has_aicore_code };
            char *explanation = aicpu_explain_error(&error);
            if (explanation && g_hash_table_add(added, explanation))
                aicpu_findings_add(errors, NULL, &place, "%s", explanation);
        }
        clang_disposeDiagnostic(diagnostic);
    }
    return g_hash_table_size(added);
}
