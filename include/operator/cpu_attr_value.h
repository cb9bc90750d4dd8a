/* cpu_attr_value.h: the value of an operator's attribute. Reading another kind than was set gives
 * zero, or something empty. */
#ifndef AICPU_OPERATOR_CPU_ATTR_VALUE_H
#define AICPU_OPERATOR_CPU_ATTR_VALUE_H
#pragma GCC system_header

#include "cpu_tensor.h"

/* The six members for one kind of plain value. */
#define AICPU_ATTR_MEMBERS(Name, Type, kind)                                                       \
    Type Get##Name() const                                                                         \
    {                                                                                              \
        return Item(kind, 0, static_cast<Type *>(nullptr));                                        \
    }                                                                                              \
    void Set##Name(const Type &value)                                                              \
    {                                                                                              \
        Add(kind, value);                                                                          \
    }                                                                                              \
    std::vector<Type> GetList##Name() const                                                        \
    {                                                                                              \
        return List<Type>(kind | AICPU_OP_LIST);                                                   \
    }                                                                                              \
    void SetList##Name(const std::vector<Type> &values)                                            \
    {                                                                                              \
        SetList(kind | AICPU_OP_LIST, values);                                                     \
    }                                                                                              \
    void AddList##Name(const Type &value)                                                          \
    {                                                                                              \
        Add(kind | AICPU_OP_LIST, value);                                                          \
    }                                                                                              \
    int32_t List##Name##Size() const                                                               \
    {                                                                                              \
        return Count(kind | AICPU_OP_LIST);                                                        \
    }

namespace aicpu
{

class AttrValue
{
public:
    AttrValue() = delete;

    AICPU_ATTR_MEMBERS(Int, int64_t, AICPU_OP_INT)
    AICPU_ATTR_MEMBERS(Float, float, AICPU_OP_FLOAT)
    AICPU_ATTR_MEMBERS(Bool, bool, AICPU_OP_BOOL)
    AICPU_ATTR_MEMBERS(String, std::string, AICPU_OP_STRING)
    AICPU_ATTR_MEMBERS(DataType, DataType, AICPU_OP_TYPE)

    std::vector<std::vector<int64_t>> GetListListInt() const
    {
        return List<std::vector<int64_t>>(AICPU_OP_INTS | AICPU_OP_LIST);
    }
    void SetListListInt(const std::vector<std::vector<int64_t>> &rows)
    {
        SetList(AICPU_OP_INTS | AICPU_OP_LIST, rows);
    }

    /* Tensors and shapes are stored as copies. What the getters return are views of those. */

    std::shared_ptr<Tensor> GetTensor() const { return TensorAt(AICPU_OP_TENSOR, 0); }
    bool SetTensor(const Tensor *tensor) { return tensor && AddTensor(AICPU_OP_TENSOR, tensor); }
    std::shared_ptr<Tensor> AddListTensor() { return AddTensor(kTensors, nullptr); }
    int32_t ListTensorSize() const { return Count(kTensors); }

    std::vector<Tensor> GetListTensor() const
    {
        std::vector<Tensor> tensors;
        for (int32_t i = 0; i < ListTensorSize(); i++)
            tensors.push_back(*TensorAt(kTensors, i));
        return tensors;
    }

    /* Returns how many it has stored. */
    uint32_t SetListTensor(const std::vector<Tensor *> &tensors)
    {
        const auto old = KeepAll(kTensors);
        aicpu_abi_op_attr_clear(attr_);
        for (const Tensor *tensor : tensors)
            if (tensor)
                AddTensor(kTensors, tensor);
        return static_cast<uint32_t>(ListTensorSize());
    }

    std::shared_ptr<TensorShape> GetTensorShape() const
    {
        return op_detail::ShareShape(TensorAt(AICPU_OP_SHAPE, 0));
    }

    bool SetTensorShape(const TensorShape *shape)
    {
        const auto old = KeepAll(AICPU_OP_SHAPE);
        return shape && AddTensor(AICPU_OP_SHAPE, nullptr)->SetTensorShape(shape);
    }

