/* cpu_node_def.h: the description of one call of an operator: its type, tensors and attributes. */
#ifndef AICPU_OPERATOR_CPU_NODE_DEF_H
#define AICPU_OPERATOR_CPU_NODE_DEF_H
#pragma GCC system_header

#include "cpu_attr_value.h"

namespace aicpu
{

class NodeDef
{
public:
    NodeDef() = delete;

    std::string GetOpType() const { return aicpu_abi_op_node_type(node_); }
    void SetOpType(const std::string &type) { aicpu_abi_op_node_set_type(node_, type.c_str()); }

    /* The tensors are live views. One that is not there is null. */
    std::shared_ptr<Tensor> AddInputs() { return Add(AICPU_OP_INPUT); }
    std::shared_ptr<Tensor> AddOutputs() { return Add(AICPU_OP_OUTPUT); }
    std::shared_ptr<Tensor> MutableInputs(int32_t index) const { return At(AICPU_OP_INPUT, index); }
    std::shared_ptr<Tensor> MutableOutputs(int32_t index) const
    {
        return At(AICPU_OP_OUTPUT, index);
    }
    int32_t InputsSize() const { return Count(AICPU_OP_INPUT); }
    int32_t OutputsSize() const { return Count(AICPU_OP_OUTPUT); }

    /* Stores a copy. */
    bool AddAttrs(const std::string &name, const AttrValue *attr)
    {
        if (attr)
            aicpu_abi_op_node_set_attr(node_, name.c_str(), op_detail::Unwrap<aicpu_op_attr>(attr));
        return attr != nullptr;
    }

    std::unordered_map<std::string, std::shared_ptr<AttrValue>> Attrs() const
    {
        std::unordered_map<std::string, std::shared_ptr<AttrValue>> attrs;
        for (size_t i = 0; const char *name = aicpu_abi_op_node_attr_name(node_, i); i++) {
            aicpu_op_attr *attr = aicpu_abi_op_node_attr(node_, name);
            aicpu_abi_op_attr_retain(attr);
            attrs[name] = op_detail::Own<AttrValue>(attr, aicpu_abi_op_attr_release);
        }
        return attrs;
    }

    /* The bytes are in a format of aicpu's own, and no protobuf. */
    bool SerializeToString(std::string &bytes) const
    {
        bytes.resize(aicpu_abi_op_node_encode(node_, nullptr));
        aicpu_abi_op_node_encode(node_, &bytes[0]);
        return true;
    }

private:
    std::shared_ptr<Tensor> Add(aicpu_op_side side)
    {
        return op_detail::ShareTensor(aicpu_abi_op_node_add(node_, side));
    }
    std::shared_ptr<Tensor> At(aicpu_op_side side, int32_t index) const
    {
        return op_detail::ShareTensor(
            aicpu_abi_op_node_tensor(node_, side, static_cast<uint32_t>(index)));
    }
    int32_t Count(aicpu_op_side side) const
    {
        return static_cast<int32_t>(aicpu_abi_op_node_count(node_, side));
    }

    aicpu_op_node *node_;
};

} // namespace aicpu

#endif
