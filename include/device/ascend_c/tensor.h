/* tensor.h: GlobalTensor and LocalTensor. A tensor only refers to memory, and does not own it. */
#ifndef AICPU_ASCEND_C_TENSOR_H
#define AICPU_ASCEND_C_TENSOR_H

#include "dtype.h"
#include "memory/shape_info.h"

namespace AscendC
{

/* Kernels write the fields of this directly, to make a tensor at an address. It has the layout of
 * aicore_tensor_view. */
struct TBuffAddr {
    uint64_t bufferAddr = AICORE_NO_ADDRESS;
    int64_t dataLen = AICORE_UNLIMITED;
    uint8_t logicPos = AICORE_NO_POSITION;
    bool __is_sizeless = false;
    uint32_t __allocation = 0;
};

using TTagType = int32_t;

/* The vendor's is a plain enum. Ours is scoped, because programs have their own READ and WRITE. */
enum class CacheRwMode {
#ifndef READ
    READ = 1,
#endif
#ifndef WRITE
    WRITE = 2,
#endif
#ifndef RW
    RW = 3
#endif
};

enum class CacheMode : uint8_t {
    CACHE_MODE_DISABLE = 0,
    CACHE_MODE_NORMAL = 1,
    CACHE_MODE_PERSISTENT = 4
};

} // namespace AscendC

namespace aicpu_ascendc
{

/* memory/tensor_trait.h adds TensorTrait. */
template <typename T>
struct primitive {
    using type = T;
};

#ifdef ASCENDC_CPU_DEBUG
constexpr bool is_cpu_debug = true;
#else
constexpr bool is_cpu_debug = false;
#endif

#define __AICORE_NEEDS_CPU_DEBUG(T, call)                                                          \
    static_assert(sizeof(T *) && aicpu_ascendc::is_cpu_debug,                                      \
                  call " does not exist on the device; put it under #ifdef ASCENDC_CPU_DEBUG")

/* What both kinds of tensor share. T is the type of an element, and never a TensorTrait. */
template <typename T>
struct tensor {
    using PrimType = T;

    union {
        aicore_tensor_view __view;
        AscendC::TBuffAddr address_;
    };
    uint64_t __count;
    const aicore_shape *__shape = nullptr;

    constexpr tensor(const aicore_tensor_view &view = {}, uint64_t count = 0)
        : __view(view), __count(count)
    {
    }

    __AICORE_CALL void SetShapeInfo(const AscendC::ShapeInfo &info) { __shape = keep_shape(info); }
    AscendC::ShapeInfo GetShapeInfo() const { return shape_info_of(__shape); }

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
        view.__view = __view;
        view.__view.address += bytes_of<T>(offset);
        view.__view.bytes_left = int64_t(__view.bytes_left - bytes_of<T>(offset));
        view.__shape = __shape;
        view.__count =
            count_in<typename View::PrimType>(bytes_of<T>(__count > offset ? __count - offset : 0));
        return view;
    }
};

/* A call that takes either kind of tensor has a parameter of this type. T is the tensor's own
 * template argument, so a program can name it in the call even if it is a TensorTrait. */
template <typename T>
struct any_tensor : tensor<typename primitive<T>::type> {
    using tensor<typename primitive<T>::type>::tensor;
};

} // namespace aicpu_ascendc

namespace AscendC
{

template <typename T>
using PrimT = typename aicpu_ascendc::primitive<T>::type;

template <typename T>
class GlobalTensor : public aicpu_ascendc::any_tensor<T>
{
public:
    using PrimType = PrimT<T>;

private:
    __AICORE_CALL PrimType &__scalar(const char *call, uint64_t index, bool is_write) const
    {
        return this->__at(call, index, is_write, this->__view.address, nullptr);
    }

public:
    void SetGlobalBuffer(PrimType *buffer, uint64_t count)
    {
        this->__view = { uintptr_t(buffer),
                         count ? int64_t(aicpu_ascendc::bytes_of<PrimType>(count))
                               : AICORE_UNLIMITED,
                         AICORE_POSITION_GM };
        this->__count = count;
    }

    void SetGlobalBuffer(PrimType *buffer)
    {
        SetGlobalBuffer(buffer, 0);
        this->__view.is_sizeless = true;
    }

