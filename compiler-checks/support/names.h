/* names.h: looks up the names of the vendor's interfaces in names.txt, which is built into the
 * tools. The list is read at the first lookup, so a compile that succeeds never pays for it. */
#ifndef AICPU_SUPPORT_NAMES_H
#define AICPU_SUPPORT_NAMES_H

#include <glib.h>
#include <stdbool.h>

struct aicpu_vendor_name {
    const char *area;
    const char *reason; /* why aicpu will not get the name; null if it may */
    bool is_present;
};

/* `name` is spelt as in the list: "Axpy", "TPipe::Reset" or "<acl/acl_prof.h>". Returns null if it
 * is not listed. */
const struct aicpu_vendor_name *aicpu_vendor_name_find(const char *name);

const struct aicpu_vendor_name *aicpu_vendor_member_find(const char *owner, const char *member);

/* Whether the vendor has a function or a member function of this unqualified name that takes from
 * `least` to `most` arguments. */
bool aicpu_vendor_call_takes(const char *name, unsigned least, unsigned most);

#endif
