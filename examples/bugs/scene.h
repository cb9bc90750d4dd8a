// What each program starts with: two streams, an event, and four integers on the device.
#pragma once

#include "../check.h"

struct Span {
    int *values;
    size_t count;
};

struct Scene {
    aclrtStream first, second;
    aclrtEvent event;
    Span span = { nullptr, 4 };

    Scene()
    {
        CHECK(aclrtSetDevice(0));
        CHECK(aclrtCreateStream(&first));
        CHECK(aclrtCreateStream(&second));
        CHECK(aclrtCreateEvent(&event));
        CHECK(aclrtMalloc((void **)&span.values, 4 * sizeof(int), ACL_MEM_MALLOC_HUGE_FIRST));
    }

    ~Scene()
    {
        CHECK(aclrtSynchronizeDevice());
        CHECK(aclrtDestroyEvent(event));
        if (span.values)
            CHECK(aclrtFree(span.values));
        CHECK(aclrtResetDevice(0));
    }
};
