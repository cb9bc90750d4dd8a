/* node_def_builder.h: how a unit test describes the call of an operator. */
#ifndef AICPU_OPERATOR_NODE_DEF_BUILDER_H
#define AICPU_OPERATOR_NODE_DEF_BUILDER_H
#pragma GCC system_header

#include "cpu_kernel.h"
#include "cpu_kernel_register.h"
#include "cpu_kernel_utils.h"
#include "status.h"

struct BlkDimInfo {
    uint32_t block_num;
    uint32_t block_id;
};

namespace aicpu
{

/* Each call changes the node at once. */
class NodeDefBuilder
{
public:
    struct InputOutputNode {
        std::string node; /* the tensor's name */
        DataType d_type;
        std::vector<int64_t> dims;
        void *data;
        Format format;
    };

    static std::shared_ptr<NodeDef> CreateNodeDef() { return CpuKernelUtils::CreateNodeDef(); }

    NodeDefBuilder(NodeDef *node, std::string /* name */, std::string type) : node_(node)
    {
        node_->SetOpType(type);
    }

    NodeDefBuilder &Input(const InputOutputNode &input) { return Fill(node_->AddInputs(), input); }
    NodeDefBuilder &Output(const InputOutputNode &output)
    {
        return Fill(node_->AddOutputs(), output);
    }

    /* There is no overload for a string literal, as the vendor has none: it converts to bool. */
    NodeDefBuilder &Attr(std::string name, int32_t value) { return Attr(name, int64_t(value)); }
    NodeDefBuilder &Attr(std::string name, double value) { return Attr(name, float(value)); }

#define AICPU_BUILDER_ATTR(Type, Setter)                                                           \
    NodeDefBuilder &Attr(std::string name, Type value)                                             \
    {                                                                                              \
        New(name)->Setter(value);                                                                  \
        return *this;                                                                              \
    }

    AICPU_BUILDER_ATTR(int64_t, SetInt)
    AICPU_BUILDER_ATTR(float, SetFloat)
    AICPU_BUILDER_ATTR(bool, SetBool)
    AICPU_BUILDER_ATTR(DataType, SetDataType)
    AICPU_BUILDER_ATTR(const std::string &, SetString)
    AICPU_BUILDER_ATTR(Tensor *, SetTensor)
    AICPU_BUILDER_ATTR(const std::vector<bool> &, SetListBool)
    AICPU_BUILDER_ATTR(const std::vector<std::string> &, SetListString)
    AICPU_BUILDER_ATTR(const std::vector<int64_t> &, SetListInt)
    AICPU_BUILDER_ATTR(const std::vector<std::vector<int64_t>> &, SetListListInt)
    AICPU_BUILDER_ATTR(const std::vector<float> &, SetListFloat)
    AICPU_BUILDER_ATTR(const std::vector<DataType> &, SetListDataType)
    AICPU_BUILDER_ATTR(const std::vector<Tensor *> &, SetListTensor)
#undef AICPU_BUILDER_ATTR

    /* The third argument only says that these dimensions are a shape, or a list of shapes. */
    NodeDefBuilder &Attr(std::string name, const std::vector<int64_t> &dims, std::string)
    {
        const auto shape = CpuKernelUtils::CreateTensorShape();
        shape->SetDimSizes(dims);
        New(name)->SetTensorShape(shape.get());
        return *this;
    }

    NodeDefBuilder &Attr(std::string name, const std::vector<std::vector<int64_t>> &shapes,
                         std::string)
    {
        AttrValue *attr = New(name);
        for (const auto &dims : shapes)
            attr->AddListTensorShape()->SetDimSizes(dims);
        return *this;
    }

private:
    NodeDefBuilder &Fill(std::shared_ptr<Tensor> tensor, const InputOutputNode &wanted)
    {
        CpuKernelUtils::SetTensorName(wanted.node, tensor);
        tensor->SetDataType(wanted.d_type);
        tensor->GetTensorShape()->SetDimSizes(wanted.dims);
        tensor->GetTensorShape()->SetFormat(wanted.format);
        tensor->SetData(wanted.data);
        const int64_t size = wanted.data ? tensor->CalcDataSizeByShape() : 0;
        tensor->SetDataSize(size > 0 ? static_cast<uint64_t>(size) : 0);
        return *this;
    }

    /* The node's own attribute of that name, empty. */
    AttrValue *New(const std::string &name)
    {
        node_->AddAttrs(name, CpuKernelUtils::CreateAttrValue().get());
        return op_detail::View<AttrValue>(
            aicpu_abi_op_node_attr(op_detail::Unwrap<aicpu_op_node>(node_), name.c_str()));
    }

    NodeDef *node_;
};

} // namespace aicpu

#endif
