/* common_types.h: tensors, scalars, arrays and lists, as a wrapper sees them. */
#ifndef AICPU_OPDEV_COMMON_TYPES_H
#define AICPU_OPDEV_COMMON_TYPES_H
#pragma GCC system_header

#include "fast_vector.h"
#include "op_log.h"
#include "operator/exe_graph/runtime/shape.h"
#include "operator/graph/types.h"

namespace op
{

using DataType = ge::DataType;
using Format = ge::Format;
using Shape = gert::Shape;

constexpr size_t MAX_DIM_NUM = AICPU_OP_MAX_RANK;
using ShapeVector = FVector<int64_t, MAX_DIM_NUM>;
using Strides = FVector<int64_t, MAX_DIM_NUM>;

namespace internal
{

/* The element type of a C++ arithmetic type. */
template <class T>
constexpr DataType TypeOf()
{
    static_assert(std::is_arithmetic<T>::value && sizeof(T) <= 8, "no tensor has such elements");
    constexpr DataType integers[2][4] = {
        { ge::DT_UINT8, ge::DT_UINT16, ge::DT_UINT32, ge::DT_UINT64 },
        { ge::DT_INT8, ge::DT_INT16, ge::DT_INT32, ge::DT_INT64 }
    };
    if (std::is_floating_point<T>::value)
        return sizeof(T) == sizeof(float) ? ge::DT_FLOAT : ge::DT_DOUBLE;
    return std::is_same<T, bool>::value
               ? ge::DT_BOOL
               : integers[std::is_signed<T>::value][__builtin_ctz(sizeof(T))];
}

template <class T, aicpu_nn_kind kind>
struct Array {
    Array() = delete;

    uint64_t Size() const { return aicpu_abi_nn_array(this, kind).count; }
    const T *GetData() const
    {
        return static_cast<const T *>(aicpu_abi_nn_array(this, kind).values);
    }
    T operator[](uint64_t index) const { return index < Size() ? GetData()[index] : T(); }
};

} // namespace internal
} // namespace op

struct aclTensor {
    aclTensor() = delete;

    const op::Shape &GetViewShape() const { return AsShape(Layout().view); }
    const op::Shape &GetStorageShape() const { return AsShape(Layout().storage); }
    const op::Shape &GetOriginalShape() const { return AsShape(Layout().original); }
    void SetStorageShape(const op::Shape &shape) const { AsShape(Layout().storage) = shape; }
    void SetOriginalShape(const op::Shape &shape) const { AsShape(Layout().original) = shape; }

    /* The view becomes contiguous. */
    void SetViewShape(const op::Shape &shape)
    {
        AsShape(Layout().view) = shape;
        aicpu_abi_nn_make_contiguous(&Layout());
    }

    op::Strides GetViewStrides() const
    {
        return op::Strides(Layout().strides, Layout().strides + Layout().view.rank);
    }

    void SetViewStrides(const op::Strides &strides)
    {
        std::copy_n(strides.begin(), std::min(strides.size(), Layout().view.rank),
                    Layout().strides);
    }

    int64_t GetViewOffset() const { return Layout().offset; }
    void SetViewOffset(int64_t offset) const { Layout().offset = offset; }

    op::DataType GetDataType() const { return static_cast<op::DataType>(Layout().type); }
    void SetDataType(op::DataType type) { Layout().type = type; }

    op::Format GetViewFormat() const { return static_cast<op::Format>(Layout().view_format); }
    op::Format GetStorageFormat() const { return static_cast<op::Format>(Layout().storage_format); }
    op::Format GetOriginalFormat() const
    {
        return static_cast<op::Format>(Layout().original_format);
    }
    void SetViewFormat(op::Format format) { Layout().view_format = format; }
    void SetStorageFormat(op::Format format) { Layout().storage_format = format; }
    void SetOriginalFormat(op::Format format) { Layout().original_format = format; }

    /* Both count the view's elements. */
    int64_t Size() const { return GetViewShape().GetShapeSize(); }
    int64_t Numel() const { return Size(); }
    bool IsEmpty() const { return Size() == 0; }

private:
    static op::Shape &AsShape(aicpu_op_dims &dims) { return static_cast<op::Shape &>(dims); }
    aicpu_nn_layout &Layout() const { return *aicpu_abi_nn_layout(this); }
};

struct aclScalar {
    aclScalar() = delete;

    op::DataType GetDataType() const { return static_cast<op::DataType>(Value().type); }
    const void *GetData() const { return Value().values; }

    bool ToBool() const { return To<bool>(); }
    int8_t ToInt8() const { return To<int8_t>(); }
    int16_t ToInt16() const { return To<int16_t>(); }
    int32_t ToInt32() const { return To<int32_t>(); }
    int64_t ToInt64() const { return To<int64_t>(); }
    uint8_t ToUint8() const { return To<uint8_t>(); }
    uint16_t ToUint16() const { return To<uint16_t>(); }
    uint32_t ToUint32() const { return To<uint32_t>(); }
    uint64_t ToUint64() const { return To<uint64_t>(); }
    float ToFloat() const { return To<float>(); }
    double ToDouble() const { return To<double>(); }

private:
    aicpu_nn_array Value() const { return aicpu_abi_nn_array(this, AICPU_NN_SCALAR); }

    template <class T>
    T To() const
    {
        T converted = T();
        const aicpu_nn_array value = Value();
        if (value.count)
            aicpu_abi_nn_convert(&converted, op::internal::TypeOf<T>(), value.values, value.type);
        return converted;
    }
};

struct aclIntArray : op::internal::Array<int64_t, AICPU_NN_INT_ARRAY> {
};
struct aclFloatArray : op::internal::Array<float, AICPU_NN_FLOAT_ARRAY> {
};
struct aclBoolArray : op::internal::Array<bool, AICPU_NN_BOOL_ARRAY> {
};
struct aclTensorList : op::internal::Array<aclTensor *, AICPU_NN_TENSOR_LIST> {
};
struct aclScalarList : op::internal::Array<aclScalar *, AICPU_NN_SCALAR_LIST> {
};

namespace op
{
namespace internal
{

/* What the ToString functions return. */
struct Text {
    std::string text;
    const char *GetString() const { return text.c_str(); }
};

} // namespace internal

inline internal::Text ToString(DataType type)
{
    const char *name = aicpu_abi_op_type_name(type);
    return { name ? name : "DT_UNDEFINED" };
}

inline internal::Text ToString(Format format)
{
    const char *name = aicpu_abi_op_format_name(ge::GetPrimaryFormat(format));
    return { name ? name : "FORMAT_RESERVED" };
}

inline internal::Text ToString(const Shape &shape)
{
    std::string text;
    for (size_t i = 0; i < shape.GetDimNum(); i++)
        text += (i ? ", " : "") + std::to_string(shape[i]);
    return { "[" + text + "]" };
}

inline internal::Text ToString(const std::initializer_list<DataType> &types)
{
    std::string text;
    for (const DataType type : types)
        text += (text.empty() ? "" : ", ") + ToString(type).text;
    return { "[" + text + "]" };
}

} // namespace op

#endif
