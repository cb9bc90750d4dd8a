/* maths.h: the overloads of each call in aicpu/aicore/lib/maths.def. Each form of that table is a
 * macro here. */
#ifndef AICPU_ASCEND_C_LIB_MATHS_H
#define AICPU_ASCEND_C_LIB_MATHS_H

#include <aicpu/aicore/lib/maths_abi.h>

#include "common.h"
#include "maths_config.h"

namespace aicpu_ascendc
{

/* With a parameter of this type, one overload serves the forms with and without a count. It also
 * makes that overload a worse match than a program's own function of the same name. */
struct maths_count {
    uint32_t count = 0;
    bool is_given = false;

    constexpr maths_count() {}
    constexpr maths_count(uint32_t elements) : count(elements), is_given(true) {}
};

#define __AICORE_MATHS(call, form, sizes, traits, types, lane)                                     \
    constexpr uint32_t types_of_##call = (types);
#include <aicpu/aicore/lib/maths.def>

/* The default of each config. */
template <typename Config>
constexpr Config plain_config = {};

/* The operands that a call does not have are null. */
template <typename To, typename From = To>
__AICORE_CALL void maths(aicore_maths_function function, const scratch_tensor *scratch,
                         maths_count count, const AscendC::LocalTensor<To> &to,
                         const AscendC::LocalTensor<From> *a,
                         const AscendC::LocalTensor<From> *b = nullptr, double scalar = 0,
                         bool reuses_source = false, bool has_no_scratch = false)
{
    const aicore_maths_call call = { function,
                                     dtype_of<AscendC::PrimT<To>>(),
                                     dtype_of<AscendC::PrimT<From>>(),
                                     &to.__view,
                                     a ? &a->__view : nullptr,
                                     b ? &b->__view : nullptr,
                                     scalar,
                                     count.is_given ? count.count : (a ? a : b)->GetSize(),
                                     scratch ? scratch_of(*scratch, reuses_source)
                                             : scratch_from_pipe(reuses_source),
                                     has_no_scratch };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_maths(&call);
}

} // namespace aicpu_ascendc

// clang-format off

/* The parts of an overload. Each list of parameters or arguments is passed in parentheses. */

#define __AICORE_LIST(...) __VA_ARGS__
#define __AICORE_REUSE bool isReuseSource = false
#define __AICORE_TUNING(call) const call##Config &config = aicpu_ascendc::plain_config<call##Config>
#define __AICORE_ONE const LocalTensor<T> &src
#define __AICORE_TWO const LocalTensor<T> &src0, const LocalTensor<T> &src1
#define __AICORE_NEEDED aicpu_ascendc::maths_count count
#define __AICORE_OPTIONAL aicpu_ascendc::maths_count count = {}
#define __AICORE_TMP const aicpu_ascendc::scratch_tensor &sharedTmpBuffer
#define __AICORE_IS_TUNABLE (!int(config.algo) || __AICPU_ARCH__ == 3510)

