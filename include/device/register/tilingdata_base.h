/* tilingdata_base.h: the macros with which host code defines a tiling class.
 *
 * Such a class has no data but its fields, and those are public members under their own names. So
 * it has the layout of a plain struct with the same fields, and a kernel can also use it as that
 * struct.
 */
#ifndef AICPU_TILINGDATA_BASE_H
#define AICPU_TILINGDATA_BASE_H

#include "../kernel_tiling/kernel_tiling.h"
#include "../kernel_tiling/registration.h"
#include "../tiling/standard_headers.h"

namespace aicpu_tiling
{

inline void save(const char *name, const void *tiling, size_t size, void *buffer, size_t capacity)
{
    if (capacity < size)
        std::fprintf(
            stderr,
            "aicpu: warning: tiling: SaveToBuffer cuts %s short: it has %zu bytes, and the "
            "buffer has %zu\n",
            name, size, capacity);
    std::memcpy(buffer, tiling, capacity < size ? capacity : size);
}

} // namespace aicpu_tiling

/* Programs write the macros below with and without a semicolon, so each ends in a way that allows
 * both. The constructor also clears the padding, so that equal tilings are saved as equal bytes. */
#define __AICPU_TILING_METHODS(name)                                                               \
    name()                                                                                         \
    {                                                                                              \
        __builtin_memset(static_cast<void *>(this), 0, sizeof *this);                              \
    }                                                                                              \
    size_t GetDataSize() const                                                                     \
    {                                                                                              \
        return sizeof *this;                                                                       \
    }                                                                                              \
    void SaveToBuffer(void *__buffer, size_t __capacity) const                                     \
    {                                                                                              \
        ::aicpu_tiling::save(#name, this, sizeof *this, __buffer, __capacity);                     \
    }

#define __AICPU_ACCESSORS(name)                                                                    \
    decltype(name) get_##name() const                                                              \
    {                                                                                              \
        return name;                                                                               \
    }                                                                                              \
    void set_##name(decltype(name) __value)                                                        \
    {                                                                                              \
        name = __value;                                                                            \
    }

#define __AICPU_TYPED_ACCESSORS(type, name) __AICPU_ACCESSORS(name)

// clang-format off
#define BEGIN_TILING_DATA_DEF(name) class name { public: __AICPU_TILING_METHODS(name)
#define END_TILING_DATA_DEF };
// clang-format on

#define TILING_DATA_FIELD_DEF(type, name)                                                          \
    type name;                                                                                     \
    __AICPU_ACCESSORS(name)

#define TILING_DATA_FIELD_DEF_ARR(type, count, name)                                               \
    type name[count];                                                                              \
    type *get_##name() const                                                                       \
    {                                                                                              \
        return const_cast<type *>(name);                                                           \
    }                                                                                              \
    void set_##name(const type *__values)                                                          \
    {                                                                                              \
        __builtin_memmove(name, __values, sizeof name);                                            \
    }

#define TILING_DATA_FIELD_DEF_STRUCT(type, name)                                                   \
    type name;                                                                                     \
    type &get_##name()                                                                             \
    {                                                                                              \
        return name;                                                                               \
    }

/* The kernel of an operator package names each registered class without its namespace, because the
 * vendor's framework gives it a global struct of that name. Only such a kernel has a tiling key.
 * Any other program may have a plain struct of its own under the same name. */
#if defined TILING_KEY_VAR && !defined __AICPU_NO_TILING_KEY
namespace optiling
{
namespace __aicpu_kernel_names
{
}
} // namespace optiling
using namespace optiling::__aicpu_kernel_names;
#endif

/* kernel_tiling/registration.h explains how GET_TILING_DATA finds this function. */
#define REGISTER_TILING_DATA_CLASS(op, name)                                                       \
    namespace __aicpu_kernel_names                                                                 \
    {                                                                                              \
    using name = name;                                                                             \
    }                                                                                              \
    struct op##name##Helper;                                                                       \
    __attribute__((__unused__)) inline name *__aicpu_registered_tiling(                            \
        ::optiling::__aicpu_lookup<::aicpu_tiling::is_default(#op, sizeof #op - 1, #name "Op")>,   \
        op##name##Helper * = nullptr)                                                              \
    {                                                                                              \
        return nullptr;                                                                            \
    }

/* The tilings of high-level calls, with accessors. Each is also its plain struct. */
namespace optiling
{

class TCubeTiling : public ::TCubeTiling
{
public:
    __AICPU_TILING_METHODS(TCubeTiling)
    AICORE_TILING_FIELDS(__AICPU_ACCESSORS)
};

/* The kernel of an operator package never sees the host's class on the device. So it may use the
 * namespace optiling, and still name the plain struct without a prefix. */
#if defined TILING_KEY_VAR && !defined __AICPU_NO_TILING_KEY
using ::SoftMaxTiling;
#else
class SoftMaxTiling : public ::SoftMaxTiling
{
public:
    __AICPU_TILING_METHODS(SoftMaxTiling)
    __AICPU_SOFTMAX_FIELDS(__AICPU_ACCESSORS)
};
#endif

} // namespace optiling

#endif
