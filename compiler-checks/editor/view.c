#include "editor/view.h"

#include <string.h>

#include "ast/cursor.h"
#include "ast/parse.h"
#include "config.h"
#include "frontend/string_list.h"

const struct false_error false_errors[] = {
    /* Every launch; see aicpu_editor.h. */
    { "kern_call_not_global_function", "kernel call to non-global function" },
    /* `template extern`, which declares an instance of a kernel. */
    { "explicit_instantiation_storage_class", "explicit instantiation cannot have a storage" },
    { "explicit_instantiation_undefined_func_template", "explicit instantiation of undefined f" },
    /* [aicore], which becomes an empty list of attributes. */
    { "attributes_not_allowed", "an attribute list cannot appear here" },
    /* A header that includes itself, behind its guard. */
    { "pp_including_mainfile_in_preamble", "main file cannot be included recursively" },
    /* ARM assembly, which clang checks against this machine. */
    { "asm_invalid_input_constraint", "invalid input constraint" },
    { "asm_invalid_output_constraint", "invalid output constraint" },
    { "asm_invalid_input_size", "invalid input size for constraint" },
    { "asm_invalid_output_size", "invalid output size for constraint" },
    { "asm_unknown_register_name", "unknown register name" },
    { "invalid_asm_value_for_constraint", "out of range for constraint" },
    { NULL, NULL },
};

const struct false_error no_matching_function = { "ovl_no_viable_function_in_call",
                                                  "no matching function for call" };

struct error_count {
    unsigned unmatched; /* no_matching_function */
    unsigned total;
};

static bool is_false_error(const char *message)
{
    for (const struct false_error *error = false_errors; error->id; error++)
        if (strstr(message, error->words))
            return true;
    return false;
}

/* Reads the file with the view's flags, and then those in `more`, which ends with null. */
static struct error_count count_errors(const struct view *view, const char *const *more)
{
    g_autoptr(GPtrArray) flags = aicpu_strings_new();
    aicpu_strings_add(flags, "-resource-dir", AICPU_CLANG_RESOURCES, "-fno-spell-checking", "-w");
    aicpu_strings_extend(flags, view->flags);
    aicpu_strings_add_array(flags, more, g_strv_length((char **)more));

    CXIndex index = clang_createIndex(0, 0);
    CXTranslationUnit tu =
        clang_parseTranslationUnit(index, view->input.word, (const char *const *)flags->pdata,
                                   (int)flags->len, NULL, 0, CXTranslationUnit_KeepGoing);
    struct error_count count = { 0 };
    for (unsigned i = 0, n = clang_getNumDiagnostics(tu); i < n; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(tu, i);
        const char *message = aicpu_clang_string(clang_getDiagnosticSpelling(diagnostic));
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error &&
            !is_false_error(message)) {
            count.total++;
            count.unmatched += strstr(message, no_matching_function.words) != NULL;
        }
        clang_disposeDiagnostic(diagnostic);
    }
    clang_disposeTranslationUnit(tu);
    clang_disposeIndex(index);
    return count;
}

/* Whether aicpu-cc writes `replacement` over text that starts with `original`. */
static bool has_edit(const struct aicpu_source *source, const char *original,
                     const char *replacement)
{
    for (guint i = 0; i < source->rewrite->edits->len; i++) {
        const struct aicpu_edit *edit =
            &g_array_index(source->rewrite->edits, struct aicpu_edit, i);
        if (g_str_has_prefix(source->text + edit->offset, original) &&
            g_strstr_len(edit->replacement, (gssize)edit->replacement_length, replacement))
            return true;
    }
    return false;
}

static bool unit_has_edit(const struct aicpu_unit *unit, const char *original,
                          const char *replacement)
{
    for (guint i = 0; i < unit->sources->len; i++)
        if (has_edit(unit->sources->pdata[i], original, replacement))
            return true;
    return false;
}

bool source_launches_overloads(const struct aicpu_source *source)
{
    return has_edit(source, "", "$$(");
}

bool source_has_host_qualifier(const struct aicpu_source *source)
{
    return has_edit(source, "aicore", "$both");
}

