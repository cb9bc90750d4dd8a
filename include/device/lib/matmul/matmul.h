/* matmul.h: the Matmul class, which multiplies matrices of any size. See docs/matmul.md. */
#ifndef AICPU_LIB_MATMUL_MATMUL_H
#define AICPU_LIB_MATMUL_MATMUL_H

#include "../../kernel_operator.h"
#include "constant_tiling.h"
#include "extensions.h"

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

/* For a call that a field of the MatmulConfig can rule out. */
#define __AICORE_SWITCH(call, field, bits)                                                         \
    (__config.field & (bits) ? (void)0                                                             \
                             : aicpu_abi_core_matmul_warn_of_switch(&__state, call, #field))

namespace AscendC
{

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE = C_TYPE,
          const auto &MM_CFG = CFG_NORM, class MM_CB = MatmulCallBackFunc<>,
          MATMUL_POLICY_DEFAULT_OF(MatmulPolicy), bool __is_cube_only = __AICORE_CUBE_ONLY>
class Matmul
{
    using SrcT = typename A_TYPE::T;
    using DstT = typename C_TYPE::T;
    using BiasT = typename BIAS_TYPE::T;
    using __result = aicpu_ascendc::tensor<DstT>;
    using __policy = MATMUL_POLICY<MM_CFG, Matmul, A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE>;

    static constexpr bool __has_everything = __AICPU_ARCH__ == 2201 || __AICPU_ARCH__ == 3510;
    static constexpr MatmulConfig __config = aicpu_ascendc::config_of(MM_CFG);

    static_assert(aicpu_ascendc::validate_matmul_types<A_TYPE, B_TYPE, C_TYPE>() &&
                  aicpu_ascendc::validate_matmul_result<SrcT, DstT>() &&
                  aicpu_ascendc::validate_matmul_sparsity<B_TYPE>());
    static_assert(std::is_same_v<typename __policy::__self, __policy>,
                  "aicpu lacks the modules of Matmul, which a policy of your own would replace");
    static_assert(!__config.isEnableChannelSplit ||
                      (C_TYPE::format == CubeFormat::NZ && std::is_same_v<DstT, float>),
                  "isEnableChannelSplit is for a float C in the format NZ");
    __AICORE_NEEDS(SrcT, !__config.enableRelu || __AICPU_ARCH__ == 3510, "enableRelu");
    __AICORE_NEEDS(SrcT, !__config.intraBlockPartSum, "intraBlockPartSum");
    static_assert(!__config.isCO1Shared, "aicpu lacks isCO1Shared");

    aicore_matmul __state = {
        { aicpu_ascendc::describe_matrix<A_TYPE>(), aicpu_ascendc::describe_matrix<B_TYPE>(),
          aicpu_ascendc::describe_matrix<C_TYPE>(), aicpu_ascendc::describe_matrix<BIAS_TYPE>() },
        aicpu_abi_blas_multiply,
        int32_t(__config.iterateOrder),
        __config.scheduleType == ScheduleType::OUTER_PRODUCT,
        __is_cube_only,
        __config.enableMixDualMaster,
        __config.isPartialOutput,
        __config.isEnableChannelSplit,
        !__config.isBiasBatch,
        __config.batchMode == BatchMode::BATCH_LESS_THAN_L1,
        __config.intrinsicsCheck,
        __config.enableRelu,
        B_TYPE::__is_sparse,
        __policy::__triangle,
        { MM_CB::__a, MM_CB::__b, MM_CB::__c },
    };
    uint32_t __batch_counts[2] = {};
    int __sub_block = -1;

    __AICORE_CALL void __set(int which, const aicore_matmul_operand &operand)
    {
        aicpu_abi_core_matmul_set(&__state, which, &operand);
    }
    __AICORE_CALL void __get(const aicore_matmul_store &store)
    {
        __AICORE_SWITCH("GetTensorC", enableGetTensorC, true);
        aicpu_abi_core_matmul_get(&__state, &store);
    }
    static GlobalTensor<DstT> __as_tensor(const aicore_tensor_view &view)
    {
        GlobalTensor<DstT> tensor;
        tensor.SetGlobalBuffer(reinterpret_cast<DstT *>(view.address));
        return tensor;
    }

public:
    static constexpr TCubeTiling __constants = aicpu_ascendc::constants_of(MM_CFG);
    static constexpr bool __keeps_cube_core = __config.enableMixDualMaster;

    __AICORE_CALL Matmul()
    {
        /* Host code may hold such an object too, and only a kernel can be warned. */
        if (aicpu_ascendc::is_among<SrcT, int4b_t> && aicpu_abi_core_type)
            __AICORE_TOLERATES(__AICPU_ARCH__ != 3510, "Matmul", "int4b_t");
    }

    __AICORE_CALL void Init(const TCubeTiling *tiling, TPipe * = nullptr)
    {
        __AICORE_USES(__is_cube_only ? AICORE_USES_CUBE_MATMUL : AICORE_USES_MIXED_MATMUL);
        const TCubeTiling copy = tiling ? *tiling : TCubeTiling(), constants = __constants;
        aicpu_abi_core_matmul_init(&__state, tiling ? &copy : nullptr, &constants);
    }

    __AICORE_SETTERS(SetTensorA, AICORE_MATRIX_A)
    __AICORE_SETTERS(SetTensorB, AICORE_MATRIX_B)

    __AICORE_CALL void SetBias(const aicpu_ascendc::tensor<BiasT> &bias)
    {
        using namespace aicpu_ascendc;
        static_assert(is_among<sum_of<SrcT>, float>
                          ? is_among<BiasT, float, half> ||
                                (is_among<BiasT, bfloat16_t> && __AICPU_ARCH__ == 3510)
                          : is_among<BiasT, int32_t>,
                      "SetBias takes float or half, or for integers int32_t");
        __AICORE_SWITCH("SetBias", enableSetBias, true);
        if (__config.enableSetBias)
            __set(AICORE_MATRIX_BIAS, { bias.__view, 0, true, false, false });
    }

    void DisableBias() { __set(AICORE_MATRIX_BIAS, {}); }
    void ClearBias() { DisableBias(); }

    __AICORE_CALL void SetTail(int m = -1, int n = -1, int k = -1)
    {
        __AICORE_SWITCH("SetTail", enableSetTail, true);
        SetSingleShape(m, n, k);
    }

    __AICORE_CALL void SetSingleShape(int m, int n, int k)
    {
        const int32_t shape[] = { m, n, k };
        aicpu_abi_core_matmul_set_part(&__state, shape);
    }

    __AICORE_CALL void SetOrgShape(int m, int n, int k) { SetOrgShape(m, n, k, k); }

    __AICORE_CALL void SetOrgShape(int m, int n, int ka, int kb, int kc = 0)
    {
        __AICORE_SWITCH("SetOrgShape", enableSetOrgShape, true);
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

    __AICORE_CALL void SetQuantScalar(uint64_t word)
    {
        __AICORE_SWITCH("SetQuantScalar", enableQuantVector, true);
        aicpu_abi_core_matmul_set_quant(&__state, word, nullptr);
    }

    __AICORE_CALL void SetQuantVector(const aicpu_ascendc::tensor<uint64_t> &table)
    {
        __AICORE_SWITCH("SetQuantVector", enableQuantVector, true);
        aicpu_abi_core_matmul_set_quant(&__state, 0, &table.__view);
    }

    void SetSparseIndex(const GlobalTensor<uint8_t> &index)
    {
        static_assert(B_TYPE::__is_sparse, "SetSparseIndex needs a SparseMatmulType for B");
        __state.sparse_index = index.__view;
    }

    void SetHF32(bool enableHF32 = false, int32_t transMode = 0)
    {
        __state.is_hf32 = enableHF32;
        __state.hf32_ties_go_away = transMode == 1;
    }

    void SetUserDefInfo(uint64_t tilingPtr) { __state.user_tiling = tilingPtr; }

    __AICORE_CALL void SetSelfDefineData(uint64_t dataPtr)
    {
        __AICORE_SWITCH("SetSelfDefineData", enableSetDefineData, true);
        __state.user_data = dataPtr;
    }

    void SetSubBlockIdx(uint8_t index) { __sub_block = index; }
    uint8_t GetSubBlockIdx() const
    {
        return uint8_t(__sub_block < 0 ? AscendC::GetSubBlockIdx() : __sub_block);
    }

    template <bool sync = true>
    __AICORE_CALL bool Iterate(bool enPartialSum = false)
    {
        __AICORE_SWITCH("Iterate", iterateMode, ITERATE_MODE_NORMAL);
        return aicpu_abi_core_matmul_iterate(&__state, sync, enPartialSum);
    }

    template <bool sync = true, typename T>
    __AICORE_CALL bool Iterate(bool enPartialSum, const LocalTensor<T> &c)
    {
        __AICORE_NEEDS(T, __AICPU_ARCH__ == 2201, "Iterate with a tensor in L0C");
        static_assert(C_TYPE::pos == TPosition::CO1 &&
                          std::is_same_v<T, aicpu_ascendc::sum_of<SrcT>>,
                      "this Iterate needs a C in CO1, with the type of the sums");
        return aicpu_abi_core_matmul_iterate_into(&__state, enPartialSum, &c.__view);
    }

    /* The vendor has withdrawn doPad and the last four parameters. */
    template <bool sync = true, bool doPad = false>
    __AICORE_CALL void GetTensorC(const __result &c, uint8_t enAtomic = 0,
                                  bool enSequentialWrite = false, uint32_t = 0, uint32_t = 0,
                                  uint32_t = 0, uint32_t = 0)
    {
        static_assert(!doPad, "aicpu lacks GetTensorC with doPad");
        __get({ &c.__view, nullptr, enAtomic, enSequentialWrite });
    }

    template <bool sync = true>
    __AICORE_CALL void GetTensorC(const GlobalTensor<DstT> &global, const LocalTensor<DstT> &local,
                                  uint8_t enAtomic = 0, bool enSequentialWrite = false)
    {
        __get({ &global.__view, &local.__view, enAtomic, enSequentialWrite });
    }

    template <bool sync = true>
    __AICORE_CALL GlobalTensor<DstT> GetTensorC(uint8_t enAtomic = 0, bool = false)
    {
        const aicore_matmul_store store = { nullptr, nullptr, enAtomic };
        return __as_tensor(aicpu_abi_core_matmul_get_place(&__state, &store));
    }

    __AICORE_CALL void AsyncGetTensorC(const LocalTensor<DstT> &c) { GetTensorC<false>(c); }

    /* GetTensorC has stored its tile when it returns. */
    void WaitGetTensorC() {}

    MatrixOffset GetOffsetC() const
    {
        const aicore_matmul_tile &tile = __state.tile;
        const size_t pitch = size_t(__state.c_pitch ? __state.c_pitch : __state.tiling.N);
        return { int32_t(tile.row * pitch + tile.column), int32_t(tile.row), int32_t(tile.column),
                 int32_t(tile.rows), int32_t(tile.columns) };
    }

    template <bool sync = true>
    __AICORE_CALL void IterateAll(const __result &c, uint8_t enAtomic = 0,
                                  bool enSequentialWrite = false, bool waitIterateAll = false,
                                  bool fakeMsg = false)
    {
        __AICORE_SWITCH("IterateAll", iterateMode, ITERATE_MODE_ALL);
        const aicore_matmul_store store = { &c.__view, nullptr,        enAtomic, enSequentialWrite,
                                            !sync,     waitIterateAll, fakeMsg };
        aicpu_abi_core_matmul_all(&__state, &store);
    }

    void SetBatchNum(int32_t batchA, int32_t batchB)
    {
        __batch_counts[0] = uint32_t(batchA), __batch_counts[1] = uint32_t(batchB);
    }

    /* With ASCENDC_CUBE_ONLY, the two numbers after `c` are enPartialSum and enAtomic, and the
     * batches come from SetBatchNum. Without it, they are batchA and batchB. */
    template <bool sync = true, bool waitIterateBatch = false>
    __AICORE_CALL void IterateBatch(const __result &c, uint32_t first, uint32_t second,
                                    bool enSequentialWrite, uint32_t matrixStrideA = 0,
                                    uint32_t matrixStrideB = 0, uint32_t /* matrixStrideC */ = 0,
                                    bool enPartialSum = false, uint8_t enAtomic = 0)
    {
        static_assert(aicpu_ascendc::validate_matmul_batch<A_TYPE, B_TYPE, C_TYPE>());
        __AICORE_SWITCH("IterateBatch", iterateMode, ITERATE_MODE_BATCH);
        aicore_matmul_batch batch = { { first, second },
                                      { matrixStrideA, matrixStrideB },
                                      enPartialSum };
        if (__is_cube_only) {
            batch.counts[0] = __batch_counts[0], batch.counts[1] = __batch_counts[1];
            batch.adds = first, enAtomic = uint8_t(second);
        }
        const aicore_matmul_store store = { &c.__view,         nullptr, enAtomic,
                                            enSequentialWrite, !sync,   waitIterateBatch };
        aicpu_abi_core_matmul_batch(&__state, &batch, &store);
    }

    template <bool sync = true, bool waitIterateBatch = false>
    __AICORE_CALL void IterateNBatch(uint32_t batchLoop, uint32_t batchA, uint32_t batchB,
                                     bool enSequentialWrite, uint32_t matrixStrideA = 0,
                                     uint32_t matrixStrideB = 0, uint32_t /* matrixStrideC */ = 0)
    {
        static_assert(aicpu_ascendc::validate_matmul_batch<A_TYPE, B_TYPE, C_TYPE>());
        __AICORE_SWITCH("IterateNBatch", isNBatch, true);
        __AICORE_SWITCH("IterateNBatch", iterateMode, ITERATE_MODE_N_BATCH);
        const aicore_matmul_batch batch = { { batchA, batchB }, { matrixStrideA, matrixStrideB } };
        const aicore_matmul_store store = { nullptr,           nullptr, 0,
                                            enSequentialWrite, !sync,   waitIterateBatch };
        aicpu_abi_core_matmul_batches(&__state, batchLoop, &batch, &store);
    }

    /* These fetch one batch of IterateNBatch, whose size the object already knows. */
    template <bool sync = true>
    __AICORE_CALL GlobalTensor<DstT> GetBatchTensorC(uint32_t, uint32_t, bool = false)
    {
        return __as_tensor(aicpu_abi_core_matmul_get_batch(&__state, nullptr));
    }

    template <bool sync = true>
    __AICORE_CALL void GetBatchTensorC(const LocalTensor<DstT> &c, uint32_t, uint32_t, bool = false)
    {
        aicpu_abi_core_matmul_get_batch(&__state, &c.__view);
    }

    template <bool sync = true, typename... Arguments>
    __AICORE_CALL auto GetBatchC(const Arguments &...arguments)
    {
        return GetBatchTensorC<sync>(arguments...);
    }

    __AICORE_CALL void WaitIterateAll() { aicpu_abi_core_matmul_wait(&__state); }
    __AICORE_CALL void WaitIterateBatch() { aicpu_abi_core_matmul_wait(&__state); }
    __AICORE_CALL void End() { aicpu_abi_core_matmul_end(&__state); }
};

/* The class that runs on the cube core itself, whether or not ASCENDC_CUBE_ONLY is defined. */
template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE = C_TYPE,
          const auto &MM_CFG = CFG_NORM, class MM_CB = MatmulCallBackFunc<>,
          MATMUL_POLICY_DEFAULT_OF(MatmulPolicy)>
using MatmulImpl = Matmul<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, MM_CB, MATMUL_POLICY, true>;

} // namespace AscendC

namespace matmul
{
using namespace AscendC;
}

#endif
