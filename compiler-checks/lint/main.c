/* main.c: aicpu-lint, which checks the qualifier and launch rules. */
#include <locale.h>

#include "config.h"
#include "frontend/error.h"
#include "lint/check.h"
#include "lint/fix.h"
#include "lint/formats.h"
#include "lint/inputs.h"
#include "lint/request.h"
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

static bool answer_question(const struct request *request)
{
    if (request->shows_version) {
        puts("aicpu-lint " PACKAGE_VERSION);
    } else if (request->explained) {
        const struct aicpu_rule *rule = request->explained;
        printf("%s: %s\n\n%s\n\nhint: %s\n", rule->id, rule->summary, rule->explanation,
               rule->hint);
    } else if (request->lists_rules) {
        for (size_t i = 0; i < AICPU_RULE_COUNT; i++)
            print_rule(&aicpu_rules[i]);
    }
    return request->shows_version || request->explained || request->lists_rules;
}

static bool check_and_fix(const struct request *request, const GArray *targets,
                          struct aicpu_verdict *verdict, GError **error)
{
    struct aicpu_installation installation = { 0 };
    bool is_well = aicpu_installation_find(&installation, error);
    size_t fixed = 0;
    for (unsigned round = 0; is_well; round++) {
        check_targets(&installation, targets, request->facts_file, verdict);
        const size_t before = fixed;
        if (request->fixes && round < MAX_FIX_ROUNDS)
            is_well = fixes_apply(verdict->findings, &fixed, error);
        if (fixed == before)
            break;
        aicpu_verdict_clear(verdict);
        aicpu_verdict_init(verdict, request->is_disabled);
    }
    if (fixed)
        fprintf(stderr, "aicpu-lint: applied %zu %s\n", fixed, fixed == 1 ? "fix" : "fixes");
    aicpu_installation_clear(&installation);
    return is_well;
}

static bool analyse(const struct request *request, const GArray *targets, GArray *errors,
                    json_t *nests, GError **error)
{
    struct aicpu_installation installation = { 0 };
    const bool is_found = aicpu_installation_find(&installation, error);
    if (is_found)
        reuse_analyse_targets(&installation, targets, &request->model, nests, errors);
    aicpu_installation_clear(&installation);
    return is_found;
}

static bool check(const struct request *request, struct aicpu_verdict *verdict, json_t *nests,
                  GError **error)
{
    if (!*request->paths && !request->database)
        return aicpu_refuse(error, "no input files; see aicpu-lint --help");
    g_autoptr(GArray) targets =
        targets_find((const char *const *)request->paths, request->database, request->flags, error);
    if (targets && request->analyses_reuse)
        return analyse(request, targets, verdict->errors, nests, error);
    if (!targets || !check_and_fix(request, targets, verdict, error))
        return false;
    for (guint i = 0; request->warnings_are_errors && i < verdict->findings->len; i++)
        g_array_index(verdict->findings, struct aicpu_finding, i).is_warning = false;
    if (!request->facts_file)
        return true;

    /* The driver takes the file's presence to mean that the rules were applied. */
    if (verdict->errors->len &&
        !g_array_index(verdict->errors, struct aicpu_finding, 0).place.path && verdict->lacks_input)
        return true;
    g_array_set_size(verdict->errors, 0);
    verdict->lacks_input = false;
    g_autoptr(GString) facts = aicpu_facts_encode(verdict->facts);
    return g_file_set_contents_full(request->facts_file, facts->str, (gssize)facts->len,
                                    G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static enum status conclude(const struct request *request, const struct aicpu_verdict *verdict,
                            json_t *nests)
{
    if (request->format == FORMAT_TEXT) {
        reuse_print(nests, request->is_verbose, stdout);
        aicpu_findings_print(verdict->findings, stdout, request->in_colour);
    } else {
        json_auto_t *document =
            request->format == FORMAT_SARIF ? verdict_as_sarif(verdict) : verdict_as_json(verdict);
        if (request->analyses_reuse) {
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
    aicpu_findings_print(verdict->errors, stderr, aicpu_stream_takes_colour(stderr));
    if (!verdict->lacks_input && aicpu_findings_count_errors(verdict->findings))
        return FOUND_ERRORS;
    return verdict->errors->len ? COULD_NOT_CHECK : CLEAN;
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    g_set_prgname("aicpu-lint");
    g_autoptr(GError) error = NULL;
    struct request request;
    struct aicpu_verdict verdict;
    const bool is_parsed = request_parse(&request, argv, &error);
    aicpu_verdict_init(&verdict, request.is_disabled);

    enum status status = CLEAN;
    if (!is_parsed) {
        fprintf(stderr, "aicpu-lint: error: %s\n", error->message);
        status = COULD_NOT_CHECK;
    } else if (!answer_question(&request)) {
        json_auto_t *nests = json_array();
        if (!check(&request, &verdict, nests, &error)) {
            aicpu_findings_add(verdict.errors, NULL, NULL, "%s", error->message);
            verdict.lacks_input = true;
        }
        status = conclude(&request, &verdict, nests);
    }
    aicpu_verdict_clear(&verdict);
    request_clear(&request);
    return (int)status;
}
