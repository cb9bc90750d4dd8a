/* pocl.c: native kernels on an OpenCL queue in order, which copy their arguments as ours do. */
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>
#include <string.h>

#include "contender.h"
#include "measure.h"

#define MAX_PLATFORMS 16

static cl_context context;
static cl_command_queue queue;
static _Alignas(128) uint64_t digest[16];

static cl_platform_id find_pocl(void)
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count;
    BENCH_CHECK(clGetPlatformIDs(MAX_PLATFORMS, platforms, &count) == CL_SUCCESS);
    for (cl_uint i = 0; i < count && i < MAX_PLATFORMS; i++) {
        char name[256] = "";
        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        if (strcmp(name, "Portable Computing Language") == 0)
            return platforms[i];
    }
    bench_abandon("PoCL is installed", __FILE__, __LINE__);
}

static uint64_t *open_queue(void)
{
    if (!context) {
        cl_device_id device;
        BENCH_CHECK(clGetDeviceIDs(find_pocl(), CL_DEVICE_TYPE_CPU, 1, &device, NULL) ==
                    CL_SUCCESS);
        context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
        queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
        BENCH_CHECK(queue);
    }
    return digest;
}

static void CL_CALLBACK native_kernel(void *job)
{
    run_job(job);
}

static void launch(const struct job *job)
{
    BENCH_CHECK(clEnqueueNativeKernel(queue, native_kernel, (void *)job, sizeof *job, 0, NULL, NULL,
                                      0, NULL, NULL) == CL_SUCCESS);
}

static void synchronize(void)
{
    BENCH_CHECK(clFinish(queue) == CL_SUCCESS);
}

/* The queue stays open: its threads sleep when it is empty. */
const struct contender pocl = { "PoCL", open_queue, launch, synchronize, synchronize };
