#include <acl/acl.h>
#include <stdio.h>

#include "aclrtlaunch_area.h"
#include "aclrtlaunch_fill_int64_t.h"
#include "aclrtlaunch_moved.h"
#include "aclrtlaunch_unmoved.h"

void launch_moved(void *out, void *workspace);

struct Shape {
    uint32_t rows, columns;
    double weight;
};

enum class Side : uint8_t {
    one = 1,
    both = 2
};

static void *out;

static void show(uint32_t status)
{
    long long value = 0;
    if (status || aclrtSynchronizeDevice() ||
        aclrtMemcpy(&value, sizeof value, out, sizeof value, ACL_MEMCPY_DEVICE_TO_HOST))
        printf("failed ");
    else
        printf("%lld ", value);
}

/* With an argument, the first kernel writes past its allocation. */
int main(int argc, char **)
{
    void *workspace;
    if (aclrtSetDevice(0) || aclrtMalloc(&out, 64, ACL_MEM_MALLOC_HUGE_FIRST) ||
        aclrtMalloc(&workspace, 17 << 20, ACL_MEM_MALLOC_HUGE_FIRST))
        return 1;
    show(ACLRT_LAUNCH_KERNEL(fill_int64_t)(1, nullptr, out, 7, argc > 1 ? 17 : 8));
    Shape shape = { 3, 4, 0.5 };
    show(ACLRT_LAUNCH_KERNEL(area)(1, nullptr, out, shape, Side::both, true));
    show(ACLRT_LAUNCH_KERNEL(area)(1, nullptr, out, &shape, Side::one, false));
    show(ACLRT_LAUNCH_KERNEL(unmoved)(1, nullptr, out, workspace, workspace));
    show(ACLRT_LAUNCH_KERNEL(moved)(1, nullptr, out, workspace, workspace));
    show(ACLRT_LAUNCH_KERNEL(unmoved)(1, nullptr, out, workspace, workspace));
    launch_moved(out, workspace);
    show(0);
    puts("end");
    return aclrtFree(out) || aclrtFree(workspace) || aclrtResetDevice(0);
}
