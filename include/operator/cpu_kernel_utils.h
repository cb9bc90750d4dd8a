/* cpu_kernel_utils.h: makes nodes and their parts, and runs a loop in parallel. */
#ifndef AICPU_OPERATOR_CPU_KERNEL_UTILS_H
#define AICPU_OPERATOR_CPU_KERNEL_UTILS_H
#pragma GCC system_header

#include "cpu_context.h"
#include "cpu_node_def.h"

namespace aicpu
{

class CpuKernelUtils
{
public:
    static std::shared_ptr<NodeDef> CreateNodeDef()
    {
        return op_detail::Own<NodeDef>(aicpu_abi_op_node_new(), aicpu_abi_op_node_free);
    }
    static std::shared_ptr<Tensor> CreateTensor()
    {
        return op_detail::Own<Tensor>(aicpu_abi_op_tensor_new(), aicpu_abi_op_tensor_release);
    }
    static std::shared_ptr<TensorShape> CreateTensorShape()
    {
        return op_detail::ShareShape(CreateTensor());
    }
    static std::shared_ptr<AttrValue> CreateAttrValue()
    {
        return op_detail::Own<AttrValue>(aicpu_abi_op_attr_new(), aicpu_abi_op_attr_release);
    }

    static std::string GetTensorName(const Tensor *tensor)
    {
        return tensor ? aicpu_abi_op_tensor_name(op_detail::Unwrap<aicpu_op_tensor>(tensor)) : "";
    }

    static void SetTensorName(const std::string &name, std::shared_ptr<Tensor> &tensor)
    {
        if (tensor)
            aicpu_abi_op_tensor_set_name(op_detail::Unwrap<aicpu_op_tensor>(tensor.get()),
                                         name.c_str());
    }

    /* The AI CPU cores of the chip that is modelled, so that results do not depend on the host. */
    static uint32_t GetCPUNum(const CpuKernelContext &) { return aicpu_abi_op_cpu_count(); }

    /* Calls work(begin, end) on disjoint ranges that cover [0, total), possibly at the same time,
     * and returns when all have ended. Each range begins at a multiple of per_unit. */
    static AICPU_IN_CALLER uint32_t ParallelFor(const CpuKernelContext &, int64_t total,
                                                int64_t per_unit,
                                                const std::function<void(int64_t, int64_t)> &work)
    {
        return aicpu_abi_op_parallel_for(total, per_unit, work ? RunRange : nullptr,
                                         const_cast<Work *>(&work));
    }

private:
    using Work = std::function<void(int64_t, int64_t)>;

    AICPU_PER_MODULE static void RunRange(void *work, int64_t begin, int64_t end)
    {
        op_detail::CallAndCatch([=] { (*static_cast<const Work *>(work))(begin, end); });
    }
};

} // namespace aicpu

#endif