    std::shared_ptr<TensorShape> AddListTensorShape()
    {
        return op_detail::ShareShape(AddTensor(kShapes, nullptr));
    }
    int32_t ListTensorShapeSize() const { return Count(kShapes); }

    std::vector<TensorShape> GetListTensorShape() const
    {
        std::vector<TensorShape> shapes;
        for (int32_t i = 0; i < ListTensorShapeSize(); i++)
            shapes.push_back(*TensorAt(kShapes, i)->GetTensorShape());
        return shapes;
    }

    uint32_t SetListTensorShape(const std::vector<TensorShape *> &shapes)
    {
        const auto old = KeepAll(kShapes);
        aicpu_abi_op_attr_clear(attr_);
        for (const TensorShape *shape : shapes)
            if (shape)
                AddTensor(kShapes, nullptr)->SetTensorShape(shape);
        return static_cast<uint32_t>(ListTensorShapeSize());
    }

private:
    enum : unsigned {
        kTensors = AICPU_OP_TENSOR | AICPU_OP_LIST,
        kShapes = AICPU_OP_SHAPE | AICPU_OP_LIST
    };

    int32_t Count(unsigned kind) const
    {
        return static_cast<int32_t>(aicpu_abi_op_attr_count(attr_, kind));
    }

    /* The last parameter only picks the overload. */
    template <class T>
    T Item(unsigned kind, size_t index, T *) const
    {
        size_t size;
        const void *bytes = aicpu_abi_op_attr_item(attr_, kind, index, &size);
        return bytes ? *static_cast<const T *>(bytes) : T();
    }

    template <class Sequence>
    Sequence Elements(unsigned kind, size_t index) const
    {
        size_t size;
        const auto *first = static_cast<const typename Sequence::value_type *>(
            aicpu_abi_op_attr_item(attr_, kind, index, &size));
        return first ? Sequence(first, first + size / sizeof *first) : Sequence();
    }

    std::string Item(unsigned kind, size_t index, std::string *) const
    {
        return Elements<std::string>(kind, index);
    }
    std::vector<int64_t> Item(unsigned kind, size_t index, std::vector<int64_t> *) const
    {
        return Elements<std::vector<int64_t>>(kind, index);
    }

    template <class T>
    std::vector<T> List(unsigned kind) const
    {
        std::vector<T> values;
        for (size_t i = 0, count = aicpu_abi_op_attr_count(attr_, kind); i < count; i++)
            values.push_back(Item(kind, i, static_cast<T *>(nullptr)));
        return values;
    }

    template <class T>
    void Add(unsigned kind, const T &value)
    {
        aicpu_abi_op_attr_add(attr_, kind, &value, sizeof value);
    }
    void Add(unsigned kind, const std::string &text)
    {
        aicpu_abi_op_attr_add(attr_, kind, text.data(), text.size());
    }
    void Add(unsigned kind, const std::vector<int64_t> &row)
    {
        aicpu_abi_op_attr_add(attr_, kind, row.data(), row.size() * sizeof(int64_t));
    }

    template <class T>
    void SetList(unsigned kind, const std::vector<T> &values)
    {
        aicpu_abi_op_attr_clear(attr_);
        for (const T &value : values)
            Add(kind, value);
    }

    std::shared_ptr<Tensor> TensorAt(unsigned kind, int32_t index) const
    {
        return op_detail::ShareTensor(
            aicpu_abi_op_attr_tensor(attr_, kind, static_cast<size_t>(index)));
    }

    std::shared_ptr<Tensor> AddTensor(unsigned kind, const Tensor *model)
    {
        return op_detail::ShareTensor(aicpu_abi_op_attr_add_tensor(
            attr_, kind, model ? op_detail::Unwrap<aicpu_op_tensor>(model) : nullptr));
    }

    /* A setter may be passed views of what it replaces. */
    std::vector<std::shared_ptr<Tensor>> KeepAll(unsigned kind) const
    {
        std::vector<std::shared_ptr<Tensor>> kept;
        for (int32_t i = 0; i < Count(kind); i++)
            kept.push_back(TensorAt(kind, i));
        return kept;
    }

    aicpu_op_attr *attr_;
};

} // namespace aicpu

#undef AICPU_ATTR_MEMBERS

#endif
