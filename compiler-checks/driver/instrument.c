#include "driver/instrument.h"

#include <string.h>

#include "driver/base/messages.h"
#include "frontend/error.h"
#include "frontend/string_list.h"

bool instrument_validate(const struct aicpu_options *options, GError **error)
{
    if (options->checks && options->other_sanitizer)
        return aicpu_refuse(error,
                            "--check cannot go with -fsanitize=%s: each follows every access and "
                            "manages memory in its own way; make two builds",
                            options->other_sanitizer);
    if (options->checks && options->links_statically)
        return aicpu_refuse(error, "--check cannot go with -static: the checker follows calls into "
                                   "the shared C library");
    return true;
}

void instrument_explain_link(const struct aicpu_options *options, const char *linker_log)
{
    if ((options->other_sanitizer || options->links_statically) &&
        (strstr(linker_log, "__tsan_init") || strstr(linker_log, "aicpu_abi_check_")))
        report("note", "objects compiled with --check or --sanitizer cannot be linked with %s%s",
               options->other_sanitizer ? "-fsanitize=" : "-static",
               options->other_sanitizer ? options->other_sanitizer : "");
}

/* clang's ThreadSanitizer pass skips each access whose size is not 1, 2, 4, 8 or 16 bytes, and the
 * copy of a struct that is passed on the stack. Its HWAddressSanitizer pass sees both. So that pass
 * runs too, reduced to calling the checker before each access. The kernel's variant of it needs no
 * runtime library, and -Xclang gets past the rule that allows only one sanitizer. */
static void add_flags_for_odd_accesses(GPtrArray *command)
{
    aicpu_strings_add(command, "-Xclang", "-fsanitize=kernel-hwaddress", "-mllvm",
                      "-hwasan-instrument-with-calls", "-mllvm", "-hwasan-instrument-stack=0",
                      "-mllvm", "-hwasan-instrument-mem-intrinsics=0", "-mllvm",
                      "-hwasan-memory-access-callback-prefix=aicpu_abi_check_");
    /* The second pass skips the arguments of a call that has an exception handler, and the first
     * would give every call one. The checker repairs its call stack at each catch instead. */
    aicpu_strings_add(command, "-mllvm", "-tsan-handle-cxx-exceptions=0");
}

void instrument_add_compile_flags(GPtrArray *command, const struct build *build,
                                  const struct job *job)
{
    if (g_str_has_prefix(job->input->back_end_language, "assembler"))
        return;
    g_autofree char *header =
        g_build_filename(build->installation.headers, "device", "aicpu_check.h", NULL);
    aicpu_strings_add(command, "-fsanitize=thread", "-U__SANITIZE_THREAD__", "-D__AICPU_CHECK__",
                      "-include", header, "-fno-lto", "-fno-plt", "-fno-optimize-sibling-calls");
    /* The C library's functions must stay calls, under their plain names. */
    aicpu_strings_add(command, "-fno-builtin", "-U_FORTIFY_SOURCE");
    /* The user's build is clean under g++, and clang's own complaints must not end it. */
    if (job->back_end->is_substitute)
        aicpu_strings_add(command, "-Wno-error", "-Wno-error=c++11-narrowing",
                          "-Wno-error=register", "-Wno-error=reserved-user-defined-literal");
    /* An access that is merged from two branches has the line of neither. A checked loop runs
     * slower when it is unrolled. */
    if (job->back_end->is_clang)
        aicpu_strings_add(command, "-mllvm", "-sink-common-insts=false", "-mllvm",
                          "-hoist-common-insts=false", "-mllvm", "-enable-tail-merge=false",
                          "-fno-unroll-loops");
    /* Vectors, and structs that are split into scalars, would blur what the source does. */
    if (job->back_end->is_clang)
        aicpu_strings_add(command, "-mllvm", "-tsan-distinguish-volatile", "-mllvm",
                          "-tsan-instrument-read-before-write", "-fno-vectorize",
                          "-fno-slp-vectorize");
    else
        aicpu_strings_add(command, "--param=tsan-distinguish-volatile=1", "-Wno-tsan",
                          "-fno-tree-sra", "-fno-ipa-sra", "-fno-hoist-adjacent-loads");
    if (job->back_end->is_clang)
        add_flags_for_odd_accesses(command);
}

void instrument_add_image_flags(GPtrArray *command, const struct object *object)
{
    aicpu_strings_add(command, "--redefine-sym", "__tsan_func_entry=aicpu_abi_check_enter",
                      "--redefine-sym", "__tsan_func_exit=aicpu_abi_check_leave");
    static const char *const prefixes[] = { ".data", ".bss", ".rodata" };
    GHashTableIter sections;
    g_hash_table_iter_init(&sections, object->sections);
    for (void *name; g_hash_table_iter_next(&sections, &name, NULL);) {
        for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
            if (!g_str_has_prefix(name, prefixes[i]))
                continue;
            aicpu_strings_add(command, "--rename-section");
            g_ptr_array_add(command, g_strdup_printf("%s=aicpu_%s", (char *)name, prefixes[i] + 1));
        }
    }
}
