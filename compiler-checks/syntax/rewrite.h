/* rewrite.h: the edits that turn one .aicpu, .asc or .cce file, or a header of one, into plain C++.
 *
 *     k<<<1, 0, s>>>(a, n)        $(k) (1, 0, s)  (a, n)     `$` is in aicpu_launch.h
 *     k<T><<<1, 0, s>>>(a, n)     $$(k<T>) (1, 0, s)  (a, n) if the arguments may pick the kernel
 *     template extern             extern template
 *
 * In a device file, a kernel's closing brace gets `return {};`, and visibility attributes are
 * removed. In a host file, AI Core functions get the edits of aicore_rewrite.c and
 * aicore_spellings.c.
 *
 * No edit adds or removes a line, so the compiler's line numbers are the user's.
 */
#ifndef AICPU_SYNTAX_REWRITE_H
#define AICPU_SYNTAX_REWRITE_H

#include "syntax/names.h"

struct aicpu_edit {
    size_t offset; /* in the original */
    size_t length;
    char *replacement;
    size_t replacement_length;
    size_t new_offset; /* in the rewritten text */
};

/* A <<< that does not start a well-formed launch. It is left unchanged. */
struct aicpu_diagnostic {
    size_t offset;
    const char *message;
    bool is_conditional; /* in a macro or under an #if, so the compiler may never meet it */
};

struct aicpu_rewrite {
    GArray *edits;       /* struct aicpu_edit, in order and apart */
    GArray *diagnostics; /* struct aicpu_diagnostic, in order */
};

struct aicpu_rewrite *aicpu_rewrite_new(const struct aicpu_token_file *file,
                                        const struct aicpu_names *names, bool is_device);
void aicpu_rewrite_free(struct aicpu_rewrite *rewrite);

GString *aicpu_rewrite_apply(const struct aicpu_rewrite *rewrite, const char *text, size_t size);

/* Maps an offset in the rewritten text back. A replacement maps to the start of what it replaced.
 */
size_t aicpu_rewrite_original_offset(const struct aicpu_rewrite *rewrite, size_t offset);

#endif
