/* oracle.h: finds the races between one core's pipes by brute force. It shares no code with the
 * checker, and has no clocks and no shadow memory: only a graph of events, and maps of bytes. */
#ifndef TESTS_PIPES_ORACLE_H
#define TESTS_PIPES_ORACLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The values of pipe_t. */
enum pipe {
    S,
    V,
    M,
    MTE1,
    MTE2,
    MTE3,
    FIX,
    ALL
};
enum memory {
    GM,
    UB,
    L1,
    L0A,
    L0B,
    L0C
};

extern const char *const pipe_names[ALL + 1];

struct operand {
    enum memory memory;
    bool is_written;
    uint64_t address;
    size_t size;
    bool *is_touched; /* for each of the `size` bytes */
};

/* One instruction. A step of a queue is the SetFlag or the WaitFlag that it stands for. */
struct step {
    enum {
        WORK,
        SET,
        WAIT,
        BARRIER
    } kind;
    enum pipe pipe;
    size_t set; /* for a WAIT, the number of its SET */
    struct operand operands[4];
    size_t operand_count;
    bool has_unit_flag, is_small_mmad;
    bool is_product; /* a Matmul's work, for which the compiler adds no flags */

    /* The oracle does not use these. */
    const char *name;
    uintptr_t site;
    const void *origin;
};

struct trace {
    unsigned arch;
    bool is_cube, has_auto_sync;
    struct step *steps;
    size_t count;
    uint64_t *ancestors; /* oracle_order() makes this */
};

void oracle_order(struct trace *trace);

/* Whether the steps touch a common byte, and one of them writes it. */
bool oracle_conflicts(const struct step *one, const struct step *other);

bool oracle_races(const struct trace *trace, size_t earlier, size_t later);

/* Whether this kind of core has flags from the one pipe to the other. */
bool oracle_has_event(bool is_cube, enum pipe from, enum pipe to);

#endif
