/* json_file.h: reads a JSON file that the program names. */
#ifndef AICPU_CORE_STATE_JSON_FILE_H
#define AICPU_CORE_STATE_JSON_FILE_H

#include <acl/acl_base.h>
#include <jansson.h>

/* `cure` ends the message for a file that cannot be read. The caller releases `root`. */
aclError aicpu_json_file_read(const char *path, const char *cure, json_t **root);

#endif
