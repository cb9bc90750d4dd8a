/* sequence.h: a random kernel for one core. The same seed always makes the same calls. */
#ifndef TESTS_PIPES_SEQUENCE_H
#define TESTS_PIPES_SEQUENCE_H

#include "shim.h"

#define GLOBAL_BYTES (16 << 10)

struct sequence {
    uint64_t random;
    bool is_cube, has_auto_sync;
    unsigned arch;
    const char *global;
    bool is_l0c_full; /* the state of the unit flags */
};

/* Includes both ends. */
static inline int between(struct sequence *sequence, int least, int most)
{
    sequence->random = sequence->random * 6364136223846793005U + 1442695040888963407U;
    return least + (int)((sequence->random >> 33) % (uint64_t)(most - least + 1));
}

/* Makes one call that touches memory, on this pipe. */
void call_at_random(struct sequence *sequence, enum pipe pipe);

/* The body of the kernel. */
void run_sequence(struct sequence *sequence);

#endif
