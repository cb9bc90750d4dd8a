/* parse.h: parses one rewritten file with libclang, and maps libclang's locations back to the text
 * that the user wrote. */
#ifndef AICPU_AST_PARSE_H
#define AICPU_AST_PARSE_H

#include <clang-c/Index.h>

#include "findings/finding.h"
#include "frontend/installation.h"
#include "frontend/translation_unit.h"

struct aicpu_parse {
    const struct aicpu_options *options;
    enum aicpu_language language; /* neither device nor host for a header, or for plain C++ */
    struct aicpu_unit *unit;
    CXIndex index;
    CXTranslationUnit tu;
    GHashTable *sources; /* real path -> struct aicpu_source */
    GHashTable *files;   /* CXFile -> struct file */
};

/* Adds the flags with which any version of clang reads the input as aicpu-cc's compiler does. */
void aicpu_add_clang_flags(GPtrArray *words, const struct aicpu_installation *installation,
                           const struct aicpu_options *options, const struct aicpu_input *input);

/* Reads the file as the given pass sees it. */
struct aicpu_parse *aicpu_parse_file(const struct aicpu_installation *installation,
                                     const struct aicpu_options *options,
                                     const struct aicpu_input *input, enum aicpu_pass pass,
                                     GError **error);
void aicpu_parse_free(struct aicpu_parse *parse);

/* Returns a pool with a thread for each CPU, on which files may be parsed. */
GThreadPool *aicpu_parse_pool(GFunc work, void *data);

/* Inside a macro, this is where the macro is used, or where its argument stands. */
struct aicpu_place aicpu_parse_place(const struct aicpu_parse *parse, CXSourceLocation location);

/* The user's text of the file that holds the location, and the offset in it; null if none does. */
const char *aicpu_parse_text(const struct aicpu_parse *parse, CXSourceLocation location,
                             size_t *offset);

bool aicpu_parse_is_users(const struct aicpu_parse *parse, CXSourceLocation location);

/* Returns an interned string that identifies the place's file and line. */
const char *aicpu_place_key(const struct aicpu_place *place);

#endif
