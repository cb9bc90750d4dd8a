#include "stubs/source.h"

#include <aicpu/abi.h>
#include <string.h>

#include "ast/cursor.h"
#include "frontend/error.h"

/* Appends the statements that launch the kernel. Reports name the kernel's own line as the place
 * of the launch, because a line of this file would tell the user nothing. */
static void append_launch(GString *text, const struct stub_kernel *kernel, enum stub_kind kind)
{
    g_autofree char *path = g_strescape(kernel->place.path, NULL);
    g_string_append_printf(text, "    using ::%s;\n#line %u \"%s\"\n    %s<<<%s>>>(",
                           kernel->full_name, kernel->place.line, path, kernel->name,
                           kind == STUB_FOR_LIBRARY ? "__blocks, nullptr, __stream" : "1");
    for (guint i = 0; i < kernel->parameters->len; i++) {
        const enum stub_passing passing =
            g_array_index(kernel->parameters, struct stub_parameter, i).passing;
        g_string_append_printf(text, "%s::__aicpu::__argument<%u>(%s, ", i ? ", " : "", i,
                               kernel->name);
        if (kind == STUB_FOR_LIBRARY)
            g_string_append_printf(text, "%s__%u)", passing == STUB_BY_ADDRESS ? "" : "&", i);
        else
            g_string_append(text, "nullptr)");
    }
    g_string_append(text, ");\n");
}

static void append_library_stub(GString *text, const struct stub_kernel *kernel)
{
    g_string_append(text, "\n__AICPU_STUB ");
    stub_append_prototype(text, kernel);
    g_string_append(text, "\n{\n");
    for (guint i = 0; i < kernel->parameters->len; i++)
        if (g_array_index(kernel->parameters, struct stub_parameter, i).passing == STUB_BY_ADDRESS)
            g_string_append_printf(text,
                                   "    if (!__%u)\n"
                                   "        return ::__aicpu::__refuse_null(\"%s\", %u);\n",
                                   i, kernel->name, i + 1);
    append_launch(text, kernel, STUB_FOR_LIBRARY);
    g_string_append(text, "    return 0;\n}\n");
}

static void append_binary_stub(GString *text, const struct stub_kernel *kernel)
{
    g_string_append_printf(text, "\n__AICPU_STUB void " AICPU_ABI_BINARY_ENTRY "%s()\n{\n",
                           kernel->name);
    append_launch(text, kernel, STUB_FOR_BINARY);
    g_string_append(text, "}\n");
}

bool stub_write_source(const char *path, const char *included, const GArray *kernels,
                       unsigned passes, enum stub_kind kind, GError **error)
{
    if (strpbrk(included, "\"\n"))
        return aicpu_refuse(error, "#include cannot name %s, which has a quote or a line break",
                            included);
    g_autoptr(GString) text = g_string_new("/* Written by aicpu-stubs. Do not edit. */\n");
    g_string_append_printf(text,
                           "#include <device/aicpu_stubs.h>\n"
                           "#include \"%s\"\n\n"
                           "#ifndef __AICPU_LINT__\n"
                           "#pragma GCC diagnostic ignored \"-Wmissing-declarations\"\n",
                           included);
    if (kind == STUB_FOR_BINARY)
        g_string_append(text, "__AICPU_STUB __attribute__((__weak__)) void " AICPU_ABI_BINARY_MARK
                              "() {}\n");
    /* A kernel may stand under an #if that not every pass takes. If a pass lacks the types of its
     * parameters too, the error comes before any #line, and so is not put on the user's file. */
    for (guint i = 0; i < kernels->len; i++) {
        const struct stub_kernel *kernel = &g_array_index(kernels, struct stub_kernel, i);
        if (kernel->passes != passes)
            g_string_append_printf(text, "%s\n", kernel->declaration);
    }
    for (guint i = 0; i < kernels->len; i++)
        (kind == STUB_FOR_LIBRARY ? append_library_stub : append_binary_stub)(
            text, &g_array_index(kernels, struct stub_kernel, i));
    g_string_append(text, "#endif\n");
    return g_file_set_contents(path, text->str, (gssize)text->len, error);
}

static void append_make_word(GString *rule, const char *path)
{
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *full =
        g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
    for (const char *at = full; *at; at++) {
        if (strchr(" \t#$", *at))
            g_string_append_c(rule, *at == '$' ? '$' : '\\');
        g_string_append_c(rule, *at);
    }
}

/* The path is resolved, because Make and Ninja would drop a ".." that follows a symbolic link. */
static void append_inclusion(CXFile file, G_GNUC_UNUSED CXSourceLocation *stack,
                             G_GNUC_UNUSED unsigned depth, void *rule)
{
    const char *path = aicpu_clang_string(clang_getFileName(file));
    g_autofree char *real = strstr(path, "/../") ? realpath(path, NULL) : NULL;
    g_string_append(rule, " \\\n ");
    append_make_word(rule, real ? real : path);
}

GString *stub_rule_new(const char *target)
{
    GString *rule = g_string_new(NULL);
    append_make_word(rule, target);
    return g_string_append_c(rule, ':');
}

void stub_rule_add_files(GString *rule, const struct aicpu_parse *parse)
{
    clang_getInclusions(parse->tu, append_inclusion, rule);
}
