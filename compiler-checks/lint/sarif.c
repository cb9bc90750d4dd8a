/* sarif.c: SARIF 2.1.0. Code-scanning services want paths relative to the repository. */
#include <string.h>

#include "config.h"
#include "findings/json.h"
#include "lint/formats.h"

static json_t *text_of(const char *text)
{
    return json_pack("{so}", "text", aicpu_json_text(text));
}

static json_t *artifact_of(const struct aicpu_place *place)
{
    g_autofree char *current = g_get_current_dir();
    g_autofree char *path = g_canonicalize_filename(place->path, current);
    const size_t length = strlen(current);
    const bool is_inside = g_str_has_prefix(path, current) && path[length] == '/';
    g_autofree char *uri = is_inside ? g_uri_escape_string(path + length + 1, "/", false)
                                     : g_filename_to_uri(path, NULL, NULL);
    return json_pack("{ss}", "uri", uri);
}

static json_t *locations_of(const struct aicpu_place *place, const char *message)
{
    if (!place->line)
        return NULL;
    return json_pack("[{s{so s{si si}} so*}]", "physicalLocation", "artifactLocation",
                     artifact_of(place), "region", "startLine", place->line, "startColumn",
                     aicpu_place_character(place), "message", message ? text_of(message) : NULL);
}

static json_t *fixes_of(const struct aicpu_fix *fix)
{
    if (!fix->replacement)
        return NULL;
    return json_pack("[{s[{so s[{s{sI sI} so}]}]}]", "artifactChanges", "artifactLocation",
                     artifact_of(&fix->place), "replacements", "deletedRegion", "byteOffset",
                     (json_int_t)fix->place.offset, "byteLength", (json_int_t)fix->length,
                     "insertedContent", text_of(fix->replacement));
}

static const char *level_of(bool is_warning)
{
    return is_warning ? "warning" : "error";
}

static json_t *result_of(const struct aicpu_finding *finding)
{
    return json_pack("{ss si ss so so* so* so*}", "ruleId", finding->rule->id, "ruleIndex",
                     (int)(finding->rule - aicpu_rules), "level", level_of(finding->is_warning),
                     "message", text_of(finding->message), "locations",
                     locations_of(&finding->place, NULL), "relatedLocations",
                     locations_of(&finding->other_place, finding->other_message), "fixes",
                     fixes_of(&finding->fix));
}

static json_t *list_rules(void)
{
    json_t *rules = json_array();
    for (const struct aicpu_rule *rule = aicpu_rules; rule < aicpu_rules + AICPU_RULE_COUNT; rule++)
        json_array_append_new(rules, json_pack("{ss so so so s{ss}}", "id", rule->id,
                                               "shortDescription", text_of(rule->summary),
                                               "fullDescription", text_of(rule->explanation),
                                               "help", text_of(rule->hint), "defaultConfiguration",
                                               "level", level_of(rule->is_warning)));
    return rules;
}

json_t *results_as_sarif(const struct aicpu_results *results)
{
    json_t *entries = json_array();
    for (guint i = 0; i < results->findings->len; i++)
        json_array_append_new(
            entries, result_of(&g_array_index(results->findings, struct aicpu_finding, i)));
    json_t *notifications = json_array();
    for (guint i = 0; i < results->errors->len; i++) {
        const struct aicpu_finding *error =
            &g_array_index(results->errors, struct aicpu_finding, i);
        json_array_append_new(notifications, json_pack("{ss so so*}", "level", "error", "message",
                                                       text_of(error->message), "locations",
                                                       locations_of(&error->place, NULL)));
    }
    json_t *driver = json_pack("{ss ss so}", "name", "aicpu-lint", "version", PACKAGE_VERSION,
                               "rules", list_rules());
    json_t *run =
        json_pack("{s{so} ss s[{sb so}] so}", "tool", "driver", driver, "columnKind",
                  "unicodeCodePoints", "invocations", "executionSuccessful", !results->errors->len,
                  "toolExecutionNotifications", notifications, "results", entries);
    return json_pack("{ss ss s[o]}", "$schema", "https://json.schemastore.org/sarif-2.1.0.json",
                     "version", "2.1.0", "runs", run);
}
