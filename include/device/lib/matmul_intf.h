/* matmul_intf.h: the Matmul class, which multiplies matrices of any size. See docs/cube.md. */
#ifndef AICPU_MATMUL_INTF_H
#define AICPU_MATMUL_INTF_H

#include "../ascend_c/matmul_types.h"
#include "../kernel_operator.h"

#ifdef ASCENDC_CUBE_ONLY
#define __AICORE_CUBE_ONLY true
#else
#define __AICORE_CUBE_ONLY false
#endif

#define __AICORE_VALIDATE_TENSOR(call)                                                             \
    __AICORE_NEEDS(SrcT, __AICPU_ARCH__ != 1001, call);                                            \
    __AICORE_NEEDS(SrcT, !(aicpu_ascendc::is_among<SrcT, int4b_t>) || __has_everything,            \
                   call " with int4b_t");                                                          \
    __AICORE_NEEDS(SrcT, !(aicpu_ascendc::is_among<SrcT, bfloat16_t>) || __AICPU_ARCH__ != 2002,   \
                   call " with bfloat16_t")

#define __AICORE_SETTERS(call, which)                                                              \
    void call(const aicpu_ascendc::tensor<SrcT> &matrix, bool isTranspose = false)                 \
    {                                                                                              \
        __AICORE_VALIDATE_TENSOR(#call);                                                           \
        __set(which, { matrix.__view, 0, true, false, isTranspose });                              \
    }                                                                                              \
    void call(SrcT scalar, bool = false)                                                           \
    {                                                                                              \
        __AICORE_NEEDS(SrcT, __has_everything, #call " with a scalar");                            \
        __AICORE_NEEDS(SrcT, (aicpu_ascendc::is_among<SrcT, half, float>),                         \
                       #call " with a scalar other than half or float");                           \
        __set(which, { {}, float(scalar), true, true, false });                                    \
    }

namespace AscendC
{

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE = C_TYPE,
          const auto &CFG = CFG_NORM, bool __is_cube_only = __AICORE_CUBE_ONLY>
class Matmul
{
    static_assert(aicpu_ascendc::validate_matmul_types<A_TYPE, B_TYPE, C_TYPE>());
    static constexpr bool __has_everything = __AICPU_ARCH__ == 2201 || __AICPU_ARCH__ == 3510;

    using SrcT = typename A_TYPE::T;
    using DstT = typename C_TYPE::T;
    using BiasT = typename BIAS_TYPE::T;

    aicore_matmul __state = {
        { aicpu_ascendc::describe_matrix<A_TYPE>(), aicpu_ascendc::describe_matrix<B_TYPE>(),
          aicpu_ascendc::describe_matrix<C_TYPE>(), aicpu_ascendc::describe_matrix<BIAS_TYPE>() },
        aicpu_abi_blas_multiply,
        int32_t(CFG.iterateOrder),
        CFG.scheduleType == ScheduleType::OUTER_PRODUCT,
        __is_cube_only,
    };

    __AICORE_CALL void __set(int which, const aicore_matmul_operand &operand)
    {
        aicpu_abi_core_matmul_set(&__state, which, &operand);
    }
    __AICORE_CALL void __get(const aicore_matmul_store &store)
    {
        aicpu_abi_core_matmul_get(&__state, &store);
    }

public:
    __AICORE_CALL Matmul()
    {
        /* Host code may hold such an object too, and only a kernel can be warned. */
        if (aicpu_ascendc::is_among<SrcT, int4b_t> && aicpu_abi_core_type)
            __AICORE_TOLERATES(__AICPU_ARCH__ != 3510, "Matmul", "int4b_t");
    }

    __AICORE_CALL void Init(const TCubeTiling *tiling, TPipe * = nullptr)
    {
        __AICORE_USES(__is_cube_only ? AICORE_USES_CUBE_MATMUL : AICORE_USES_MIXED_MATMUL);
        const TCubeTiling copy = *tiling;
        aicpu_abi_core_matmul_init(&__state, &copy);
    }

    __AICORE_SETTERS(SetTensorA, AICORE_MATRIX_A)
    __AICORE_SETTERS(SetTensorB, AICORE_MATRIX_B)

    __AICORE_CALL void SetBias(const aicpu_ascendc::tensor<BiasT> &bias)
    {
        using namespace aicpu_ascendc;
        static_assert(is_among<sum_of<SrcT>, float> ? is_among<BiasT, float, half>
                                                    : is_among<BiasT, int32_t>,
                      "SetBias takes float or half, or for integers int32_t");
        __set(AICORE_MATRIX_BIAS, { bias.__view, 0, true, false, false });
    }

    void DisableBias() { __set(AICORE_MATRIX_BIAS, {}); }
    void ClearBias() { DisableBias(); }

    void SetTail(int m = -1, int n = -1, int k = -1)
    {
        const int32_t shape[] = { m, n, k };
        aicpu_abi_core_matmul_set_part(&__state, shape);
    }

    void SetSingleShape(int m, int n, int k) { SetTail(m, n, k); }
    void SetOrgShape(int m, int n, int k) { SetOrgShape(m, n, k, k); }

    void SetOrgShape(int m, int n, int ka, int kb, int kc = 0)
    {
        const int32_t shape[] = { m, n, ka, kb, kc };
        aicpu_abi_core_matmul_set_whole(&__state, shape);
    }

    template <typename T>
    void SetWorkspace(const GlobalTensor<T> &area)
    {
        __state.workspace = area.__view;
    }

    template <typename T>
    void SetWorkspace(const T *area, int size)
    {
        const int64_t bytes = size > 0 ? size * int64_t(sizeof(DstT)) : AICORE_UNLIMITED;
        __state.workspace = { uint64_t(area), bytes, AICORE_POSITION_GM };
    }

    template <bool sync = true>
    __AICORE_CALL bool Iterate(bool enPartialSum = false)
    {
        return aicpu_abi_core_matmul_iterate(&__state, sync, enPartialSum);
    }

    template <bool sync = true>
    __AICORE_CALL void GetTensorC(const aicpu_ascendc::tensor<DstT> &c, uint8_t enAtomic = 0,
                                  bool enSequentialWrite = false)
    {
        __get({ &c.__view, nullptr, enAtomic, enSequentialWrite });
    }

    template <bool sync = true>
    __AICORE_CALL void GetTensorC(const GlobalTensor<DstT> &global, const LocalTensor<DstT> &local,
                                  uint8_t enAtomic = 0, bool enSequentialWrite = false)
    {
        __get({ &global.__view, &local.__view, enAtomic, enSequentialWrite });
    }

    template <bool sync = true>
    __AICORE_CALL void IterateAll(const aicpu_ascendc::tensor<DstT> &c, uint8_t enAtomic = 0,
                                  bool enSequentialWrite = false, bool waitIterateAll = false,
                                  bool fakeMsg = false)
    {
        const aicore_matmul_store store = { &c.__view,         nullptr, enAtomic,
                                            enSequentialWrite, !sync,   waitIterateAll };
        if (!fakeMsg)
            aicpu_abi_core_matmul_all(&__state, &store);
    }

    __AICORE_CALL void WaitIterateAll() { aicpu_abi_core_matmul_wait(&__state); }
    __AICORE_CALL void End() { aicpu_abi_core_matmul_end(&__state); }
};

} // namespace AscendC

namespace matmul
{
using namespace AscendC;
}

namespace aicpu_ascendc
{

/* Takes each object with its tiling. The last object may come without one. */
inline void bind_matmuls() {}

template <typename Object>
void bind_matmuls(Object &)
{
}

template <typename Object, typename... Rest>
void bind_matmuls(Object &object, const TCubeTiling *tiling, Rest &&...rest)
{
    static_assert(sizeof...(Rest) <= 6, "REGIST_MATMUL_OBJ takes up to 4 objects");
    if (tiling)
        object.Init(tiling);
    bind_matmuls(rest...);
}

} // namespace aicpu_ascendc

#define REGIST_MATMUL_OBJ(pipe, workspace, ...)                                                    \
    do {                                                                                           \
        (void)(pipe), (void)(workspace);                                                           \
        if (aicpu_abi_core_matmul_register(__AICORE_CUBE_ONLY))                                    \
            return;                                                                                \
        ::aicpu_ascendc::bind_matmuls(__VA_ARGS__);                                                \
    } while (0)

#endif
