/* name_clash.h: finds the names that a file defines, and that aicpu has gained since it was
 * written.
 *
 * With `using namespace AscendC`, a program's global Sum and AscendC::Sum are ambiguous. The
 * vendor's compiler refuses that, but a version of aicpu without AscendC::Sum did not. The same
 * happens to a second definition of a name, and to a macro on either side. So the tools take such
 * names from the errors, and read the file again with headers that do not have them
 * (own_headers.h). If errors remain, they show the first ones.
 */
#ifndef AICPU_FRONTEND_NAME_CLASH_H
#define AICPU_FRONTEND_NAME_CLASH_H

#include "frontend/installation.h"
#include "frontend/translation_unit.h"

struct aicpu_clash {
    GPtrArray *names;            /* interned; null until there is one */
    bool omits_standard_headers; /* those that ours include only for programs to use */
};

/* Adds the clashes that a compiler's log shows, and returns whether any is new. `unit` may be null.
 */
bool aicpu_clash_find(struct aicpu_clash *clash, const char *log,
                      const struct aicpu_installation *installation,
                      const struct aicpu_options *options, const struct aicpu_unit *unit);

void aicpu_clash_add_flags(GPtrArray *words, const struct aicpu_clash *clash);

#endif
