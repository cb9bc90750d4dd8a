/* matmul_intf.h: the Matmul class, and REGIST_MATMUL_OBJ, with which a kernel starts its objects.
 */
#ifndef AICPU_MATMUL_INTF_H
#define AICPU_MATMUL_INTF_H

#include "matmul/matmul.h"

namespace aicpu_ascendc
{

/* Takes each object with its tiling. The last object may come without one. An object that has only
 * constants needs none, and any other then waits for its Init. */
inline void bind_matmuls() {}

template <typename Object, typename... Rest>
void bind_matmuls(Object &object, const TCubeTiling *tiling = nullptr, Rest &&...rest)
{
    static_assert(sizeof...(Rest) <= 6, "REGIST_MATMUL_OBJ takes up to 4 objects");
    if (tiling || Object::__constants.singleCoreM != -1)
        object.Init(tiling);
    bind_matmuls(rest...);
}

template <typename Object, typename... Rest>
std::bool_constant<Object::__keeps_cube_core> keeps_cube_core(Object &, Rest &&...);

} // namespace aicpu_ascendc

/* With enableMixDualMaster, the cube core runs the rest of the kernel too. */
#define REGIST_MATMUL_OBJ(pipe, workspace, ...)                                                    \
    do {                                                                                           \
        (void)(pipe), (void)(workspace);                                                           \
        if (aicpu_abi_core_matmul_register(__AICORE_CUBE_ONLY) &&                                  \
            !decltype(::aicpu_ascendc::keeps_cube_core(__VA_ARGS__))::value)                       \
            return;                                                                                \
        ::aicpu_ascendc::bind_matmuls(__VA_ARGS__);                                                \
    } while (0)

#endif
