#include "lint/reuse.h"

#include "ast/errors.h"
#include "ast/parse.h"
#include "config.h"
#include "lint/inputs.h"

struct job {
    const struct aicpu_installation *installation;
    const struct aicpu_reuse_model *model;
    const struct target *target;
    GArray *errors;
    json_t *nests;
};

static void analyse_one(void *data, G_GNUC_UNUSED void *unused)
{
    struct job *job = data;
    g_autoptr(GError) error = NULL;
    struct aicpu_parse *parse = aicpu_parse_file(job->installation, job->target->options,
                                                 &job->target->input, AICPU_PASS_VECTOR, &error);
    if (!parse) {
        aicpu_findings_add(job->errors, NULL, NULL, "%s", error->message);
        return;
    }
    /* clang drops what it cannot understand, and a nest without that would get wrong advice. */
    g_autoptr(GHashTable) ignored_lines = g_hash_table_new(NULL, NULL);
    aicpu_parse_add_errors(parse, ignored_lines, job->errors);
#if AICPU_HAS_ISL
    if (!job->errors->len)
        job->nests = aicpu_reuse_analyse(parse, job->model);
#else
    aicpu_findings_add(job->errors, NULL, NULL,
                       "this aicpu was configured without isl, which --reuse needs");
#endif
    aicpu_parse_free(parse);
}

/* A header's nests are found through each file that includes it, and a template's for each
 * instance. */
static void add_new(json_t *all, const json_t *more, GHashTable *seen)
{
    for (size_t i = 0; i < json_array_size(more); i++) {
        json_t *nest = json_array_get(more, i);
        char *text = json_dumps(nest, JSON_COMPACT);
        if (g_hash_table_add(seen, g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1)))
            json_array_append(all, nest);
        free(text);
    }
}

static void warn_if_unused(void *name, G_GNUC_UNUSED void *value, void *nests)
{
    for (size_t i = 0; i < json_array_size(nests); i++)
        if (json_object_get(json_object_get(json_array_get(nests, i), "sizes"), name))
            return;
    fprintf(stderr, "aicpu-lint: warning: no nest has a size named '%s'\n", (const char *)name);
}

void reuse_analyse_targets(const struct aicpu_installation *installation, const GArray *targets,
                           const struct aicpu_reuse_model *model, json_t *nests, GArray *errors)
{
    g_autofree struct job *jobs = g_new(struct job, targets->len);
    GThreadPool *pool = aicpu_parse_pool(analyse_one, NULL);
    for (guint i = 0; i < targets->len; i++) {
        jobs[i] = (struct job){ installation, model, &g_array_index(targets, struct target, i),
                                aicpu_findings_new(), NULL };
        g_thread_pool_push(pool, &jobs[i], NULL);
    }
    g_thread_pool_free(pool, false, true);

    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < targets->len; i++) {
        add_new(nests, jobs[i].nests, seen);
        json_decref(jobs[i].nests);
        g_array_append_vals(errors, jobs[i].errors->data, jobs[i].errors->len);
        g_array_unref(jobs[i].errors);
    }
    aicpu_findings_sort_and_filter(errors);
    g_hash_table_foreach(model->sizes, warn_if_unused, nests);
}
