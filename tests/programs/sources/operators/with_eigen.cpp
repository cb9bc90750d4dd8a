// An operator that uses Eigen, which is slow to compile. Only one test builds it.
#include "cpu_kernel.h"
#include "eigen_tensor.h"
#include "kernel_util.h"

namespace aicpu
{

class CornerKernel : public CpuKernel
{
    uint32_t Compute(CpuKernelContext &ctx) override
    {
        const TTypes<Eigen::half>::Matrix x =
            EigenTensor(ctx.Input(0), ctx.Input(0)->GetData()).matrix<Eigen::half>();
        KERNEL_LOG_DEBUG("the corner is %f", x(1, 0));
        EigenTensor(ctx.Output(0), ctx.Output(0)->GetData()).flat<float>()(0) = float(x(1, 0));
        return KERNEL_STATUS_OK;
    }
};

static const char *kCorner = "Corner";
REGISTER_CPU_KERNEL(kCorner, CornerKernel);

} // namespace aicpu
