/* cpu_context.h: what an operator's Compute gets: its tensors and its attributes. */
#ifndef AICPU_OPERATOR_CPU_CONTEXT_H
#define AICPU_OPERATOR_CPU_CONTEXT_H
#pragma GCC system_header

#include "cpu_attr_value.h"
#include "cpu_tensor.h"

namespace aicpu
{

class NodeDef;

class CpuKernelContext
{
public:
    /* Both kinds of device run on this machine's CPUs. */
    explicit CpuKernelContext(DeviceType) : node_(aicpu_abi_op_node_new()) {}
    ~CpuKernelContext() { aicpu_abi_op_node_free(node_); }
    CpuKernelContext(const CpuKernelContext &) = delete;
    CpuKernelContext &operator=(const CpuKernelContext &) = delete;

    /* The tensors stay shared with the node. Returns a KERNEL_STATUS value. */
    uint32_t Init(NodeDef *node)
    {
        if (node)
            aicpu_abi_op_node_share(node_, op_detail::Unwrap<aicpu_op_node>(node));
        return node ? 0 : 1;
    }

    std::string GetOpType() const { return aicpu_abi_op_node_type(node_); }
    uint32_t GetInputsSize() const { return aicpu_abi_op_node_count(node_, AICPU_OP_INPUT); }
    uint32_t GetOutputsSize() const { return aicpu_abi_op_node_count(node_, AICPU_OP_OUTPUT); }

    /* Each is null for what is not there. */
    Tensor *Input(uint32_t index) const
    {
        return op_detail::View<Tensor>(aicpu_abi_op_node_tensor(node_, AICPU_OP_INPUT, index));
    }
    Tensor *Output(uint32_t index) const
    {
        return op_detail::View<Tensor>(aicpu_abi_op_node_tensor(node_, AICPU_OP_OUTPUT, index));
    }
    AttrValue *GetAttr(std::string name) const
    {
        return op_detail::View<AttrValue>(aicpu_abi_op_node_attr(node_, name.c_str()));
    }

private:
    aicpu_op_node *node_;
};

} // namespace aicpu

#endif
