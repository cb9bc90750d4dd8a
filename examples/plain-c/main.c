/* Launches two ordinary C functions as kernels, one in each form. It needs no aicpu-cc:
 *
 *     gcc main.c $(pkg-config --cflags --libs aicpu) -o plain-c
 */
#include <aicpu/aicpu.h>

#include "../check.h"

enum {
    COUNT = 1000
};

struct ramp_args {
    double *values; /* device memory */
    uint32_t count;
};

/* The usual form: one pointer, to a copy of the bytes that the launch was given. */
static uint32_t ramp(void *data)
{
    const struct ramp_args *args = data;
    for (uint32_t i = 0; i < args->count; i++)
        args->values[i] = i;
    return 0;
}

/* Any scalar signature works too, once it is described. */
static void scale(double *values, uint32_t count, double factor)
{
    for (uint32_t i = 0; i < count; i++)
        values[i] *= factor;
}

static void launch_both(aclrtStream stream, void *values, uint32_t count, double factor)
{
    const struct ramp_args args = { values, count };
    CHECK(aicpu_launch(ramp, 1, stream, &args, sizeof args));

    const aicpu_type params[] = { AICPU_POINTER, AICPU_UINT32, AICPU_DOUBLE };
    aicpu_kernel kernel;
    CHECK(aicpu_describe(&kernel, "scale", (aicpu_function)scale, AICPU_VOID, params, 3));

    const void *const arguments[] = { &values, &count, &factor };
    CHECK(aicpu_launch_values(kernel, 1, stream, arguments));
}

int main(void)
{
    aclrtStream stream;
    CHECK(aclInit(NULL));
    CHECK(aclrtSetDevice(0));
    CHECK(aclrtCreateStream(&stream));

    double values[COUNT];
    void *device_values;
    CHECK(aclrtMalloc(&device_values, sizeof values, ACL_MEM_MALLOC_HUGE_FIRST));

    launch_both(stream, device_values, COUNT, 0.5);
    CHECK(aclrtSynchronizeStream(stream));
    CHECK(aclrtMemcpy(values, sizeof values, device_values, sizeof values,
                      ACL_MEMCPY_DEVICE_TO_HOST));

    CHECK(aclrtFree(device_values));
    CHECK(aclrtDestroyStream(stream));
    CHECK(aclrtResetDevice(0));
    CHECK(aclFinalize());

    for (int i = 0; i < COUNT; i++) {
        if (values[i] != i * 0.5) {
            printf("Value %d is wrong.\n", i);
            return EXIT_FAILURE;
        }
    }
    printf("Verified: %d values, written by one kernel and scaled by the next.\n", COUNT);
    return EXIT_SUCCESS;
}
