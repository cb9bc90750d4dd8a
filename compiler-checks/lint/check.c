#include "lint/check.h"

#include "lint/inputs.h"

struct job {
    const struct target *target;
    struct aicpu_results results;
};

static void append(GArray *all, const GArray *more)
{
    g_array_append_vals(all, more->data, more->len);
}

/* Returns how the passes differ for this file. */
static struct aicpu_views check_pass(const struct aicpu_installation *installation,
                                     const struct target *target, enum aicpu_pass pass,
                                     struct aicpu_results *results)
{
    g_autoptr(GError) error = NULL;
    struct aicpu_parse *parse =
        aicpu_parse_file(installation, target->options, &target->input, pass, &error);
    if (!parse) {
        aicpu_findings_add(results->errors, NULL, NULL, "%s", error->message);
        results->lacks_input = true;
        return (struct aicpu_views){ 0 };
    }
    const struct aicpu_views views = parse->unit->views;
    aicpu_apply_rules(parse, results);
    aicpu_parse_free(parse);
    return views;
}

struct device_pass {
    const struct aicpu_installation *installation;
    const struct target *target;
    enum aicpu_pass pass;
    struct aicpu_results results;
    GThread *thread; /* null if the pass is not read */
};

static void *check_device_pass(void *data)
{
    struct device_pass *device = data;
    check_pass(device->installation, device->target, device->pass, &device->results);
    return NULL;
}

/* The rules see both branches of an `if constexpr`, so only macros make another pass worth reading.
 * Those passes are read side by side, because aicpu-cc waits for them. The facts are those of the
 * host's pass. A finding that several passes make is kept once, when the findings are sorted. */
static void check_one(void *data, void *installation)
{
    struct job *job = data;
    const struct aicpu_views views =
        check_pass(installation, job->target, AICPU_PASS_HOST, &job->results);
    struct device_pass passes[] = { { installation, job->target, .pass = AICPU_PASS_CUBE },
                                    { installation, job->target, .pass = AICPU_PASS_VECTOR } };
    for (struct device_pass *device = passes; device < passes + G_N_ELEMENTS(passes); device++) {
        aicpu_results_init(&device->results, job->results.is_disabled);
        if (device->pass == AICPU_PASS_CUBE ? views.has_kind_macros : views.asks_for_device)
            device->thread = g_thread_new("pass", check_device_pass, device);
    }
    for (struct device_pass *device = passes; device < passes + G_N_ELEMENTS(passes); device++) {
        if (device->thread)
            g_thread_join(device->thread);
        append(job->results.findings, device->results.findings);
        append(job->results.errors, device->results.errors);
        job->results.lacks_input |= device->results.lacks_input;
        aicpu_results_clear(&device->results);
    }
}

static void drop_disabled(struct aicpu_results *results)
{
    struct aicpu_finding *all = (void *)results->findings->data;
    guint kept = 0;
    for (guint i = 0; i < results->findings->len; i++)
        if (!results->is_disabled[all[i].rule - aicpu_rules])
            all[kept++] = all[i];
    g_array_set_size(results->findings, kept);
}

void check_targets(const struct aicpu_installation *installation, const GArray *targets,
                   bool trusts_partial_files, struct aicpu_results *results)
{
    g_autofree struct job *jobs = g_new(struct job, targets->len);
    GThreadPool *pool = aicpu_parse_pool(check_one, (void *)installation);
    for (guint i = 0; i < targets->len; i++) {
        jobs[i].target = &g_array_index(targets, struct target, i);
        aicpu_results_init(&jobs[i].results, results->is_disabled);
        g_thread_pool_push(pool, &jobs[i], NULL);
    }
    g_thread_pool_free(pool, false, true);

    for (guint i = 0; i < targets->len; i++) {
        struct aicpu_results *part = &jobs[i].results;
        append(results->errors, part->errors);
        results->lacks_input |= part->lacks_input;
        if (trusts_partial_files || !part->lacks_input) {
            append(results->findings, part->findings);
            append(results->facts, part->facts);
        }
        aicpu_results_clear(part);
    }
    aicpu_facts_compare(results->facts, results->findings);
    drop_disabled(results);
    aicpu_findings_sort_and_filter(results->findings);
    aicpu_findings_sort_and_filter(results->errors);
}
