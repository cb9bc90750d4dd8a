#include "frontend/installation.h"

#include <string.h>

#include "frontend/error.h"
#include "frontend/string_list.h"

#define LANGUAGE_HEADER "device/aicpu_language.h"
#define CATCH_HEADER "device/aicpu_catch.h"
#define ARM_HEADER "device/aicpu_arm.h"

/* Returns the path that is to `bin` as `configured` is to the configured bindir. */
static char *relocate(const char *bin, const char *configured)
{
    g_autofree char *from_path = g_canonicalize_filename(AICPU_BINDIR, "/");
    g_autofree char *to_path = g_canonicalize_filename(configured, "/");
    g_auto(GStrv) from = g_strsplit(from_path, "/", -1);
    g_auto(GStrv) to = g_strsplit(to_path, "/", -1);
    size_t shared = 0;
    while (from[shared] && to[shared] && g_str_equal(from[shared], to[shared]))
        shared++;

    g_autoptr(GString) way = g_string_new(".");
    for (size_t i = shared; from[i]; i++)
        g_string_append(way, "/..");
    for (size_t i = shared; to[i]; i++)
        g_string_append_printf(way, "/%s", to[i]);
    return g_canonicalize_filename(way->str, bin);
}

bool aicpu_installation_find(struct aicpu_installation *installation, GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    if (!program)
        return false;
    const char *bin = installation->programs = g_path_get_dirname(program);
    installation->headers = relocate(bin, AICPU_INCLUDEDIR);
    installation->libraries = relocate(bin, AICPU_LIBDIR);

    g_autofree char *header = g_build_filename(installation->headers, LANGUAGE_HEADER, NULL);
    return g_file_test(header, G_FILE_TEST_EXISTS) ||
           aicpu_refuse(error, "%s is missing; run the copy of %s that `make install` makes",
                        header, program);
}

void aicpu_installation_clear(struct aicpu_installation *installation)
{
    g_free(installation->programs);
    g_free(installation->headers);
    g_free(installation->libraries);
}

bool aicpu_add_system_compiler(GPtrArray *words, GError **error)
{
    const guint before = words->len;
    const char *setting = g_getenv("AICPU_CXX");
    if (setting && g_file_test(setting, G_FILE_TEST_IS_REGULAR))
        aicpu_strings_add(words, setting);
    else if (setting && !aicpu_strings_split(words, setting, "AICPU_CXX", error))
        return false;
    if (words->len == before)
        aicpu_strings_add(words, "c++");
    return true;
}

/* The AI CPU is an AArch64 core, whose plain char is unsigned. */
void aicpu_add_device_flags(GPtrArray *words, const struct aicpu_installation *installation,
                            const struct aicpu_input *input)
{
    g_autofree char *header = g_build_filename(installation->headers, ARM_HEADER, NULL);
    aicpu_strings_add(words, "-D__AICPU_DEVICE_FILE__", "-funsigned-char", "-include", header);
    g_autofree char *intrinsics = g_build_filename(installation->headers, "device", "arm", NULL);
    if (!AICPU_HOST_IS_ARM)
        aicpu_strings_add(words, "-isystem", intrinsics);
    g_autofree char *catcher = g_build_filename(installation->headers, CATCH_HEADER, NULL);
    if (!aicpu_language_is_dialect(input->language))
        aicpu_strings_add(words, "-include", catcher);
}

void aicpu_add_language_flags(GPtrArray *words, const struct aicpu_installation *installation,
                              const struct aicpu_options *options, const struct aicpu_input *input)
{
    aicpu_strings_add(words, "-x", input->back_end_language);
    if (input->language != AICPU_LANGUAGE_OTHER)
        g_ptr_array_add(words, g_strconcat("-std=", options->cxx_standard, NULL));
    else if (options->c_standard)
        g_ptr_array_add(words, g_strconcat("-std=", options->c_standard, NULL));

    g_autofree char *device = g_build_filename(installation->headers, "device", NULL);
    aicpu_strings_add(words, "-isystem", installation->headers, "-isystem", device);
    if (aicpu_input_is_device_code(options, input) && aicpu_input_is_c_or_cxx(input))
        aicpu_add_device_flags(words, installation, input);
    if (!aicpu_language_is_dialect(input->language))
        return;

    g_autofree char *header = g_build_filename(installation->headers, LANGUAGE_HEADER, NULL);
    aicpu_strings_add(words, "-include", header);
    if (input->language == AICPU_LANGUAGE_HOST) {
        g_ptr_array_add(words, g_strdup_printf("-D__AICPU_ARCH__=%u", options->npu_arch));
        aicpu_strings_add(words, "-D__CCE__");
    }
    if (options->skips_cache_flush)
        aicpu_strings_add(words, "-D__AICPU_NO_DCACHE_FLUSH__");
    if (options->lacks_auto_sync)
        aicpu_strings_add(words, "-D__AICPU_NO_AUTO_SYNC__");
    if (options->launches_by_value)
        aicpu_strings_add(words, "-D__AICPU_LAUNCH_BY_VALUE__");
}

void aicpu_add_fallback_folders(GPtrArray *words, const struct aicpu_installation *installation)
{
    g_autofree char *operators = g_build_filename(installation->headers, "operator", NULL);
    g_autofree char *wrappers = g_build_filename(installation->headers, "aclnn", NULL);
    aicpu_strings_add(words, "-idirafter", operators, "-idirafter", wrappers);
}

void aicpu_add_search_flags(GPtrArray *words, const struct aicpu_options *options)
{
    for (guint i = 0; i < options->folders->len; i++) {
        const struct aicpu_folder *folder =
            &g_array_index(options->folders, struct aicpu_folder, i);
        aicpu_strings_add(words, folder->flag, folder->path);
    }
    for (guint i = 0; i < options->forced_includes->len; i++)
        aicpu_strings_add(words, "-include", options->forced_includes->pdata[i]);
}
