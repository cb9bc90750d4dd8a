/* main.c: aicpu-lint, which checks the qualifier and launch rules. */
#include <locale.h>

#include "config.h"
#include "frontend/error.h"
#include "lint/check.h"
#include "lint/editor_config.h"
#include "lint/fix.h"
#include "lint/formats.h"
#include "lint/inputs.h"
#include "lint/options.h"
#include "lint/reuse.h"

enum status {
    CLEAN,
    FOUND_ERRORS,
    COULD_NOT_CHECK
};

/* One fix can uncover another: a qualifier, then extern, then a launch's size. */
#define MAX_FIX_ROUNDS 4

static void print_rule(const struct aicpu_rule *rule)
{
    printf("%-22s %-8s %s\n", rule->id, rule->is_warning ? "warning" : "error", rule->summary);
}

static bool answer_question(const struct lint_options *options)
{
    if (options->shows_version) {
        puts("aicpu-lint " PACKAGE_VERSION);
    } else if (options->explained) {
        const struct aicpu_rule *rule = options->explained;
        printf("%s: %s\n\n%s\n\nhint: %s\n", rule->id, rule->summary, rule->explanation,
               rule->hint);
    } else if (options->lists_rules) {
        for (size_t i = 0; i < AICPU_RULE_COUNT; i++)
            print_rule(&aicpu_rules[i]);
    }
    return options->shows_version || options->explained || options->lists_rules;
}

static bool check_and_fix(const struct lint_options *options, const GArray *targets,
                          struct aicpu_results *results, GError **error)
{
    struct aicpu_installation installation = { 0 };
    bool has_succeeded = aicpu_installation_find(&installation, error);
    size_t fixed = 0;
    for (unsigned round = 0; has_succeeded; round++) {
        check_targets(&installation, targets, options->facts_file, results);
        const size_t before = fixed;
        if (options->fixes && round < MAX_FIX_ROUNDS)
            has_succeeded = fixes_apply(results->findings, &fixed, error);
        if (fixed == before)
            break;
        aicpu_results_clear(results);
        aicpu_results_init(results, options->is_disabled);
    }
    if (fixed)
        fprintf(stderr, "aicpu-lint: applied %zu %s\n", fixed, fixed == 1 ? "fix" : "fixes");
    aicpu_installation_clear(&installation);
    return has_succeeded;
}

static bool analyse(const struct lint_options *options, const GArray *targets, GArray *errors,
                    json_t *nests, GError **error)
{
    struct aicpu_installation installation = { 0 };
    const bool is_found = aicpu_installation_find(&installation, error);
    if (is_found)
        reuse_analyse_targets(&installation, targets, &options->model, nests, errors);
    aicpu_installation_clear(&installation);
    return is_found;
}

static bool check(const struct lint_options *options, struct aicpu_results *results, json_t *nests,
                  GError **error)
{
    if (!*options->paths && !options->database)
        return aicpu_refuse(error, "no input files; see aicpu-lint --help");
    g_autoptr(GArray) targets =
        targets_find((const char *const *)options->paths, options->database, options->flags, error);
    if (targets && options->analyses_reuse)
        return analyse(options, targets, results->errors, nests, error);
    if (!targets || !check_and_fix(options, targets, results, error))
        return false;
    for (guint i = 0; options->warnings_are_errors && i < results->findings->len; i++)
        g_array_index(results->findings, struct aicpu_finding, i).is_warning = false;
    if (!options->facts_file)
        return true;

    /* The driver takes the file's presence to mean that the rules were applied. */
    if (results->errors->len &&
        !g_array_index(results->errors, struct aicpu_finding, 0).place.path && results->lacks_input)
        return true;
    g_array_set_size(results->errors, 0);
    results->lacks_input = false;
    g_autoptr(GString) facts = aicpu_facts_encode(results->facts);
    return g_file_set_contents_full(options->facts_file, facts->str, (gssize)facts->len,
                                    G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static enum status print_results(const struct lint_options *options,
                                 const struct aicpu_results *results, json_t *nests)
{
    if (options->format == FORMAT_TEXT) {
        reuse_print(nests, options->is_verbose, stdout);
        aicpu_findings_print(results->findings, stdout, options->in_colour);
    } else {
        json_auto_t *document =
            options->format == FORMAT_SARIF ? results_as_sarif(results) : results_as_json(results);
        if (options->analyses_reuse) {
            json_object_del(document, "findings");
            json_object_set(document, "nests", nests);
        }
        json_dumpf(document, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
        putchar('\n');
    }
    if (fflush(stdout) || ferror(stdout)) {
        perror("aicpu-lint: error: cannot write the report");
        return COULD_NOT_CHECK;
    }
    aicpu_findings_print(results->errors, stderr, aicpu_stream_takes_colour(stderr));
    if (!results->lacks_input && aicpu_findings_count_errors(results->findings))
        return FOUND_ERRORS;
    return results->errors->len ? COULD_NOT_CHECK : CLEAN;
}

static enum status configure_editor(const struct lint_options *options)
{
    g_autoptr(GError) error = NULL;
    bool is_in_effect = false;
    if (editor_config_write(options, &is_in_effect, &error))
        return is_in_effect ? CLEAN : FOUND_ERRORS;
    fprintf(stderr, "aicpu-lint: error: %s\n", error->message);
    return COULD_NOT_CHECK;
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    g_set_prgname("aicpu-lint");
    g_autoptr(GError) error = NULL;
    struct lint_options options;
    struct aicpu_results results;
    const bool is_parsed = lint_options_parse(&options, argv, &error);
    aicpu_results_init(&results, options.is_disabled);

    enum status status;
    if (!is_parsed) {
        fprintf(stderr, "aicpu-lint: error: %s\n", error->message);
        status = COULD_NOT_CHECK;
    } else if (answer_question(&options)) {
        status = CLEAN;
    } else if (options.configures_editor) {
        status = configure_editor(&options);
    } else {
        json_auto_t *nests = json_array();
        if (!check(&options, &results, nests, &error)) {
            aicpu_findings_add(results.errors, NULL, NULL, "%s", error->message);
            results.lacks_input = true;
        }
        status = print_results(&options, &results, nests);
    }
    aicpu_results_clear(&results);
    lint_options_clear(&options);
    return (int)status;
}
