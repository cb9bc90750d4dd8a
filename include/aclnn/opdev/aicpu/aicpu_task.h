/* aicpu_task.h: adds a run of an operator class to an executor. */
#ifndef AICPU_OPDEV_AICPU_TASK_H
#define AICPU_OPDEV_AICPU_TASK_H
#pragma GCC system_header

#include "aclnn/opdev/make_op_executor.h"

namespace op
{
namespace internal
{

/* The vendor caches an operator's tasks in it. Here it only says what kind of operator that is. */
struct AicpuTaskSpace {
    explicit AicpuTaskSpace(const std::string &, ge::UnknowShapeOpType shapes = ge::DEPEND_IN_SHAPE,
                            bool /* is_tensorflow */ = false)
        : computes_shapes(shapes == ge::DEPEND_SHAPE_RANGE || shapes == ge::DEPEND_COMPUTE)
    {
    }

    /* Marks an input that is also an output, which needs nothing special here. */
    void SetRef(size_t, bool = true) {}

    const bool computes_shapes;
};

struct AttributeNames {
    AttributeNames(std::initializer_list<std::string> list = {}) : names(list) {}
    AttributeNames(const std::vector<std::string> &list) : names(list) {}

    static AttributeNames Of(const AttributeNames &given = AttributeNames()) { return given; }

    std::vector<std::string> names;
};

struct AicpuTask {
    std::vector<aicpu_nn_operand> operands;
    Attributes attributes;

    void Take(const Operands &more)
    {
        operands.insert(operands.end(), more.operands.begin(), more.operands.end());
    }
    void Take(const Attributes &given) { attributes = given; }

    aclnnStatus AddTo(aclOpExecutor *executor, const char *type,
                      const std::vector<std::string> &names) const
    {
        CHECK_COND(names.size() == attributes.values.size(), ACLNN_ERR_INNER_WRONG_ATTR_INFO_SIZE,
                   "%s has %zu names in OP_ATTR_NAMES, but %zu values in OP_ATTR", type,
                   names.size(), attributes.values.size());
        const auto node = aicpu::CpuKernelUtils::CreateNodeDef();
        node->SetOpType(type);
        for (size_t i = 0; i < names.size(); i++)
            node->AddAttrs(names[i], attributes.values[i].get());
        return aicpu_abi_nn_add_task(executor, aicpu::op_detail::Unwrap<aicpu_op_node>(node.get()),
                                     operands.data(), operands.size());
    }
};

template <class... Parts>
aclnnStatus AddAicpuTask(aclOpExecutor *executor, const AicpuTaskSpace &space, const char *type,
                         const AttributeNames &names, const Parts &...parts)
{
    if (space.computes_shapes)
        return aicpu_abi_nn_lacks("operators whose kernel decides the shapes of its outputs "
                                  "(DEPEND_SHAPE_RANGE and DEPEND_COMPUTE)");
    AicpuTask task;
    (void)std::initializer_list<int>{ (task.Take(parts), 0)... };
    return task.AddTo(executor, type, names.names);
}

} // namespace internal
} // namespace op

#define OP_ATTR_NAMES(...) ::op::internal::AttributeNames::Of(__VA_ARGS__)

/* It uses two of the caller's variables: `executor` and `space`. Names and values pair up by
 * position. */
#define ADD_TO_LAUNCHER_LIST_AICPU(Type, ...)                                                      \
    ::op::internal::AddAicpuTask(executor, space, #Type, __VA_ARGS__)

#endif
