/* kernel.h: reads a function's qualifiers, parameters and signature from its declaration. */
#ifndef AICPU_RULES_KERNEL_H
#define AICPU_RULES_KERNEL_H

#include "ast/cursor.h"
#include "ast/parse.h"
#include "findings/facts.h"

enum aicpu_qualifier {
    AICPU_GLOBAL = 1,
    AICPU_AICPU = 2,
    AICPU_AICORE = 4, /* or a word that implies it */
    AICPU_HOST = 8,
    AICPU_KERNEL = AICPU_GLOBAL | AICPU_AICPU,
};

struct aicpu_qualifiers {
    unsigned all;           /* earlier declarations' too */
    unsigned written;       /* on this declaration */
    CXSourceLocation first; /* of the written ones */
};

bool aicpu_is_function(CXCursor cursor);
struct aicpu_qualifiers aicpu_qualifiers_of(CXCursor function);

static inline bool aicpu_is_kernel(CXCursor function)
{
    return (aicpu_qualifiers_of(function).all & AICPU_KERNEL) == AICPU_KERNEL;
}

/* An instance of a template, or an explicit specialisation. */
bool aicpu_is_instance(CXCursor function);

static inline bool aicpu_is_core_kernel(CXCursor function)
{
    const unsigned both = AICPU_GLOBAL | AICPU_AICORE;
    return (aicpu_qualifiers_of(function).all & both) == both;
}

bool aicpu_is_member(CXCursor function);

/* False if clang has recovered from an unknown type name by using `int` in its place. */
bool aicpu_has_known_types(CXCursor function);

/* The nth parameter's declaration, or the null cursor. */
CXCursor aicpu_parameter(CXCursor function, unsigned index);

/* A fact about a kernel, at the place of `at`. */
struct aicpu_fact aicpu_kernel_fact(const struct aicpu_parse *parse, enum aicpu_fact_kind kind,
                                    CXCursor kernel, CXCursor at);

#endif