/* The parentheses round the name keep a program's macro of that name from expanding. */
#define __AICORE_MATHS_CALL(call, types, head, is_allowed, parameters, scratch, arguments)         \
    template <typename T, __AICORE_LIST head>                                                      \
    __AICORE_CALL void (call)(const LocalTensor<T> &dst, __AICORE_LIST parameters)                 \
    {                                                                                              \
        __AICORE_NEEDS(T, aicpu_ascendc::is_in<T>(types) && (is_allowed),                          \
                       #call " with this type, in this form,");                                    \
        aicpu_ascendc::maths(AICORE_MATHS_##call, scratch, count, dst, __AICORE_LIST arguments);   \
    }

/* One overload with sharedTmpBuffer between `before` and `after`, and one without. */
#define __AICORE_MATHS_PAIR(call, types, head, is_allowed, before, after, arguments)               \
    __AICORE_MATHS_CALL(call, types, head, is_allowed,                                             \
                        (__AICORE_LIST before, __AICORE_LIST after), nullptr, arguments)           \
    __AICORE_MATHS_CALL(call, types, head, is_allowed,                                             \
                        (__AICORE_LIST before, __AICORE_TMP, __AICORE_LIST after),                 \
                        &sharedTmpBuffer, arguments)

/* The forms. */

#define __AICORE_MATHS_UNARY(call, types)                                                          \
    __AICORE_MATHS_PAIR(call, types, (__AICORE_REUSE), true, (__AICORE_ONE), (__AICORE_OPTIONAL),  \
                        (&src))

#define __AICORE_MATHS_COUNTED(call, types)                                                        \
    __AICORE_MATHS_PAIR(call, types, (__AICORE_REUSE), true, (__AICORE_ONE), (__AICORE_NEEDED),    \
                        (&src, {}, 0, isReuseSource))

#define __AICORE_MATHS_TUNED(call, types)                                                          \
    __AICORE_MATHS_PAIR(call, types, (__AICORE_REUSE, __AICORE_TUNING(call)), __AICORE_IS_TUNABLE, \
                        (__AICORE_ONE), (__AICORE_OPTIONAL), (&src, {}, 0, isReuseSource))

#define __AICORE_MATHS_NO_SCRATCH(call, types)                                                     \
    __AICORE_MATHS_CALL(call, types, (__AICORE_REUSE), true, (__AICORE_ONE, __AICORE_OPTIONAL),    \
                        nullptr, (&src))

/* The level has no default, and that tells this Exp from the basic one. */
#define __AICORE_MATHS_TAYLOR(call, types)                                                         \
    __AICORE_MATHS_PAIR(call, types, (uint8_t taylorExpandLevel, __AICORE_REUSE), true,            \
                        (__AICORE_ONE), (__AICORE_NEEDED),                                         \
                        (&src, {}, 0, isReuseSource, taylorExpandLevel == 0))

#define __AICORE_MATHS_CLAMP(call, types)                                                          \
    __AICORE_MATHS_PAIR(call, types, (__AICORE_REUSE), true, (__AICORE_ONE),                       \
                        (PrimT<T> scalar, __AICORE_NEEDED), (&src, {}, double(scalar)))

#define __AICORE_MATHS_AXPY(call, types)                                                           \
    __AICORE_MATHS_CALL(call, types, (typename U, __AICORE_REUSE),                                 \
                        aicpu_ascendc::is_in<U>(types) && sizeof(U) <= sizeof(T),                  \
                        (const LocalTensor<U> &src, PrimT<U> scalar, __AICORE_TMP, __AICORE_NEEDED), \
                        &sharedTmpBuffer, (&src, {}, double(scalar)))

#define __AICORE_MATHS_BINARY(call, types)                                                         \
    __AICORE_MATHS_PAIR(call, types, (__AICORE_REUSE), true, (__AICORE_TWO), (__AICORE_OPTIONAL),  \
                        (&src0, &src1))

#define __AICORE_MATHS_COUNTED_BINARY(call, types)                                                 \
    __AICORE_MATHS_PAIR(call, types, (__AICORE_REUSE), true, (__AICORE_TWO), (__AICORE_NEEDED),    \
                        (&src0, &src1))

#define __AICORE_MATHS_TUNED_WITH(call, types, sources, arguments)                                 \
    __AICORE_MATHS_PAIR(call, types, (__AICORE_REUSE, __AICORE_TUNING(call)), __AICORE_IS_TUNABLE, \
                        sources, (__AICORE_OPTIONAL), arguments)

#define __AICORE_MATHS_TUNED_BINARY(call, types)                                                   \
    __AICORE_MATHS_TUNED_WITH(call, types, (__AICORE_TWO), (&src0, &src1))

#define __AICORE_MATHS_POWER(call, types)                                                          \
    __AICORE_MATHS_TUNED_BINARY(call, types)                                                       \
    __AICORE_MATHS_TUNED_WITH(call, types, (__AICORE_ONE, PrimT<T> scalar), (&src, {}, double(scalar))) \
    __AICORE_MATHS_TUNED_WITH(call, types, (PrimT<T> scalar, __AICORE_ONE), ({}, &src, double(scalar)))

#define __AICORE_MATHS_SILU(call, types)                                                           \
    __AICORE_MATHS_CALL(call, types, (__AICORE_REUSE), true, (__AICORE_ONE, __AICORE_NEEDED),      \
                        nullptr, (&src))

#define __AICORE_MATHS_SWISH(call, types)                                                          \
    __AICORE_MATHS_CALL(call, types, (__AICORE_REUSE), true,                                       \
                        (__AICORE_ONE, __AICORE_NEEDED, PrimT<T> beta), nullptr,                   \
                        (&src, {}, double(beta)))

#define __AICORE_MATHS_GELU(call, types)                                                           \
    __AICORE_MATHS_PAIR(call, types, (bool highPrecision = false, bool highPerformance = false),   \
                        true, (__AICORE_ONE), (__AICORE_NEEDED), (&src))

#define __AICORE_MATHS_SWIGLU(call, types)                                                         \
    __AICORE_MATHS_PAIR(call, types, (__AICORE_REUSE), true, (__AICORE_TWO, float beta),           \
                        (__AICORE_OPTIONAL), (&src0, &src1, beta))
// clang-format on

namespace AscendC
{

#define __AICORE_MATHS(call, form, ...) __AICORE_MATHS_##form(call, aicpu_ascendc::types_of_##call)
#include <aicpu/aicore/lib/maths.def>

} // namespace AscendC

#endif
