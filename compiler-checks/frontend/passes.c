#include "frontend/passes.h"

#include <string.h>

#include "frontend/string_list.h"
#include "support/names.h"

static bool mentions(const char *text, size_t size, const char *word)
{
    return memmem(text, size, word, strlen(word)) != NULL;
}

/* A name in a comment counts too, which only costs a compile. */
void aicpu_views_scan(struct aicpu_views *views, const char *text, size_t size)
{
    views->has_kind_macros |= mentions(text, size, "__DAV_");
    views->asks_for_device |= views->has_kind_macros || mentions(text, size, "__NPU_ARCH__") ||
                              mentions(text, size, "__CCE_AICORE__");
    views->asks_for_kind |= views->has_kind_macros || mentions(text, size, "g_coreType") ||
                            mentions(text, size, "ASCEND_IS_");
}

bool aicpu_names_high_level_call(const char *text, size_t size)
{
    for (size_t start = 0, end = 0; start < size; start = ++end) {
        while (end < size && (g_ascii_isalnum(text[end]) || text[end] == '_'))
            end++;
        if (!g_ascii_isupper(text[start]))
            continue;
        g_autofree char *word = g_strndup(text + start, end - start);
        const struct aicpu_vendor_name *name = aicpu_vendor_name_find(word);
        if (name && g_str_has_prefix(name->area, "High-level calls"))
            return true;
    }
    return false;
}

bool aicpu_line_depends_on_pass(const char *text, unsigned line)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GRegex) directive =
        g_regex_new("^\\s*#\\s*(if|elif|endif|error)", G_REGEX_RAW, 0, NULL);
    unsigned depth = 0;
    unsigned dependent = 0; /* the depth of the outermost such #if, or 0 */
    bool tests_arch = false;
    for (unsigned i = 0; i < line && lines[i]; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(directive, lines[i], 0, &match))
            continue;
        g_autofree char *name = g_match_info_fetch(match, 1);
        struct aicpu_views views = { 0 };
        aicpu_views_scan(&views, lines[i], strlen(lines[i]));
        depth += g_str_equal(name, "if");
        if (g_str_equal(name, "error")) {
            if (i + 1 == line && tests_arch)
                return false;
        } else if (g_str_equal(name, "endif")) {
            if (depth && dependent == depth--)
                dependent = 0;
        } else if (!dependent && views.asks_for_device) {
            dependent = depth;
            tests_arch = strstr(lines[i], "__NPU_ARCH__") != NULL;
        }
    }
    return dependent != 0;
}

enum aicpu_pass aicpu_pass_for(const struct aicpu_views *views, enum aicpu_pass pass)
{
    if (!views->has_aicore_code)
        return AICPU_PASS_HOST;
    const bool is_distinct =
        pass == AICPU_PASS_HOST ? views->asks_for_device : views->asks_for_kind;
    return is_distinct ? pass : AICPU_PASS_VECTOR;
}

static void add_device_macros(GPtrArray *words, unsigned arch, enum aicpu_pass pass)
{
    const unsigned generation = arch == 3510 ? 310 : arch / 10;
    g_ptr_array_add(words, g_strdup_printf("-D__NPU_ARCH__=%u", arch));
    g_ptr_array_add(words, g_strdup_printf("-D__CCE_AICORE__=%u", generation));
    /* On the other architectures, one core has both units. */
    if (arch == 2201 || arch == 3510)
        aicpu_strings_add(words, pass == AICPU_PASS_CUBE ? "-D__DAV_CUBE__" : "-D__DAV_VEC__");
    if (arch == 2201)
        aicpu_strings_add(words,
                          pass == AICPU_PASS_CUBE ? "-D__DAV_C220_CUBE__" : "-D__DAV_C220_VEC__");
}

void aicpu_add_pass_flags(GPtrArray *words, const struct aicpu_options *options,
                          const struct aicpu_views *views, enum aicpu_pass pass)
{
    if (!views->has_aicore_code)
        return;
    aicpu_strings_add(words, "-D__AICPU_HAS_CORES__");
    if (aicpu_views_skip_high_level(views))
        aicpu_strings_add(words, "-D__AICPU_WITHOUT_HIGH_LEVEL__");
    if (pass != AICPU_PASS_HOST)
        add_device_macros(words, options->npu_arch, pass);
    else
        aicpu_strings_add(words, "-D__AICPU_HOST_PASS__");
    /* The host's pass must give g_coreType some value too. */
    if (views->asks_for_kind)
        g_ptr_array_add(words, g_strdup_printf("-D__AICPU_CORE_TYPE__=%d",
                                               pass == AICPU_PASS_HOST ? AICPU_PASS_VECTOR : pass));
}
