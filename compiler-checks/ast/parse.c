#include "ast/parse.h"

#include <stdlib.h>
#include <string.h>

#include "ast/cursor.h"
#include "ast/errors.h"
#include "config.h"
#include "frontend/error.h"
#include "frontend/flags.h"
#include "frontend/name_clash.h"
#include "frontend/own_headers.h"
#include "frontend/string_list.h"

struct file {
    const char *path;
    const char *real_path;
    const char *text;
    size_t size;
    const struct aicpu_rewrite *rewrite; /* null outside the unit */
};

/* Whether the flag can change what the source means. libclang gets only those, because it may not
 * know the others. */
static bool changes_meaning(const char *flag)
{
    static const char *const prefixes[] = {
        "-D",
        "-U",
        "-O",
        "-imacros",
        "-isysroot",
        "--sysroot",
        "-nostdinc",
        "-stdlib=",
        "-pthread",
        "-march=",
        "-mavx",
        "-msse",
        "-mfma",
        "-mf16c",
        "-fno-exceptions",
        "-fno-rtti",
        "-fms-extensions",
        "-fsigned-char",
        "-funsigned-char",
        "-fchar8_t",
        "-fno-char8_t",
        "-fshort-enums",
        "-fno-short-enums",
        "-fshort-wchar",
        "-fno-short-wchar",
        "-fpack-struct",
        "-fno-pack-struct",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(flag, prefixes[i]))
            return true;
    return false;
}

static void add_meaningful(GPtrArray *words, const GPtrArray *flags)
{
    for (guint i = 0; i < flags->len;) {
        const char *const *flag = (const char *const *)&flags->pdata[i];
        const guint count = aicpu_flag_takes_next_word(*flag) ? 2 : 1;
        if (changes_meaning(*flag))
            aicpu_strings_add_array(words, flag, count);
        i += count;
    }
}

void aicpu_add_clang_flags(GPtrArray *words, const struct aicpu_installation *installation,
                           const struct aicpu_options *options, const struct aicpu_input *input)
{
    aicpu_strings_add(words, "-ferror-limit=0", "-Wno-c++11-narrowing", "-Wno-register",
                      "-Wno-reserved-user-defined-literal");
    aicpu_add_language_flags(words, installation, options, input);
    if (aicpu_input_is_device_code(options, input))
        aicpu_strings_add(words, "-Xclang", "-fnative-half-arguments-and-returns");
    add_meaningful(words, options->common_flags);
    add_meaningful(words, options->compile_flags);
    aicpu_add_search_flags(words, options);
    aicpu_add_fallback_folders(words, installation);
    /* For the few headers that only GCC has, such as quadmath.h. */
    aicpu_strings_add(words, "-idirafter", AICPU_GCC_HEADERS);
}

static const char *real_path_of(const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    return g_intern_string(real ? real : path);
}

static void clear_unsaved(void *file)
{
    g_free((void *)((struct CXUnsavedFile *)file)->Contents);
}

static void add_unsaved_headers(GArray *unsaved, GHashTable *headers)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, headers);
    for (void *path, *text; g_hash_table_iter_next(&each, &path, &text);) {
        const struct CXUnsavedFile file = { path, g_strdup(text), strlen(text) };
        g_array_append_val(unsaved, file);
    }
}

static bool has_errors(CXTranslationUnit tu)
{
    bool found = false;
    for (unsigned i = clang_getNumDiagnostics(tu); i-- && !found;) {
        CXDiagnostic diagnostic = clang_getDiagnostic(tu, i);
        found = clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error;
        clang_disposeDiagnostic(diagnostic);
    }
    return found;
}

/* `headers` has other texts for aicpu's headers, or is null. */
static enum CXErrorCode run_clang(struct aicpu_parse *parse, const char *path,
                                  const GPtrArray *arguments, GHashTable *headers)
{
    g_autoptr(GArray) rewritten = g_array_new(false, false, sizeof(struct CXUnsavedFile));
    g_array_set_clear_func(rewritten, clear_unsaved);
    for (guint i = 0; i < parse->unit->sources->len; i++) {
        struct aicpu_source *source = parse->unit->sources->pdata[i];
        g_hash_table_insert(parse->sources, (void *)real_path_of(source->path), source);
        if (!source->rewrite->edits->len)
            continue;
        GString *text = aicpu_rewrite_apply(source->rewrite, source->text, source->size);
        struct CXUnsavedFile file = { .Filename = source->path, .Length = text->len };
        file.Contents = g_string_free(text, false);
        g_array_append_val(rewritten, file);
    }
    if (headers)
        add_unsaved_headers(rewritten, headers);

    /* With its first option, the index lists the instances of templates among the declarations. */
    parse->index = clang_createIndex(1, 0);
    return clang_parseTranslationUnit2(parse->index, path, (const char *const *)arguments->pdata,
                                       (int)arguments->len, (void *)rewritten->data, rewritten->len,
                                       CXTranslationUnit_KeepGoing, &parse->tu);
}

