/* scale.h: the arguments of the kernel, as the kernel and the host both see them. */
#include <stdint.h>

struct ScaleArgs {
    float *values;        /* in device memory */
    const float *factors; /* a placeholder: its data travels with the launch */
    uint64_t count;
};
