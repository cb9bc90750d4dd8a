// An operator that makes the mistake which its attribute names. It has one input and one output.
#include <stdexcept>

#include "cpu_kernel.h"
#include "cpu_kernel_utils.h"
#include "log.h"

// Operators that do not include status.h may define its names.
#define KERNEL_STATUS_OK 0

namespace aicpu
{

class WrongKernel : public CpuKernel
{
    uint32_t Compute(CpuKernelContext &ctx) override
    {
        const std::string mistake = ctx.GetAttr("mistake")->GetString();
        const auto *x = static_cast<int32_t *>(ctx.Input(0)->GetData());
        auto *y = static_cast<int32_t *>(ctx.Output(0)->GetData());
        const int64_t total = ctx.Output(0)->NumElements();
        const auto for_each = [&](const std::function<void(int64_t)> &step) {
            return CpuKernelUtils::ParallelFor(ctx, total, total / 2,
                                               [&](int64_t begin, int64_t end) {
                                                   for (int64_t i = begin; i < end; i++)
                                                       step(i);
                                               });
        };
        int32_t sum = 0;
        static int32_t calls;

        // clang-format off
        if (mistake == "none")
            return for_each([&](int64_t i) { y[i] = x[i]; });
        if (mistake == "read-past")
            y[0] = x[total]; // reads past
        else if (mistake == "read-before")
            y[0] = x[-1];
        else if (mistake == "write-past")
            for_each([&](int64_t i) { y[i + 1] = x[i]; }); // writes past
        else if (mistake == "copy-past")
            std::memcpy(y, x, ctx.Input(0)->GetDataSize() + 4 * (total > 0));
        else if (mistake == "same-element")
            for_each([&](int64_t i) { y[0] = x[i]; }); // same element
        else if (mistake == "neighbour")
            for_each([&](int64_t i) { y[i] = x[i];
                                      y[i] += y[total - 1 - i]; });
        else if (mistake == "local")
            for_each([&](int64_t i) { sum += x[i]; }); // local
        else if (mistake == "member")
            for_each([&](int64_t i) { last_ = x[i] + ctx.Input(0)->GetTensorShape()->GetDims(); });
        else if (mistake == "heap")
            for_each([&](int64_t i) { counts_[0] += x[i]; });
        else if (mistake == "static")
            for_each([&](int64_t) { calls++; });
        else if (mistake == "nested")
            for_each([&](int64_t) { CpuKernelUtils::ParallelFor(ctx, 1, 1, [&](int64_t, int64_t) { sum++; }); });
        else if (mistake == "fault")
            for_each([&](int64_t i) { if (i == total - 1) *nowhere_ = 1; }); // faults
        else if (mistake == "throw")
            return for_each([&](int64_t i) { if (i == 0) throw std::out_of_range("no such row"); });
        else
            KERNEL_CHECK_FALSE(false, 1, "there is no mistake called %s", mistake.c_str())
        // clang-format on
        KERNEL_LOG_DEBUG("%d %d %d of %d", sum, calls, last_, kLimit);
        return KERNEL_STATUS_OK;
    }

    // It has no definition, so it links only if the log takes its value, as printf does.
    static const int kLimit = 8;
    int32_t last_ = 0;
    std::vector<int32_t> counts_ = std::vector<int32_t>(1);
    volatile int *volatile nowhere_ = nullptr;
};

static const char *kWrong = "Wrong";
REGISTER_CPU_KERNEL(kWrong, WrongKernel);

} // namespace aicpu
