// What the host side of every test program needs. It stays clear of the STL, to compile quickly.
#pragma once

#include <acl/acl.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPECT_EQ(actual, expected)                                                                \
    expect_equal((long long)(actual), (long long)(expected), #actual, __FILE__, __LINE__)
#define EXPECT_OK(call) EXPECT_EQ(call, ACL_SUCCESS)

static inline void expect_equal(long long actual, long long expected, const char *what,
                                const char *file, int line)
{
    if (actual == expected)
        return;
    fprintf(stderr, "%s:%d: %s is %lld, not %lld\n", file, line, what, actual, expected);
    exit(EXIT_FAILURE);
}

// Device 0, a stream, and one number in device memory for kernels to write.
class Device
{
public:
    aclrtStream stream = nullptr;
    int64_t *out = nullptr;

    Device()
    {
        void *memory = nullptr;
        EXPECT_OK(aclInit(nullptr));
        EXPECT_OK(aclrtSetDevice(0));
        EXPECT_OK(aclrtCreateStream(&stream));
        EXPECT_OK(aclrtMalloc(&memory, sizeof *out, ACL_MEM_MALLOC_HUGE_FIRST));
        out = static_cast<int64_t *>(memory);
        EXPECT_OK(aclrtMemset(out, sizeof *out, 0, sizeof *out));
    }

    ~Device()
    {
        EXPECT_OK(aclrtFree(out));
        EXPECT_OK(aclrtDestroyStream(stream));
        EXPECT_OK(aclrtResetDevice(0));
        EXPECT_OK(aclFinalize());
    }

    // Waits for the stream, then reads the number and zeroes it.
    int64_t take() const
    {
        int64_t value = 0;
        EXPECT_OK(aclrtGetLastError(ACL_RT_THREAD_LEVEL));
        EXPECT_OK(aclrtSynchronizeStream(stream));
        EXPECT_OK(aclrtMemcpy(&value, sizeof value, out, sizeof value, ACL_MEMCPY_DEVICE_TO_HOST));
        EXPECT_OK(aclrtMemset(out, sizeof value, 0, sizeof value));
        return value;
    }
};
