/* matmul_types.h: the template arguments of the Matmul class, and the checks on them. */
#ifndef AICPU_ASCEND_C_MATMUL_TYPES_H
#define AICPU_ASCEND_C_MATMUL_TYPES_H

#include "../kernel_tiling/kernel_tiling.h"
#include "mmad.h"

enum class CubeFormat {
    ND,
    NZ,
    ZN,
    ZZ,
    NN,
    ND_ALIGN,
    SCALAR,
    VECTOR,
    ROW_MAJOR = ND,
    COLUMN_MAJOR = 8
};
enum class LayoutMode {
    NONE,
    BSNGD,
    SBNGD,
    BNGS1S2,
    NORMAL
};
enum class IterateOrder {
    ORDER_M,
    ORDER_N,
    UNDEF
};
enum class ScheduleType {
    INNER_PRODUCT,
    OUTER_PRODUCT
};

/* Only the last two fields have an effect here. The others tune the device's speed. */
struct MatmulConfig {
    bool enUnitFlag = false;
    uint32_t doMTE2Preload = 0;
    bool enableKdimReorderLoad = false;
    bool isA2B2Shared = false;
    bool enableMixDualMaster = false;
    ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
    IterateOrder iterateOrder = IterateOrder::UNDEF;
};

template <typename... Tuning>
constexpr MatmulConfig GetMDLConfig(Tuning...)
{
    static_assert(sizeof...(Tuning) <= 13 && (std::is_integral_v<Tuning> && ...),
                  "GetMDLConfig takes up to 13 switches");
    return {};
}

namespace aicpu_ascendc
{

constexpr void apply(MatmulConfig &config, IterateOrder order)
{
    config.iterateOrder = order;
}
constexpr void apply(MatmulConfig &config, ScheduleType type)
{
    config.scheduleType = type;
}
constexpr void apply(MatmulConfig &, uint32_t) {}

} // namespace aicpu_ascendc

template <typename... Tuning>
constexpr MatmulConfig GetNormalConfig(Tuning... tuning)
{
    MatmulConfig config;
    (aicpu_ascendc::apply(config, tuning), ...);
    return config;
}

inline constexpr MatmulConfig CFG_NORM = {};
inline constexpr MatmulConfig CFG_MDL = {};

namespace AscendC
{

using ::CFG_MDL, ::CFG_NORM, ::GetMDLConfig, ::GetNormalConfig;
using ::CubeFormat, ::LayoutMode, ::IterateOrder, ::ScheduleType, ::MatmulConfig, ::TCubeTiling;

template <TPosition POSITION, CubeFormat FORMAT, typename TYPE, bool ISTRANS = false,
          LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false,
          TPosition SRCPOS = TPosition::GM>
struct MatmulType {
    static constexpr TPosition pos = POSITION;
    static constexpr CubeFormat format = FORMAT;
    using T = TYPE;
    static constexpr bool isTrans = ISTRANS;
    static constexpr LayoutMode layout = LAYOUT;
    static constexpr bool ibShare = IBSHARE;
    static constexpr TPosition srcPos = SRCPOS;
};

} // namespace AscendC

namespace aicpu_ascendc
{

template <auto value, auto... allowed>
constexpr bool is_one_of = ((value == allowed) || ...);

template <typename Type>
constexpr aicore_matrix_type describe_matrix()
{
    return { aicore_position(Type::pos), aicore_format(Type::format), dtype_of<typename Type::T>(),
             Type::isTrans };
}

template <typename A, typename B, typename C>
constexpr bool validate_matmul_types()
{
    using P = AscendC::TPosition;
    using F = CubeFormat;
    using T = typename A::T;
    static_assert(is_among<T, half, bfloat16_t, float, int8_t, int4b_t> &&
                      is_among<T, typename B::T>,
                  "Matmul takes A and B of one type: half, bfloat16_t, float, int8_t or int4b_t");
    static_assert(is_among<sum_of<T>, float> ? is_among<typename C::T, float, half, bfloat16_t>
                                             : is_among<typename C::T, int32_t>,
                  "Matmul's C is float, half or bfloat16_t, or for integers int32_t; aicpu has no "
                  "quantisation");
    static_assert(is_one_of<A::pos, P::GM, P::VECOUT, P::TSCM> &&
                      is_one_of<B::pos, P::GM, P::VECOUT, P::TSCM>,
                  "Matmul's A and B are in GM, VECOUT or TSCM");
    static_assert(is_one_of<C::pos, P::GM, P::VECIN, P::VECCALC> ||
                      (C::pos == P::CO1 && C::format == F::NZ),
                  "Matmul's C is in GM or VECIN, or as NZ in CO1");
    static_assert(is_one_of<A::format, F::ND, F::NZ, F::VECTOR, F::SCALAR> &&
                      is_one_of<B::format, F::ND, F::NZ, F::SCALAR> &&
                      is_one_of<C::format, F::ND, F::NZ, F::ND_ALIGN>,
                  "Matmul takes ND and NZ; also VECTOR for A, and ND_ALIGN for C");
    static_assert(A::layout == LayoutMode::NONE && B::layout == LayoutMode::NONE,
                  "aicpu has no batch Matmul");
    static_assert(!is_among<T, int4b_t> || !A::isTrans, "an int4b_t A cannot be transposed");
    return true;
}

} // namespace aicpu_ascendc

#endif
