#include "arm/fp16.h"

#include "arm/preprocessed.h"

bool arm_uses_fp16(const GString *preprocessed)
{
    bool is_used = false;
    bool is_declared = false;
    bool follows_keyword = false;
    bool is_typedef = false;
    struct preprocessed reader = preprocessed_start(preprocessed->str, preprocessed->len);
    while (reader.token.kind != AICPU_TOKEN_END && !is_declared) {
        const bool is_fp16 = preprocessed_is(&reader, "__fp16");
        is_used |= is_fp16;
        is_declared = is_fp16 && follows_keyword;
        follows_keyword = preprocessed_is(&reader, "using") || preprocessed_is(&reader, "struct") ||
                          preprocessed_is(&reader, "class");
        is_typedef =
            preprocessed_is(&reader, "typedef") || (is_typedef && reader.token.kind != ';');
        preprocessed_next(&reader);
        is_declared |= is_fp16 && is_typedef && reader.token.kind == ';';
    }
    return is_used && !is_declared;
}

GString *arm_replace_fp16(const GString *preprocessed)
{
    GString *out = g_string_sized_new(preprocessed->len);
    size_t copied = 0;
    for (struct preprocessed reader = preprocessed_start(preprocessed->str, preprocessed->len);
         reader.token.kind != AICPU_TOKEN_END; preprocessed_next(&reader)) {
        if (!preprocessed_is(&reader, "__fp16"))
            continue;
        g_string_append_len(out, preprocessed->str + copied,
                            (gssize)(reader.token.offset - copied));
        g_string_append(out, "_Float16");
        copied = reader.token.offset + reader.token.length;
    }
    return g_string_append_len(out, preprocessed->str + copied,
                               (gssize)(preprocessed->len - copied));
}
