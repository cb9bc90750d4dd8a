/* cpu_kernel.h: the base class of operators, and their registration under a type's name. */
#ifndef AICPU_OPERATOR_CPU_KERNEL_H
#define AICPU_OPERATOR_CPU_KERNEL_H
#pragma GCC system_header

#include "cpu_context.h"

namespace aicpu
{

/* Each run gets a new object. */
class CpuKernel
{
public:
    /* Returns 0 for success. */
    virtual uint32_t Compute(CpuKernelContext &context) = 0;
    virtual ~CpuKernel() {}
};

using KERNEL_CREATOR_FUN = std::function<std::shared_ptr<CpuKernel>()>;

template <class T, class... Args>
std::shared_ptr<T> MakeShared(Args &&...args)
{
    return std::shared_ptr<T>(new T(std::forward<Args>(args)...));
}

namespace op_detail
{

/* Its destructor runs when the module is unloaded, which takes the module's code away. */
struct AICPU_PER_MODULE Registrations {
    ~Registrations() { aicpu_abi_op_unregister(this); }

    static uint32_t Compute(void *creator, aicpu_op_node *context)
    {
        uint32_t status = 2; /* KERNEL_STATUS_INNER_ERROR */
        CallAndCatch([&] {
            if (const auto kernel = (*static_cast<KERNEL_CREATOR_FUN *>(creator))())
                status = kernel->Compute(*View<CpuKernelContext>(context));
        });
        return status;
    }

    static void Destroy(void *creator) { delete static_cast<KERNEL_CREATOR_FUN *>(creator); }

    static bool Add(const std::string &type, const KERNEL_CREATOR_FUN &creator)
    {
        static Registrations of_this_module;
        if (!creator)
            return false;
        aicpu_abi_op_register(&of_this_module, type.c_str(), new KERNEL_CREATOR_FUN(creator),
                              Compute, Destroy);
        return true;
    }
};

} // namespace op_detail

/* Both versions share one table. They are weak and not inline, because some projects declare them
 * again as weak. */
AICPU_PER_MODULE __attribute__((__weak__)) bool RegistCpuKernel(const std::string &type,
                                                                const KERNEL_CREATOR_FUN &creator)
{
    return op_detail::Registrations::Add(type, creator);
}

AICPU_PER_MODULE __attribute__((__weak__)) bool RegistCpuKernelV2(const std::string &type,
                                                                  const KERNEL_CREATOR_FUN &creator)
{
    return op_detail::Registrations::Add(type, creator);
}

} // namespace aicpu

#define AICPU_PASTE_(left, right) left##right
#define AICPU_PASTE(left, right) AICPU_PASTE_(left, right)

#define REGISTER_CPU_KERNEL(type, ...)                                                             \
    static const bool AICPU_PASTE(aicpu_is_registered_, __COUNTER__) __attribute__((__unused__)) = \
        ::aicpu::RegistCpuKernel(type, [] {                                                        \
            return std::shared_ptr<::aicpu::CpuKernel>(::aicpu::MakeShared<__VA_ARGS__>());        \
        })

#define REGISTER_CPU_KERNELV2(type, ...) REGISTER_CPU_KERNEL(type, __VA_ARGS__)

#endif
