/* init_file.h: the JSON file that aclInit takes. */
#ifndef AICPU_ACL_INIT_FILE_H
#define AICPU_ACL_INIT_FILE_H

#include <acl/acl_base.h>
#include <stdbool.h>

struct aicpu_init_options {
    int default_device; /* -1 for none */
    bool shares_messages;
};

/* Changes the options that the file sets. */
aclError aicpu_init_file_read(const char *path, struct aicpu_init_options *options);

#endif
