/* report_file.c: writes the findings to the file that AICPU_CHECK_REPORT names, as JSON or SARIF.
 * The whole file is rewritten after each finding, so it is valid however the process ends. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "check/report/finding.h"
#include "config.h"
#include "core/base/json.h"

/* Splits "file:line", and returns the file. The line is 0 if there is no debug information. */
static json_t *split_place(const char *place, long *line)
{
    char file[AICPU_PLACE_SIZE];
    CHECK_PRINT(file, "%s", place);
    char *colon = strrchr(file, ':');
    *line = colon ? strtol(colon + 1, NULL, 10) : 0;
    if (*line)
        *colon = '\0';
    return aicpu_json_string(file);
}

static json_t *json_place(const char *place)
{
    long line;
    json_t *file = place ? split_place(place, &line) : NULL;
    return file ? json_pack("{so sI}", "file", file, "line", (json_int_t)line) : NULL;
}

static json_t *json_side(const struct check_side *side)
{
    const struct check_work *work = &side->record->epoch->work;
    return json_pack("{so sb sI so so* so*}", "by", aicpu_json_string(side->who), "write",
                     check_kind_writes(side->record->kind), "size", (json_int_t)side->record->size,
                     "at", json_place(side->place), "submitted_at", json_place(side->submitted_at),
                     "stream", work->task ? json_integer(work->stream) : NULL);
}

static json_t *json_finding(const struct check_finding *finding, const char *level)
{
    json_t *sides = json_array();
    for (size_t i = 0; i < finding->side_count; i++)
        json_array_append_new(sides, json_side(&finding->sides[i]));
    const struct check_allocation *allocation = finding->allocation;
    json_t *memory = allocation
                         ? json_pack("{sI sI so}", "size", (json_int_t)allocation->size, "offset",
                                     (json_int_t)(finding->address - allocation->start), "made_at",
                                     json_place(check_services->site_place(allocation->made_at)))
                         : NULL;
    const struct check_tensor_place *place = &finding->tensor;
    json_t *tensor = *place->title
                         ? json_pack("{so sI sI}", "title", aicpu_json_string(place->title), "size",
                                     (json_int_t)place->size, "offset", (json_int_t)place->offset)
                         : NULL;
    json_t *buffer = finding->buffer ? json_pack("{ss sI}", "name", finding->buffer, "offset",
                                                 (json_int_t)finding->buffer_offset)
                                     : NULL;
    return json_pack("{ss ss so so so so* so* so* so*}", "kind", finding->kind, "severity", level,
                     "message", aicpu_json_string(finding->message), "cure",
                     aicpu_json_string(finding->cure), "accesses", sides, "allocation", memory,
                     "tensor", tensor, "buffer", buffer, "at", json_place(finding->place));
}

static json_t *uri_of(const char *path)
{
    char uri[3 * AICPU_PLACE_SIZE + sizeof "file://"];
    char *end = stpcpy(uri, *path == '/' ? "file://" : "");
    for (; *path; path++) {
        const bool is_plain = strchr("/.-_~0123456789", *path) ||
                              (unsigned)((*path | 0x20) - 'a') <= (unsigned)('z' - 'a');
        end += is_plain ? sprintf(end, "%c", *path) : sprintf(end, "%%%02X", *path & 0xFF);
    }
    return json_string(uri);
}

static void add_location(json_t *locations, const char *place, const char *message)
{
    long line = 0;
    json_auto_t *file = place ? split_place(place, &line) : NULL;
    if (line)
        json_array_append_new(locations,
                              json_pack("{sI s{s{so} s{sI}} s{so}}", "id",
                                        (json_int_t)json_array_size(locations), "physicalLocation",
                                        "artifactLocation", "uri", uri_of(json_string_value(file)),
                                        "region", "startLine", (json_int_t)line, "message", "text",
                                        aicpu_json_string(message)));
}

static json_t *sarif_result(const struct check_finding *finding, const char *level,
                            const char *text)
{
    json_t *locations = json_array();
    json_t *related = json_array();
    add_location(locations, finding->place, finding->kind);
    for (size_t i = 0; i < finding->side_count; i++) {
        const struct check_side *side = &finding->sides[i];
        add_location(i ? related : locations, side->place, side->who);
        add_location(related, side->submitted_at, "submitted here");
    }
    if (finding->allocation)
        add_location(related, check_services->site_place(finding->allocation->made_at),
                     "made here");
    return json_pack("{ss ss s{so} so so}", "ruleId", finding->kind, "level", level, "message",
                     "text", aicpu_json_string(text), "locations", locations, "relatedLocations",
                     related);
}

static struct {
    pid_t owner; /* the process that last read AICPU_CHECK_REPORT */
    char path[PATH_MAX];
    FILE *file;
    json_t *entries;
} output;

/* A forked child starts a file of its own if %p gives it another name. */
static void open_output(void)
{
    output.owner = getpid();
    const char *pattern = getenv("AICPU_CHECK_REPORT");
    if (!pattern || !*pattern)
        return;
    char path[PATH_MAX];
    const bool fits = check_services->settings_expand_path(path, pattern);
    if (fits && strcmp(path, output.path) == 0)
        return;
    if (output.file)
        fclose(output.file);
    json_decref(output.entries);
    output.entries = json_array();
    CHECK_PRINT(output.path, "%s", path);
    output.file = fits ? fopen(path, "we") : NULL;
    if (!output.file) {
        check_services->log_error("environment", "AICPU_CHECK_REPORT is \"%.256s\": %s", pattern,
                                  strerror(errno));
        check_services->set_failure_exit();
    }
}

void check_report_file_add(const struct check_finding *finding, const char *text)
{
    if (output.owner != getpid())
        open_output();
    if (!output.file)
        return;
    const bool is_sarif = strstr(basename(output.path), ".sarif") != NULL;
    const char *level = finding && finding->is_warning ? "warning" : "error";
    if (finding)
        json_array_append_new(output.entries, is_sarif ? sarif_result(finding, level, text)
                                                       : json_finding(finding, level));
    json_auto_t *document = is_sarif
                                ? json_pack("{ss s[{s{s{ss ss}} sO}]}", "version", "2.1.0", "runs",
                                            "tool", "driver", "name", "aicpu-check", "version",
                                            PACKAGE_VERSION, "results", output.entries)
                                : json_pack("{si sO}", "format", 1, "reports", output.entries);
    rewind(output.file);
    if (json_dumpf(document, output.file, JSON_INDENT(2)) || fflush(output.file))
        check_services->log_warning("check", "cannot write %s: %s", output.path, strerror(errno));
    /* Another process may have left a longer text under the same name. */
    (void)!ftruncate(fileno(output.file), ftello(output.file));
}
