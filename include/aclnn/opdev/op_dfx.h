/* op_dfx.h: the macros that open a wrapper's functions. The vendor's feed its profiler. Here they
 * let messages name the aclnn function, and the line that called it. */
#ifndef AICPU_OPDEV_OP_DFX_H
#define AICPU_OPDEV_OP_DFX_H
#pragma GCC system_header

#include "op_def.h"
#include "op_log.h"

namespace op
{
namespace internal
{

struct CallScope {
    CallScope(const char *name, const void *caller) { aicpu_abi_nn_enter(name, caller); }
    ~CallScope() { aicpu_abi_nn_leave(); }
    CallScope(const CallScope &) = delete;
};

/* Parameters that only these macros name still count as used. */
template <class... Args>
int Mention(const Args &...)
{
    return 0;
}

} // namespace internal
} // namespace op

#define DFX_IN(...) ::op::internal::Mention(__VA_ARGS__)
#define DFX_OUT(...) ::op::internal::Mention(__VA_ARGS__)
#define L0_DFX(name, ...) ::op::internal::Mention(__VA_ARGS__)

#define L2_DFX_PHASE_1(name, ...)                                                                  \
    const ::op::internal::CallScope aicpu_call_scope(#name "GetWorkspaceSize",                     \
                                                     __builtin_return_address(0));                 \
    ::op::internal::Mention(__VA_ARGS__)

#define L2_DFX_PHASE_2(name)                                                                       \
    const ::op::internal::CallScope aicpu_call_scope(#name, __builtin_return_address(0))

#endif
