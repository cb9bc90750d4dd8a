/* cpu_kernel_register.h: finds operators by their type, and runs one on the calling thread. */
#ifndef AICPU_OPERATOR_CPU_KERNEL_REGISTER_H
#define AICPU_OPERATOR_CPU_KERNEL_REGISTER_H
#pragma GCC system_header

#include "cpu_kernel.h"

namespace aicpu
{

/* It holds nothing: the process has one registry, in the library. */
class CpuKernelRegister
{
public:
    AICPU_PER_MODULE static CpuKernelRegister &Instance()
    {
        static CpuKernelRegister instance;
        return instance;
    }

    /* Returns what Compute returns. If there is no such operator, or it crashes, throws or outruns
     * its time limit, that is printed, and the result is KERNEL_STATUS_INNER_ERROR. */
    AICPU_IN_CALLER uint32_t RunCpuKernel(CpuKernelContext &context)
    {
        return aicpu_abi_op_run(op_detail::Unwrap<aicpu_op_node>(&context));
    }

    /* A new object, or null. */
    std::shared_ptr<CpuKernel> GetCpuKernel(const std::string &type)
    {
        const auto *creator = static_cast<KERNEL_CREATOR_FUN *>(aicpu_abi_op_creator(type.c_str()));
        return creator ? (*creator)() : nullptr;
    }

    std::vector<std::string> GetAllRegisteredOpTypes() const
    {
        std::vector<char> names;
        size_t size;
        while ((size = aicpu_abi_op_types(names.data(), names.size())) > names.size())
            names.resize(size);
        std::vector<std::string> types;
        for (size_t at = 0; at < size; at += types.back().size() + 1)
            types.push_back(&names[at]);
        return types;
    }
};

} // namespace aicpu

#endif
