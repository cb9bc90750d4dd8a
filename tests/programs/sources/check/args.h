#include <stddef.h>
#include <stdint.h>

struct Args {
    void *to;
    void *from;
    size_t count;
};

struct Padded {
    char tag;
    int32_t value;
    int64_t spare[3];
};

// clang-format off
#define KERNELS(X) \
    X(fill) X(fill_bytes) X(add) X(sum) X(count_atomically) X(set_atomic) X(await_atomic) \
    X(set_volatile) X(set_without_barrier) X(set_plainly) X(await_volatile) X(copy_bytes) \
    X(copy_structs) X(move_with_stl) X(uses_its_own) X(through_integer) X(crashes) \
    X(take_a_ticket) X(print) X(print_part) X(print_with_libc) X(search) X(parse) \
    X(copy_too_much) X(use_strings) X(add_wide) X(set_bits) X(assign) \
    X(throw_and_copy) X(read_unaligned) X(set_unaligned)
// clang-format on
