/* exactness.h: compares the footprints that a call declares with what it does to memory.
 *
 * A call runs twice, on memory that is equal only in the bits which it says it reads. Both runs
 * must give the same result in each bit which it says it writes, and must change no other bit. The
 * second run is not traced, so it also takes the short ways that skip the footprints.
 */
#ifndef TESTS_AICORE_EXACTNESS_H
#define TESTS_AICORE_EXACTNESS_H

#include "runtime/aicore/fixture/calls.h"

/* The size of each tensor that area() gives. */
#define AREA_BYTES 4096

struct drawn_call {
    const char *name;
    void (*run)(void); /* takes its tensors from area(), and its numbers from pick() */
    bool uses_all;     /* each element that it reads matters to the result */
};

/* One of the tensors that are compared. UB has three of them, and each other buffer has one. */
struct tensor area(enum aicore_position position, int index, enum aicore_dtype dtype);

/* Like random_between(), but each run of the same call gets the same numbers. */
int pick(int least, int most);

/* Draws each call many times. */
void expect_exact_footprints(const struct drawn_call *calls, size_t count);

#endif
