#include "findings/json.h"

#include "lint/formats.h"

static json_t *message_at(const struct aicpu_place *place, const char *message)
{
    return json_pack("{so? si si so}", "file", aicpu_json_text(place->path), "line", place->line,
                     "column", place->column, "message", aicpu_json_text(message));
}

static json_t *finding_as_json(const struct aicpu_finding *finding)
{
    json_t *object = json_pack("{ss ss}", "rule", finding->rule->id, "severity",
                               finding->is_warning ? "warning" : "error");
    json_object_update_new(object, message_at(&finding->place, finding->message));
    json_object_set_new(object, "hint", json_string(finding->hint));
    if (finding->other_message)
        json_object_set_new(object, "note",
                            message_at(&finding->other_place, finding->other_message));
    const struct aicpu_fix *fix = &finding->fix;
    if (fix->replacement)
        json_object_set_new(object, "fix",
                            json_pack("{sI sI so}", "offset", (json_int_t)fix->place.offset,
                                      "length", (json_int_t)fix->length, "text",
                                      aicpu_json_text(fix->replacement)));
    return object;
}

json_t *results_as_json(const struct aicpu_results *results)
{
    json_t *findings = json_array();
    for (guint i = 0; i < results->findings->len; i++)
        json_array_append_new(
            findings, finding_as_json(&g_array_index(results->findings, struct aicpu_finding, i)));
    json_t *failures = json_array();
    for (guint i = 0; i < results->errors->len; i++) {
        const struct aicpu_finding *error =
            &g_array_index(results->errors, struct aicpu_finding, i);
        json_array_append_new(failures, message_at(&error->place, error->message));
    }
    return json_pack("{so so}", "findings", findings, "failures", failures);
}
