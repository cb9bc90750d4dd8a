#include "driver/cores/merge.h"

#include "config.h"
#include "driver/base/files.h"
#include "driver/base/messages.h"
#include "driver/cores/constructors.h"
#include "driver/cores/dispatch.h"
#include "driver/cores/kernels.h"
#include "driver/cores/symbols.h"
#include "frontend/error.h"
#include "frontend/string_list.h"

static void store_summaries(const struct pass_objects *passes, bool asks_for_kind)
{
    GHashTable *on_vector = passes->kernels[AICPU_PASS_VECTOR];
    GHashTable *on_cube = asks_for_kind ? passes->kernels[AICPU_PASS_CUBE] : on_vector;
    for (enum aicpu_pass pass = AICPU_PASS_CUBE; pass <= AICPU_PASS_VECTOR; pass++) {
        if (!passes->objects[pass])
            continue;
        GHashTableIter kernels;
        g_hash_table_iter_init(&kernels, passes->kernels[pass]);
        for (void *name, *kernel; g_hash_table_iter_next(&kernels, &name, &kernel);)
            kernel_store_summary(passes->objects[pass], kernel,
                                 kernel_summarise(g_hash_table_lookup(on_cube, name),
                                                  g_hash_table_lookup(on_vector, name),
                                                  asks_for_kind));
    }
}

/* Adds a step that links objects into a larger one, and returns its command. */
static GPtrArray *add_partial_link(struct build *build, struct job *job, const char *output)
{
    GPtrArray *command = aicpu_strings_new();
    aicpu_strings_extend(command, build->back_ends.system.command);
    aicpu_strings_add(command, "-r", "-nostdlib", "-Wl,--build-id=none", "-o", output);
    g_ptr_array_add(job->merge_steps, command);
    return command;
}

/* Writes a temporary file, and adds its path to the command. */
static bool add_input(GPtrArray *command, struct build *build, const char *name,
                      const GString *contents, GError **error)
{
    char *path = workspace_path(&build->workspace, name);
    g_ptr_array_add(command, path);
    return file_write(path, contents, error);
}

/* The first link drops the host code that the device passes have compiled too. */
static bool plan_links(struct build *build, struct job *job, const struct pass_objects *passes,
                       const char *merged, GError **error)
{
    g_autofree char *device = workspace_path(&build->workspace, "device.o");
    GPtrArray *command = add_partial_link(build, job, device);
    aicpu_strings_add(command, "-Wl,--gc-sections", "-u", DISPATCHER);
    for (guint i = 0; i < passes->exports->len; i++)
        aicpu_strings_add(command, "-u", passes->exports->pdata[i]);
    if (!add_input(command, build, "stubs.s", passes->stubs, error))
        return false;
    for (enum aicpu_pass pass = AICPU_PASS_CUBE; pass <= AICPU_PASS_VECTOR; pass++)
        if (passes->objects[pass] &&
            !add_input(command, build, "pass.o", relocatable_finish(passes->objects[pass]), error))
            return false;

    command = add_partial_link(build, job, merged);
    if (!add_input(command, build, "host.o", relocatable_finish(passes->objects[AICPU_PASS_HOST]),
                   error))
        return false;
    aicpu_strings_add(command, device);

    command = aicpu_strings_new();
    g_ptr_array_add(job->merge_steps, command);
    aicpu_strings_add(command, AICPU_OBJCOPY, "-R", ".llvm_addrsig", "--wildcard");
    for (const char *const *pattern = (const char *[]){ PRIVATE_SYMBOL_PATTERNS, NULL }; *pattern;
         pattern++)
        aicpu_strings_add(command, "-L", *pattern);
    aicpu_strings_add(command, merged);
    return true;
}

static bool read_pass(struct pass_objects *passes, const struct job *job, enum aicpu_pass pass,
                      GError **error)
{
    passes->objects[pass] = relocatable_read(job_result_of(job, pass));
    if (!passes->objects[pass])
        return aicpu_refuse(error, "the back end made no 64-bit ELF object of %s",
                            job->input->word);
    if (pass != AICPU_PASS_HOST)
        passes->kernels[pass] = kernels_find(passes->objects[pass]);
    return true;
}

static bool merge(struct build *build, struct job *job, struct pass_objects *passes,
                  const char *merged, GError **error)
{
    const struct aicpu_views *views = job_views(job);
    if (!read_pass(passes, job, AICPU_PASS_VECTOR, error) ||
        (views->asks_for_kind && !read_pass(passes, job, AICPU_PASS_CUBE, error)))
        return false;
    store_summaries(passes, views->asks_for_kind);
    if (!aicpu_views_differ(views))
        return file_write(merged, passes->objects[AICPU_PASS_VECTOR]->bytes, error);

    passes->stubs = dispatch_begin(passes->objects[AICPU_PASS_VECTOR]->header->e_machine);
    if (!passes->stubs)
        return aicpu_refuse(error, "%s: AI Core code runs only on x86-64 and AArch64",
                            job->input->word);
    if (!read_pass(passes, job, AICPU_PASS_HOST, error))
        return false;
    const char *missed = constructors_find_missed(passes);
    if (missed && !build->options->hides_warnings)
        report("warning",
               "%s: the variable with the symbol %s stays zero, because only a device pass defines "
               "it and only the host's pass runs constructors; make it constexpr, or define it for "
               "the host too",
               job->input->word, missed);
    symbols_combine(passes);
    return plan_links(build, job, passes, merged, error);
}

bool merge_prepare(struct build *build, struct job *job, GError **error)
{
    g_autoptr(GPtrArray) exports = aicpu_strings_new();
    struct pass_objects passes = {
        .core_functions = job->unit ? job->unit->core_functions : job->assembled.core_functions,
        .exports = exports,
    };
    char *merged = workspace_path(&build->workspace, "merged.o");
    job->merge_steps = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    const bool has_succeeded = merge(build, job, &passes, merged, error);
    g_free(job->compiled);
    job->compiled = merged;

    for (enum aicpu_pass pass = 0; pass < AICPU_PASSES; pass++) {
        relocatable_free(passes.objects[pass]);
        g_clear_pointer(&passes.kernels[pass], g_hash_table_unref);
    }
    if (passes.stubs)
        g_string_free(passes.stubs, true);
    return has_succeeded;
}
