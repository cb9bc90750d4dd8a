/* make_op_executor.h: the macros that make an executor, and that list a task's arguments. */
#ifndef AICPU_OPDEV_MAKE_OP_EXECUTOR_H
#define AICPU_OPDEV_MAKE_OP_EXECUTOR_H
#pragma GCC system_header

#include "data_type_utils.h"
#include "op_dfx.h"
#include "op_executor.h"
#include "operator/cpu_kernel_utils.h"
#include "shape_utils.h"

namespace op
{
namespace internal
{

/* What OP_INPUT or OP_OUTPUT makes. A list adds each of its tensors. */
struct Operands {
    std::vector<aicpu_nn_operand> operands;

    template <class... Args>
    Operands(aicpu_op_side side, const char *names, std::tuple<Args...> args)
    {
        AddAll(side, names, args, std::index_sequence_for<Args...>());
    }

    template <class Tuple, size_t... positions>
    void AddAll(aicpu_op_side side, const char *names, const Tuple &args,
                std::index_sequence<positions...>)
    {
        (void)std::initializer_list<int>{ (
            Add({ nullptr, side, names, positions }, std::get<positions>(args)), 0)... };
    }

    void Add(aicpu_nn_operand operand, std::nullptr_t) { operands.push_back(operand); }

    void Add(aicpu_nn_operand operand, const aclTensor *tensor)
    {
        operand.tensor = tensor;
        operands.push_back(operand);
    }

    void Add(aicpu_nn_operand operand, const aclTensorList *list)
    {
        for (uint64_t i = 0; list && i < list->Size(); i++)
            Add(operand, (*list)[i]);
    }
};

/* What OP_ATTR makes. A null pointer gives no attribute. */
struct Attributes {
    std::vector<std::shared_ptr<aicpu::AttrValue>> values;

    template <class... Args>
    static Attributes Of(const Args &...args)
    {
        Attributes made;
        (void)std::initializer_list<int>{ (made.Add(args), 0)... };
        return made;
    }

    aicpu::AttrValue &New()
    {
        values.push_back(aicpu::CpuKernelUtils::CreateAttrValue());
        return *values.back();
    }

    template <class T>
    typename std::enable_if<std::is_integral<T>::value || std::is_enum<T>::value>::type
    Add(T integer)
    {
        New().SetInt(static_cast<int64_t>(integer));
    }

    void Add(bool value) { New().SetBool(value); }
    void Add(double value) { New().SetFloat(static_cast<float>(value)); }
    void Add(DataType type) { New().SetDataType(static_cast<aicpu::DataType>(type)); }
    void Add(const std::string &text) { New().SetString(text); }
    void Add(const std::vector<int64_t> &list) { New().SetListInt(list); }
    void Add(const std::vector<float> &list) { New().SetListFloat(list); }
    void Add(const std::vector<bool> &list) { New().SetListBool(list); }
    void Add(const std::vector<std::string> &list) { New().SetListString(list); }
    void Add(std::nullptr_t) { values.push_back(nullptr); }
    void Add(const char *text) { text ? Add(std::string(text)) : Add(nullptr); }
    void Add(const aclIntArray *array) { AddArray<int64_t>(array); }
    void Add(const aclFloatArray *array) { AddArray<float>(array); }
    void Add(const aclBoolArray *array) { AddArray<bool>(array); }

    void Add(const aclScalar *scalar)
    {
        if (!scalar)
            Add(nullptr);
        else if (scalar->GetDataType() == ge::DT_BOOL)
            Add(scalar->ToBool());
        else if (CheckType(scalar->GetDataType(),
                           { ge::DT_FLOAT, ge::DT_DOUBLE, ge::DT_FLOAT16, ge::DT_BF16 }))
            Add(scalar->ToDouble());
        else
            Add(scalar->ToInt64());
    }

    /* Any other pointer would pass for a bool. */
    void Add(const void *) = delete;

    template <class T, class Array>
    void AddArray(const Array *array)
    {
        array ? Add(std::vector<T>(array->GetData(), array->GetData() + array->Size()))
              : Add(nullptr);
    }
};

} // namespace internal
} // namespace op

#define CREATE_EXECUTOR() UniqueExecutor()

#define OP_INPUT(...)                                                                              \
    ::op::internal::Operands(AICPU_OP_INPUT, #__VA_ARGS__, std::make_tuple(__VA_ARGS__))
#define OP_OUTPUT(...)                                                                             \
    ::op::internal::Operands(AICPU_OP_OUTPUT, #__VA_ARGS__, std::make_tuple(__VA_ARGS__))
#define OP_ATTR(...) ::op::internal::Attributes::Of(__VA_ARGS__)

/* A wrapper that chooses between the two kinds of core builds, and fails if it comes this way. */
#define ADD_TO_LAUNCHER_LIST_AICORE(Type, ...)                                                     \
    aicpu_abi_nn_lacks("aclnn calls of AI Core kernels, such as that of " #Type)
#define INFER_SHAPE(Type, ...) aicpu_abi_nn_lacks("INFER_SHAPE, which " #Type " uses")

#endif