/* Keeps the flags if the file then has fewer errors. */
static void try_flags(struct view *view, const char *const *flags, struct error_count *best)
{
    if (!best->total)
        return;
    const struct error_count count = count_errors(view, flags);
    if (count.total >= best->total)
        return;
    *best = count;
    aicpu_strings_add_array(view->flags, flags, g_strv_length((char **)flags));
}

static void try_other_views(struct view *view)
{
    static const char *const nothing[] = { NULL };
    static const char *const only_vector[] = { "-U__DAV_CUBE__", "-U__DAV_C220_CUBE__", NULL };
    static const char *const if_constexpr[] = { "-D__AICPU_EDITOR_IF_CONSTEXPR__", NULL };
    /* Without these two functions, clang gives up on a launch before it looks for the kernel. */
    static const char *const no_launches[] = { "-DcudaConfigureCall=__aicpu_unused",
                                               "-D__cudaPushCallConfiguration=__aicpu_unused_too",
                                               NULL };
    /* [host, aicore] becomes an empty list of attributes. For headers, see overlay.h. */
    static const char *const brackets[] = { "-Dhost=[", "-Daicore=]",
                                            "-Wno-compound-token-split-by-macro", NULL };
    const bool has_host_qualifier = source_has_host_qualifier(view->unit->sources->pdata[0]) &&
                                    !unit_has_edit(view->unit, "aicore", "$core");
    const bool tests_macros = view->unit->views.has_kind_macros;
    const bool tests_kind = unit_has_edit(view->unit, "ASCEND_IS_", "$");
    const bool launches_overloads = unit_has_edit(view->unit, "", "$$(");
    if (!has_host_qualifier && !tests_macros && !tests_kind && !launches_overloads)
        return;

    struct error_count best = count_errors(view, nothing);
    if (has_host_qualifier)
        try_flags(view, brackets, &best);
    if (tests_macros)
        try_flags(view, only_vector, &best);
    if (tests_kind)
        try_flags(view, if_constexpr, &best);
    view->has_unmatched_launch = launches_overloads && best.unmatched &&
                                 count_errors(view, no_launches).unmatched < best.unmatched;
}

static bool asks_for_cube(const struct aicpu_options *options)
{
    return g_ptr_array_find_with_equal_func(options->definitions, "__DAV_CUBE__", g_str_equal,
                                            NULL);
}

/* The usual view is the vector pass with the macros of the cube pass too, so that the editor reads
 * the code of both. */
static void add_core_flags(const struct view *view)
{
    struct aicpu_views views = { .has_aicore_code = true, .may_use_high_level = true };
    const enum aicpu_pass pass = asks_for_cube(view->options) ? AICPU_PASS_CUBE : AICPU_PASS_VECTOR;
    if (pass == AICPU_PASS_VECTOR)
        aicpu_add_pass_flags(view->flags, view->options, &views, AICPU_PASS_CUBE);
    views.asks_for_kind = true;
    aicpu_add_pass_flags(view->flags, view->options, &views, pass);
    /* The AI Core's printf has formats of its own, and clang knows neither aic nor core_ratio. */
    aicpu_strings_add(view->flags, "-Wno-format", "-Wno-unknown-attributes");
    if (unit_has_edit(view->unit, "aicore", "$core"))
        aicpu_strings_add(view->flags, "-Daicore=[]", "-Wno-macro-redefined",
                          "-Wno-compound-token-split-by-macro");
}

void view_add_dialect_flags(GPtrArray *flags)
{
    aicpu_strings_add(flags, "-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib",
                      "-Wno-unknown-cuda-version", "-D__AICPU_EDITOR__");
}

void view_choose(struct view *view, const struct aicpu_installation *installation)
{
    view->flags = aicpu_strings_new();
    view->unit = aicpu_unit_load(view->options, &view->input, &view->error);
    if (!view->unit)
        return;
    const bool is_dialect = aicpu_language_is_dialect(view->input.language);
    if (is_dialect && view->unit->views.has_aicore_code)
        add_core_flags(view);
    aicpu_add_clang_flags(view->flags, installation, view->options, &view->input);
    if (!is_dialect)
        return;
    view_add_dialect_flags(view->flags);
    try_other_views(view);
}

void view_clear(struct view *view)
{
    g_clear_pointer(&view->unit, aicpu_unit_free);
    g_clear_pointer(&view->flags, g_ptr_array_unref);
    g_clear_error(&view->error);
}
