/* What the programs with AI Core kernels share. Each scenario is chosen by its name. */
#include <kernel_operator.h>

#include <map>
#include <string>
#include <vector>

#include "../host.h"

#define REQUIRE(...)                                                                               \
    ((__VA_ARGS__) ? void() : (fprintf(stderr, "line %d: %s\n", __LINE__, #__VA_ARGS__), exit(1)))

#define SCENARIO(name)                                                                             \
    static void name();                                                                            \
    static const bool name##_is_listed = (scenarios[#name] = name);                                \
    static void name()

inline std::map<std::string, void (*)()> scenarios;

template <typename T>
struct Array {
    uint8_t *bytes;
    size_t count;

    explicit Array(const std::vector<T> &values) : count(values.size())
    {
        const size_t size = count * sizeof(T);
        EXPECT_OK(aclrtMalloc((void **)&bytes, size, ACL_MEM_MALLOC_HUGE_FIRST));
        EXPECT_OK(aclrtMemcpy(bytes, size, values.data(), size, ACL_MEMCPY_HOST_TO_DEVICE));
    }

    explicit Array(size_t zeros) : Array(std::vector<T>(zeros, T(0))) {}
    ~Array() { aclrtFreeWithDevSync(bytes); }
    operator uint8_t *() const { return bytes; }

    std::vector<T> read() const
    {
        std::vector<T> values(count);
        const size_t size = count * sizeof(T);
        EXPECT_OK(aclrtSynchronizeDevice());
        EXPECT_OK(aclrtMemcpy(values.data(), size, bytes, size, ACL_MEMCPY_DEVICE_TO_HOST));
        return values;
    }
};

template <typename T>
std::vector<T> counting(size_t count, int first = 0)
{
    std::vector<T> values;
    while (values.size() < count)
        values.push_back(T(first++));
    return values;
}

template <typename T>
__aicore__ AscendC::GlobalTensor<T> global(GM_ADDR address, uint64_t count = 0)
{
    AscendC::GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer((__gm__ T *)address, count);
    return tensor;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        for (const auto &scenario : scenarios)
            puts(scenario.first.c_str());
        return 0;
    }
    EXPECT_OK(aclrtSetDevice(0));
    scenarios.at(argv[1])();
    EXPECT_OK(aclrtResetDevice(0));
}
