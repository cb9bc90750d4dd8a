/* lowering.h: rewrites one text, and checks what must hold for any text. */
#ifndef TESTS_LOWERING_H
#define TESTS_LOWERING_H

#include "syntax/rewrite.h"

typedef struct lowering {
    GString *text;
    const char *first_fault; /* null if there is none */
    const char *broken;      /* the invariant that does not hold, or null */
} lowering_t;

struct lowering lower(const char *text, size_t size, bool is_device);
void lowering_clear(struct lowering *lowering);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lowering_t, lowering_clear)

#endif