    __AICORE_CALL uint64_t GetSize() const
    {
#ifdef __AICPU_CHECK__
        if (this->__view.is_sizeless)
            aicpu_abi_core_warn_of_size();
#endif
        return this->__count;
    }

    /* The L2 cache changes only how fast a kernel is, so aicpu has none. */
    template <CacheRwMode = CacheRwMode(3)>
    void SetL2CacheHint(CacheMode) const
    {
        __AICORE_NEEDS(PrimType, __AICORE_BY_PRODUCT(true, true, false, false, false),
                       "SetL2CacheHint");
    }

    const PrimType *GetPhyAddr() const
    {
        return GetPhyAddr(0);
    }
    PrimType *GetPhyAddr(uint64_t offset) const
    {
        return reinterpret_cast<PrimType *>((*this)[offset].__view.address);
    }

    __AICORE_CALL PrimType &operator()(uint64_t index) const
    {
        __AICORE_TOLERATES(__AICORE_BY_PRODUCT(true, true, false, false, false), "operator()",
                           "it for a GlobalTensor");
#ifdef __AICPU_CHECK__
        /* The library must see it, to tell this reference from a raw pointer. */
        return this->__at("operator()", index, false, false, nullptr);
#else
        return __scalar("operator()", index, false);
#endif
    }

    GlobalTensor operator[](uint64_t offset) const
    {
        return this->template __from<GlobalTensor>(offset);
    }

    template <typename U>
    __AICORE_CALL GlobalTensor<U> ReinterpretCast() const
    {
        __AICORE_TOLERATES(__AICPU_ARCH__ == 3510, "ReinterpretCast", "it for a GlobalTensor");
        return this->template __from<GlobalTensor<U>>(0);
    }

#ifdef __AICPU_CHECK__
    std::remove_cv_t<PrimType> GetValue(uint64_t index) const
    {
        std::remove_cv_t<PrimType> value;
        aicpu_abi_core_cached((void *)&__scalar("GetValue", index, false), &value, sizeof value,
                              false);
        return value;
    }

    void SetValue(uint64_t index, PrimType value) const
    {
        aicpu_abi_core_cached(&__scalar("SetValue", index, true), &value, sizeof value, true);
    }
#else
    std::remove_cv_t<PrimType> GetValue(uint64_t index) const
    {
        std::remove_cv_t<PrimType> value;
        __builtin_memcpy((void *)&value, (const void *)&__scalar("GetValue", index, false),
                         sizeof value);
        return value;
    }

    void SetValue(uint64_t index, PrimType value) const
    {
        __builtin_memcpy((void *)&__scalar("SetValue", index, true), &value, sizeof value);
    }
#endif
};

template <typename T>
class LocalTensor : public aicpu_ascendc::any_tensor<T>
{
public:
    using PrimType = PrimT<T>;

private:
    __AICORE_CALL PrimType &__scalar(const char *call, uint32_t index, bool is_write) const
    {
        const aicore_tensor_view &view = this->__view;
        const bool is_in_ub =
            view.position >= AICORE_POSITION_VECIN && view.position <= AICORE_POSITION_VECCALC &&
            view.address + (index + 1ULL) * sizeof(PrimType) <= aicpu_abi_core_ub_size;
        return this->__at(call, index, is_write, is_in_ub, aicpu_abi_core_ub);
    }

public:
    constexpr LocalTensor()
        : aicpu_ascendc::any_tensor<T>({ AICORE_NO_ADDRESS, AICORE_UNLIMITED, AICORE_NO_POSITION })
    {
    }

    __AICORE_CALL LocalTensor(TPosition position, uint32_t address, uint32_t count)
        : LocalTensor(aicpu_abi_core_local("LocalTensor", aicore_position(position), address,
                                           aicpu_ascendc::bytes_of<PrimType>(count)),
                      count)
    {
        __AICORE_TOLERATES(__AICORE_BY_PRODUCT(true, true, false, true, false), "LocalTensor",
                           "a tensor that is made from an address");
    }

    /* The TensorTrait gives the position and the size. */
    template <typename Trait = T, typename = typename Trait::LiteLayoutType>
    __AICORE_CALL LocalTensor(uint32_t address)
        : LocalTensor(Trait::tPos, address, Trait::__count())
    {
    }

    explicit LocalTensor(const aicore_tensor_view &view)
        : LocalTensor(view, aicpu_ascendc::count_in<PrimType>(view.bytes_left))
    {
    }