/* With `needs_high_level`, no part of kernel_operator.h is left out. */
static struct aicpu_parse *parse_once(const struct aicpu_installation *installation,
                                      const struct aicpu_options *options,
                                      const struct aicpu_input *input, enum aicpu_pass pass,
                                      const struct aicpu_clash *clash, bool needs_high_level,
                                      GError **error)
{
    /* A file that is neither a device file nor a host file, such as a header, is read as a host
     * file. */
    const bool is_device = aicpu_input_is_device_code(options, input);
    const struct aicpu_input dialect =
        aicpu_input_classify(input->word, is_device ? "aicpu" : "asc");
    struct aicpu_unit *unit = aicpu_unit_load(options, &dialect, error);
    if (!unit)
        return NULL;
    unit->views.may_use_high_level |= needs_high_level;

    struct aicpu_parse *parse = g_new(struct aicpu_parse, 1);
    *parse = (struct aicpu_parse){ .options = options,
                                   .language = input->language,
                                   .unit = unit,
                                   .sources = g_hash_table_new(NULL, NULL),
                                   .files = g_hash_table_new_full(NULL, NULL, NULL, g_free) };
    g_autoptr(GPtrArray) arguments = aicpu_strings_new();
    aicpu_strings_add(arguments, "-resource-dir", AICPU_CLANG_RESOURCES, "-D__AICPU_LINT__",
                      "-fno-spell-checking", "-w");
    aicpu_add_clang_flags(arguments, installation, options, &dialect);
    aicpu_add_pass_flags(arguments, options, &unit->views, aicpu_pass_for(&unit->views, pass));
    aicpu_clash_add_flags(arguments, clash);
    g_autoptr(GHashTable) headers =
        clash->names ? aicpu_own_headers_without(installation, clash->names) : NULL;
    const enum CXErrorCode code = run_clang(parse, input->word, arguments, headers);
    if (code == CXError_Success)
        return parse;
    (void)aicpu_refuse(error, "%s: %s", input->word,
                       code == CXError_Crashed
                           ? "libclang crashed on it"
                           : "libclang refuses its flags, such as -std or -march");
    aicpu_parse_free(parse);
    return NULL;
}

/* As aicpu-cc does, this reads the file again if it needs the high-level calls after all, or if its
 * own names clash with aicpu's. */
struct aicpu_parse *aicpu_parse_file(const struct aicpu_installation *installation,
                                     const struct aicpu_options *options,
                                     const struct aicpu_input *input, enum aicpu_pass pass,
                                     GError **error)
{
    struct aicpu_clash clash = { 0 };
    struct aicpu_parse *chosen =
        parse_once(installation, options, input, pass, &clash, false, error);
    if (chosen && aicpu_views_skip_high_level(&chosen->unit->views) && has_errors(chosen->tu)) {
        aicpu_parse_free(chosen);
        chosen = parse_once(installation, options, input, pass, &clash, true, error);
    }
    g_autofree char *log = chosen ? aicpu_parse_log(chosen) : NULL;
    while (log && *log && aicpu_clash_find(&clash, log, installation, options, chosen->unit)) {
        struct aicpu_parse *again =
            parse_once(installation, options, input, pass, &clash, true, NULL);
        if (!again)
            break;
        g_free(log);
        log = aicpu_parse_log(again);
        aicpu_parse_free(*log ? again : chosen);
        if (!*log)
            chosen = again;
    }
    g_clear_pointer(&clash.names, g_ptr_array_unref);
    return chosen;
}

void aicpu_parse_free(struct aicpu_parse *parse)
{
    clang_disposeTranslationUnit(parse->tu);
    clang_disposeIndex(parse->index);
    aicpu_unit_free(parse->unit);
    g_hash_table_unref(parse->sources);
    g_hash_table_unref(parse->files);
    g_free(parse);
}

GThreadPool *aicpu_parse_pool(GFunc work, void *data)
{
    /* The first index registers LLVM's targets, which is not safe on two threads at once. */
    clang_disposeIndex(clang_createIndex(0, 0));
    return g_thread_pool_new(work, data, (int)g_get_num_processors(), false, NULL);
}

static const struct file *file_of(const struct aicpu_parse *parse, CXFile handle)
{
    struct file *file = g_hash_table_lookup(parse->files, handle);
    if (file || !handle)
        return file;
    file = g_new0(struct file, 1);
    g_hash_table_insert(parse->files, handle, file);
    file->path = aicpu_clang_string(clang_getFileName(handle));
    file->real_path = real_path_of(file->path);
    const struct aicpu_source *source = g_hash_table_lookup(parse->sources, file->real_path);
    if (source)
        *file = (struct file){ g_intern_string(source->path), file->real_path, source->text,
                               source->size, source->rewrite };
    return file;
}

const char *aicpu_parse_text(const struct aicpu_parse *parse, CXSourceLocation location,
                             size_t *offset)
{
    CXFile handle;
    unsigned parsed;
    clang_getFileLocation(location, &handle, NULL, NULL, &parsed);
    const struct file *file = file_of(parse, handle);
    if (!file || !file->rewrite)
        return NULL;
    *offset = aicpu_rewrite_original_offset(file->rewrite, parsed);
    return file->text;
}

struct aicpu_place aicpu_parse_place(const struct aicpu_parse *parse, CXSourceLocation location)
{
    CXFile handle;
    struct aicpu_place place = { 0 };
    clang_getFileLocation(location, &handle, &place.line, &place.column, NULL);
    const struct file *file = file_of(parse, handle);
    if (!file)
        return (struct aicpu_place){ 0 };
    place.path = file->path;
    place.real_path = file->real_path;
    if (aicpu_parse_text(parse, location, &place.offset))
        aicpu_place_complete(&place, file->text, file->size);
    return place;
}

bool aicpu_parse_is_users(const struct aicpu_parse *parse, CXSourceLocation location)
{
    size_t offset;
    return !clang_Location_isInSystemHeader(location) || aicpu_parse_text(parse, location, &offset);
}

const char *aicpu_place_key(const struct aicpu_place *place)
{
    return aicpu_intern(g_strdup_printf("%p:%u", (void *)place->real_path, place->line));
}
