// An operator class, which limits each element of a tensor to the range from -limit to limit.
#include <algorithm>

#include "cpu_kernel.h"
#include "cpu_kernel_utils.h"
#include "utils/kernel_util.h"

namespace aicpu
{

class ClipKernel : public CpuKernel
{
public:
    uint32_t Compute(CpuKernelContext &ctx) override
    {
        KERNEL_HANDLE_ERROR(NormalCheck(ctx, 1, 1, { "limit" }), "Clip got wrong arguments");
        const int64_t count = ctx.Input(0)->NumElements();
        KERNEL_CHECK_FALSE(ctx.Output(0)->NumElements() == count, KERNEL_STATUS_PARAM_INVALID,
                           "the output needs %ld elements", count);

        const float limit = ctx.GetAttr("limit")->GetFloat();
        const auto *x = static_cast<const float *>(ctx.Input(0)->GetData());
        auto *y = static_cast<float *>(ctx.Output(0)->GetData());
        const int64_t per_core = count / CpuKernelUtils::GetCPUNum(ctx);
        return CpuKernelUtils::ParallelFor(ctx, count, per_core, [&](int64_t begin, int64_t end) {
            for (int64_t i = begin; i < end; i++)
                y[i] = std::clamp(x[i], -limit, limit);
        });
    }
};

const char *const kClip = "Clip";
REGISTER_CPU_KERNEL(kClip, ClipKernel);

} // namespace aicpu
