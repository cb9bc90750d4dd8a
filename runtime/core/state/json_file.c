#include "core/state/json_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/state/error.h"

#define MAX_FILE_SIZE ((size_t)10 << 20)
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static aclError refuse_file(const char *path, const char *reason, const char *cure)
{
    return aicpu_fail(ACL_ERROR_INVALID_FILE, "cannot read %s: %s; %s", path, reason, cure);
}

static aclError parse(const char *path, const char *text, size_t size, json_t **root)
{
    const size_t mark = strlen(BYTE_ORDER_MARK);
    const size_t start = size >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    json_error_t error;
    *root = json_loadb(text + start, size - start, 0, &error);
    if (!*root)
        return aicpu_fail(ACL_ERROR_PARSE_FILE, "%s:%d:%d: %s; the file must be JSON in UTF-8",
                          path, error.line, error.column, error.text);
    return ACL_SUCCESS;
}

aclError aicpu_json_file_read(const char *path, const char *cure, json_t **root)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return refuse_file(path, strerror(errno), cure);
    char *text = malloc(MAX_FILE_SIZE + 1);
    const size_t size = text ? fread(text, 1, MAX_FILE_SIZE + 1, file) : 0;
    aclError error;
    if (!text || ferror(file))
        error = refuse_file(path, strerror(errno), cure);
    else if (size > MAX_FILE_SIZE)
        error = refuse_file(path, "it is larger than 10 MiB", cure);
    else
        error = parse(path, text, size, root);
    free(text);
    fclose(file);
    return error;
}
