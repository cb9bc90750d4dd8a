#include <stddef.h>
#include <stdint.h>

struct Work {
    const uint32_t *in;
    uint32_t *out;
    size_t count;
};
