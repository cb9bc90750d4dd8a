#include "findings/json.h"

#include <stdlib.h>

const char *aicpu_json_line(const json_t *object)
{
    char *line = json_dumps(object, JSON_COMPACT);
    const char *interned = g_intern_string(line);
    free(line);
    return interned;
}

json_t *aicpu_place_encode(const struct aicpu_place *place)
{
    if (!place->path)
        return NULL;
    return json_pack("{so si si so* so*}", "file", aicpu_json_text(place->path), "line",
                     place->line, "column", place->column, "text", aicpu_json_text(place->text),
                     "silenced", aicpu_json_text(place->silenced));
}

struct aicpu_place aicpu_place_decode(const json_t *object)
{
    const char *path = aicpu_json_string_at(object, "file");
    return (struct aicpu_place){
        .path = path,
        .real_path = path ? aicpu_intern(g_canonicalize_filename(path, NULL)) : NULL,
        .line = aicpu_json_number_at(object, "line"),
        .column = aicpu_json_number_at(object, "column"),
        .text = aicpu_json_string_at(object, "text"),
        .silenced = aicpu_json_string_at(object, "silenced"),
    };
}
