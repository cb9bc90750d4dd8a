/* tensor.h: GlobalTensor and LocalTensor. A tensor only refers to memory, and does not own it. */
#ifndef AICPU_ASCEND_C_TENSOR_H
#define AICPU_ASCEND_C_TENSOR_H

#include "dtype.h"

namespace AscendC
{

/* Kernels write the fields of this directly, to make a tensor at an address. It has the layout of
 * aicore_tensor_view. */
struct TBuffAddr {
    uint64_t bufferAddr = AICORE_NO_ADDRESS;
    int64_t dataLen = AICORE_UNLIMITED;
    uint8_t logicPos = AICORE_NO_POSITION;
};

} // namespace AscendC

namespace aicpu_ascendc
{

/* What both kinds of tensor share. A call that takes either kind has a parameter of this type. */
template <typename T>
struct tensor {
    using PrimType = T;

    union {
        aicore_tensor_view __view;
        AscendC::TBuffAddr address_;
    };
    uint64_t __count;

    constexpr tensor(const aicore_tensor_view &view = {}, uint64_t count = 0)
        : __view(view), __count(count)
    {
    }

    /* Returns one element. `is_usable` is false if only the library can tell where that is. */
    __AICORE_CALL T &__at(const char *call, uint64_t index, bool is_write, bool is_usable,
                          char *base) const
    {
        static_assert(!is_among<T, int4b_t>, "an int4b_t has no address; cast the tensor to bytes");
        if (is_usable && __view.bytes_left >= 0 && index < uint64_t(__view.bytes_left) / sizeof(T))
            return reinterpret_cast<T *>(uintptr_t(base) + __view.address)[index];
        return *static_cast<T *>(aicpu_abi_core_element(call, &__view, index, sizeof(T), is_write));
    }

    /* The rest of this tensor from an element on, as a tensor of the type View. */
    template <typename View>
    View __from(uint64_t offset) const
    {
        View view;
        view.__view = { __view.address + bytes_of<T>(offset),
                        int64_t(__view.bytes_left - bytes_of<T>(offset)), __view.position };
        view.__count =
            count_in<typename View::PrimType>(bytes_of<T>(__count > offset ? __count - offset : 0));
        return view;
    }
};

} // namespace aicpu_ascendc

namespace AscendC
{

template <typename T>
class GlobalTensor : public aicpu_ascendc::tensor<T>
{
    __AICORE_CALL T &__scalar(const char *call, uint64_t index, bool is_write) const
    {
        return this->__at(call, index, is_write, this->__view.address, nullptr);
    }

public:
    void SetGlobalBuffer(T *buffer, uint64_t count = 0)
    {
        this->__view = { uintptr_t(buffer),
                         count ? int64_t(aicpu_ascendc::bytes_of<T>(count)) : AICORE_UNLIMITED,
                         AICORE_POSITION_GM };
        this->__count = count;
    }

    uint64_t GetSize() const { return this->__count; }
    const T *GetPhyAddr() const { return GetPhyAddr(0); }
    T *GetPhyAddr(uint64_t offset) const
    {
        return reinterpret_cast<T *>((*this)[offset].__view.address);
    }
    T &operator()(uint64_t index) const { return __scalar("operator()", index, false); }
    GlobalTensor operator[](uint64_t offset) const
    {
        return this->template __from<GlobalTensor>(offset);
    }

    template <typename U>
    GlobalTensor<U> ReinterpretCast() const
    {
        return this->template __from<GlobalTensor<U>>(0);
    }

#ifdef __AICPU_CHECK__
    std::remove_cv_t<T> GetValue(uint64_t index) const
    {
        std::remove_cv_t<T> value;
        aicpu_abi_core_cached((void *)&__scalar("GetValue", index, false), &value, sizeof value,
                              false);
        return value;
    }

    void SetValue(uint64_t index, T value) const
    {
        aicpu_abi_core_cached(&__scalar("SetValue", index, true), &value, sizeof value, true);
    }
#else
    std::remove_cv_t<T> GetValue(uint64_t index) const
    {
        std::remove_cv_t<T> value;
        __builtin_memcpy((void *)&value, (const void *)&__scalar("GetValue", index, false),
                         sizeof value);
        return value;
    }

    void SetValue(uint64_t index, T value) const
    {
        __builtin_memcpy((void *)&__scalar("SetValue", index, true), &value, sizeof value);
    }
#endif
};

template <typename T>
class LocalTensor : public aicpu_ascendc::tensor<T>
{
    __AICORE_CALL T &__scalar(const char *call, uint32_t index, bool is_write) const
    {
        const aicore_tensor_view &view = this->__view;
        const bool is_in_ub = view.position >= AICORE_POSITION_VECIN &&
                              view.position <= AICORE_POSITION_VECCALC &&
                              view.address + (index + 1ULL) * sizeof(T) <= aicpu_abi_core_ub_size;
        return this->__at(call, index, is_write, is_in_ub, aicpu_abi_core_ub);
    }

public:
    constexpr LocalTensor()
        : aicpu_ascendc::tensor<T>({ AICORE_NO_ADDRESS, AICORE_UNLIMITED, AICORE_NO_POSITION })
    {
    }

    LocalTensor(TPosition position, uint32_t address, uint32_t count)
        : LocalTensor(aicpu_abi_core_local("LocalTensor", aicore_position(position), address,
                                           aicpu_ascendc::bytes_of<T>(count)),
                      count)
    {
    }

    explicit LocalTensor(const aicore_tensor_view &view)
        : LocalTensor(view, aicpu_ascendc::count_in<T>(view.bytes_left))
    {
    }

    LocalTensor(const aicore_tensor_view &view, uint64_t count)
        : aicpu_ascendc::tensor<T>{ view, count }
    {
    }

    /* `z = x + y` computes into the memory of z. Only an expression of tensors has __assign_to. */
    template <typename Expression, typename = decltype(std::declval<Expression &>().__assign_to(
                                       std::declval<const LocalTensor &>()))>
    __AICORE_CALL const LocalTensor &operator=(Expression &&expression) const
    {
        expression.__assign_to(*this);
        return *this;
    }

    uint32_t GetSize() const { return this->__count; }
    void SetSize(uint32_t count) { this->__count = count; }
    int32_t GetPosition() const { return this->__view.position; }
    T &operator()(uint32_t index) const { return __scalar("operator()", index, false); }
    LocalTensor operator[](uint32_t offset) const
    {
        return this->template __from<LocalTensor>(offset);
    }

    uint64_t GetPhyAddr(uint32_t offset = 0) const
    {
        return this->__view.address + aicpu_ascendc::bytes_of<T>(offset);
    }

    /* These copy bytes, because tensors of different types may refer to the same memory. */
    T GetValue(uint32_t index) const
    {
        T value;
        __builtin_memcpy((void *)&value, &__scalar("GetValue", index, false), sizeof value);
        return value;
    }

    template <typename T1>
    void SetValue(uint32_t index, const T1 value) const
    {
        const T converted = T(value);
        __builtin_memcpy((void *)&__scalar("SetValue", index, true), &converted, sizeof converted);
    }

    template <typename U>
    LocalTensor<U> ReinterpretCast() const
    {
        return this->template __from<LocalTensor<U>>(0);
    }
};

} // namespace AscendC

#endif
