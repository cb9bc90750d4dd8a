// An array in device memory, for the examples that have several.
#pragma once

#include <vector>

#include "check.h"

template <typename T>
struct DeviceArray {
    T *data = nullptr;
    const size_t size; // in bytes

    // Its elements are unwritten.
    explicit DeviceArray(size_t count) : size(count * sizeof(T))
    {
        CHECK(aclrtMalloc((void **)&data, size, ACL_MEM_MALLOC_HUGE_FIRST));
    }

    explicit DeviceArray(const std::vector<T> &values) : DeviceArray(values.size())
    {
        CHECK(aclrtMemcpy(data, size, values.data(), size, ACL_MEMCPY_HOST_TO_DEVICE));
    }

    DeviceArray(const DeviceArray &) = delete;
    ~DeviceArray() { aclrtFree(data); }

    std::vector<T> read() const
    {
        std::vector<T> values(size / sizeof(T));
        CHECK(aclrtMemcpy(values.data(), size, data, size, ACL_MEMCPY_DEVICE_TO_HOST));
        return values;
    }
};

// Small whole numbers, whose sums are exact in any order.
template <typename T>
std::vector<T> small_numbers(size_t count)
{
    std::vector<T> values(count);
    for (T &value : values)
        value = T(rand() % 9 - 4);
    return values;
}