    LocalTensor(const aicore_tensor_view &view, uint64_t count)
        : aicpu_ascendc::any_tensor<T>{ view, count }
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
    uint32_t GetLength() const { return aicpu_ascendc::bytes_of<PrimType>(this->__count); }
    void SetBufferLen(uint32_t bytes) { this->__count = aicpu_ascendc::count_in<PrimType>(bytes); }
    __AICORE_CALL void SetUserTag(TTagType tag) const
    {
        aicpu_abi_core_set_tag(&this->__view, tag);
    }
    __AICORE_CALL TTagType GetUserTag() const { return aicpu_abi_core_tag(&this->__view); }
    int32_t GetPosition() const { return this->__view.position; }
    PrimType &operator()(uint32_t index) const { return __scalar("operator()", index, false); }
    LocalTensor operator[](uint32_t offset) const
    {
        return this->template __from<LocalTensor>(offset);
    }

    uint64_t GetPhyAddr(uint32_t offset = 0) const
    {
        return this->__view.address + aicpu_ascendc::bytes_of<PrimType>(offset);
    }

    /* These copy bytes, because tensors of different types may refer to the same memory. */
    PrimType GetValue(uint32_t index) const
    {
        PrimType value;
        __builtin_memcpy((void *)&value, &__scalar("GetValue", index, false), sizeof value);
        return value;
    }

    template <typename T1>
    void SetValue(uint32_t index, const T1 value) const
    {
        const PrimType converted = PrimType(value);
        __builtin_memcpy((void *)&__scalar("SetValue", index, true), &converted, sizeof converted);
    }

    template <typename U>
    LocalTensor<U> ReinterpretCast() const
    {
        return this->template __from<LocalTensor<U>>(0);
    }

    template <typename U>
    void SetAddrWithOffset(const LocalTensor<U> &source, uint32_t offset)
    {
        *this = source.template __from<LocalTensor>(offset);
    }

    /* The vendor does not document these two. They check nothing, because kernels set the position
     * before or after them, or not at all. */
    void SetAddr(const TBuffAddr &address)
    {
        const bool has_size = address.dataLen > 0 && address.dataLen <= UINT32_MAX;
        this->address_ = address;
        this->__count = has_size ? aicpu_ascendc::count_in<PrimType>(address.dataLen) : 0;
    }

    void InitBuffer(uint32_t address, uint32_t count)
    {
        this->__view = { address, int64_t(aicpu_ascendc::bytes_of<PrimType>(count)),
                         this->__view.position };
        this->__count = count;
    }

    /* Each line has the index of its first element, and then one data block. */
    void Print(uint32_t count = UINT32_MAX) const
    {
        __AICORE_NEEDS_CPU_DEBUG(PrimType, "LocalTensor::Print");
        static_assert(!aicpu_ascendc::is_among<PrimType, int4b_t>, "aicpu lacks Print for int4b_t");
        constexpr uint32_t per_line = ONE_BLK_SIZE / sizeof(PrimType);
        count = count < GetSize() ? count : GetSize();
        const PrimType *values = (const PrimType *)aicpu_abi_core_inspect("Print", &this->__view,
                                                                          count * sizeof(PrimType));
        for (uint32_t i = 0; i < count; i++) {
            if (i % per_line == 0)
                fprintf(stdout, "%04u:", i);
            fprintf(stdout, std::is_integral_v<PrimType> ? " %.0Lf" : " %Lg",
                    (long double)values[i]);
            if ((i + 1) % per_line == 0 || i + 1 == count)
                fputc('\n', stdout);
        }
    }

    int32_t ToFile(const char *name) const
    {
        __AICORE_NEEDS_CPU_DEBUG(PrimType, "LocalTensor::ToFile");
        const void *data = aicpu_abi_core_inspect("ToFile", &this->__view, GetLength());
        FILE *file = fopen(name, "wb");
        const bool is_written = file && fwrite(data, 1, GetLength(), file) == GetLength();
        return file && fclose(file) == 0 && is_written ? 0 : -1;
    }

    /* For a std::string, whose header is too slow to include. */
    template <typename String, typename = decltype(std::declval<const String &>().c_str())>
    int32_t ToFile(const String &name) const
    {
        return ToFile(name.c_str());
    }
};

} // namespace AscendC

#endif
