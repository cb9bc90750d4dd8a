/* kernel_util.h: the small helpers and constants that most operators use. */
#ifndef AICPU_OPERATOR_KERNEL_UTIL_H
#define AICPU_OPERATOR_KERNEL_UTIL_H
#pragma GCC system_header

#include <climits>
#include <cmath>

#include "aicpu_operator_eigen.h"
#include "cpu_context.h"
#include "log.h"
#include "status.h"

namespace aicpu
{

constexpr uint32_t kResvCpuNum = 2;
constexpr uint32_t kThreadNum = 32;
constexpr uint64_t kEigenAlignmentBytes = 16;

constexpr uint32_t kFirstInputIndex = 0, kSecondInputIndex = 1, kThirdInputIndex = 2,
                   kFourthInputIndex = 3, kFifthInputIndex = 4, kSixthInputIndex = 5,
                   kSeventhInputIndex = 6, kEighthInputIndex = 7, kNinthInputIndex = 8,
                   kTenthInputIndex = 9, kEleventhInputIndex = 10, kTwelfthInputIndex = 11;
constexpr uint32_t kFirstOutputIndex = 0, kSecondOutputIndex = 1, kThirdOutputIndex = 2;
constexpr int kRank1 = 1, kRank2 = 2, kRank3 = 3, kRank4 = 4, kRank5 = 5, kRank6 = 6, kRank7 = 7,
              kRank8 = 8;
constexpr size_t INPUT_NUM0 = 0, INPUT_NUM1 = 1, INPUT_NUM2 = 2, INPUT_NUM3 = 3, INPUT_NUM4 = 4,
                 INPUT_NUM5 = 5, INPUT_NUM6 = 6, INPUT_NUM7 = 7, INPUT_NUM8 = 8, INPUT_NUM9 = 9,
                 INPUT_NUM32 = 32;

/* Passed to NormalCheck in place of a count, each skips its side. */
constexpr int32_t kDynamicInput = -1;
constexpr int32_t kDynamicOutput = -2;

/* There must be at least so many inputs, and exactly so many outputs. Each needs data, unless a
 * dimension is 0. */
inline uint32_t NormalCheck(CpuKernelContext &context, uint32_t inputs, uint32_t outputs)
{
    return aicpu_abi_op_check_tensors(op_detail::Unwrap<aicpu_op_node>(&context), inputs, outputs);
}

inline uint32_t NormalCheck(CpuKernelContext &context, uint32_t inputs, uint32_t outputs,
                            const std::vector<std::string> &attrs)
{
    if (const uint32_t status = NormalCheck(context, inputs, outputs))
        return status;
    for (const std::string &name : attrs)
        KERNEL_CHECK_NULLPTR(context.GetAttr(name), KERNEL_STATUS_PARAM_INVALID,
                             "%s needs the attribute \"%s\"", context.GetOpType(), name)
    return KERNEL_STATUS_OK;
}

/* There must be two inputs of one type, and one output. */
inline uint32_t NormalMathCheck(CpuKernelContext &context)
{
    return aicpu_abi_op_check_math(op_detail::Unwrap<aicpu_op_node>(&context));
}

inline int32_t GetPrimaryFormat(int32_t format)
{
    return format & 0xFF;
}

inline std::string DTypeStr(DataType type)
{
    const char *name = aicpu_abi_op_type_name(type);
    return name ? name : "DT_UNDEFINED";
}

inline std::string FormatToSerialString(Format format)
{
    const char *name = aicpu_abi_op_format_name(GetPrimaryFormat(format));
    return name ? name : "FORMAT_RESERVED";
}

template <class T>
std::string FmtToStr(const T &value)
{
    std::ostringstream text;
    text << value;
    return text.str();
}

template <class T>
std::string VectorToString(const std::vector<T> &values)
{
    std::string text;
    for (size_t i = 0; i < values.size(); i++)
        text += (i ? ", " : "") + FmtToStr(values[i]);
    return text;
}

template <class From, class To>
To *PtrToPtr(From *pointer)
{
    return reinterpret_cast<To *>(pointer);
}

template <class From, class To>
const To *PtrToPtr(const From *pointer)
{
    return reinterpret_cast<const To *>(pointer);
}

/* Exact, for floating-point types too. */
template <class T>
bool IsValueEqual(T left, T right)
{
    return left == right;
}

/* Unlike memcpy_s and memset_s, these two take more than 2 GiB. */
inline bool BiggerMemCpy(void *to, size_t capacity, const void *from, size_t count)
{
    if (count > capacity || (count && (!to || !from)))
        return false;
    if (count)
        std::memmove(to, from, count);
    return true;
}

inline bool BiggerMemSet(void *to, size_t capacity, int value, size_t count)
{
    if (count > capacity || (count && !to))
        return false;
    if (count)
        std::memset(to, value, count);
    return true;
}

/* The quotient, rounded up; 0 for a base of 0. */
inline int64_t CeilMultiple(int64_t value, int64_t base)
{
    return base ? value / base + (value % base != 0 && (value < 0) == (base < 0)) : 0;
}

/* True if the product fits. */
inline bool CheckInt64MulOverflow(int64_t left, int64_t right)
{
    int64_t product;
    return !__builtin_mul_overflow(left, right, &product);
}

inline bool AddrAlignedCheck(const void *address, uint64_t alignment = kEigenAlignmentBytes)
{
    return alignment && reinterpret_cast<uintptr_t>(address) % alignment == 0;
}

inline bool IsScalar(const std::vector<int64_t> &dims)
{
    return dims.empty();
}

inline bool IsVector(const std::vector<int64_t> &dims)
{
    return dims.size() == 1;
}

inline bool IsMatrix(const std::vector<int64_t> &dims)
{
    return dims.size() == 2;
}

inline bool IsVectorOrHigher(const std::vector<int64_t> &dims)
{
    return !dims.empty();
}

/* Whether it has no data, or a dimension of 0. */
inline bool IsEmptyTensor(Tensor *tensor)
{
    return !tensor || !tensor->GetData() ||
           aicpu_abi_op_tensor_is_empty(op_detail::Unwrap<aicpu_op_tensor>(tensor));
}

inline int64_t GetMaxCompilerCoreNum()
{
    return aicpu_abi_op_cpu_count();
}

} // namespace aicpu

#endif
