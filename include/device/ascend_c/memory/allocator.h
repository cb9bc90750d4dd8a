/* allocator.h: LocalMemAllocator, which gives out local memory to a kernel that has no TPipe. */
#ifndef AICPU_ASCEND_C_MEMORY_ALLOCATOR_H
#define AICPU_ASCEND_C_MEMORY_ALLOCATOR_H

#include "../tensor.h"

namespace aicpu_ascendc
{

/* The position that LocalMemAllocator uses if it is given none, indexed by Hardware. */
constexpr AscendC::TPosition usual_positions[] = {
    AscendC::TPosition::GM, AscendC::TPosition::VECCALC,  AscendC::TPosition::A1,
    AscendC::TPosition::A2, AscendC::TPosition::B2,       AscendC::TPosition::CO1,
    AscendC::TPosition::C2, AscendC::TPosition::C2PIPE2GM
};

} // namespace aicpu_ascendc

namespace AscendC
{

template <Hardware hardware = Hardware::UB>
class LocalMemAllocator
{
    static constexpr TPosition __usual = aicpu_ascendc::usual_positions[int(hardware)];
    uint32_t __next = 0;

    static constexpr bool __holds(TPosition at)
    {
        return at == __usual ||
               (hardware == Hardware::UB && (at == TPosition::VECIN || at == TPosition::VECOUT)) ||
               (hardware == Hardware::L1 &&
                (at == TPosition::B1 || at == TPosition::C1 || at == TPosition::TSCM));
    }

public:
    uint32_t GetCurAddr() const { return __next; }

    template <TPosition position, typename T>
    __AICORE_CALL LocalTensor<T> Alloc(uint32_t count)
    {
        static_assert(__holds(position), "Alloc: that position is not in this allocator's buffer");
        __AICORE_TOLERATES(__AICORE_BY_PRODUCT(true, true, false, true, false), "Alloc",
                           "LocalMemAllocator");
        return { aicpu_abi_core_allocate(&__next, aicore_position(position),
                                         aicpu_ascendc::bytes_of<PrimT<T>>(count)),
                 count };
    }

    template <TPosition position, typename T, uint32_t count>
    __AICORE_CALL LocalTensor<T> Alloc()
    {
        return Alloc<position, T>(count);
    }

    template <typename T>
    __AICORE_CALL LocalTensor<T> Alloc(uint32_t count)
    {
        return Alloc<__usual, T>(count);
    }

    template <typename T, uint32_t count>
    __AICORE_CALL LocalTensor<T> Alloc()
    {
        return Alloc<__usual, T>(count);
    }

    /* The TensorTrait gives the position and the size. */
    template <typename Trait>
    __AICORE_CALL LocalTensor<Trait> Alloc()
    {
        return Alloc<Trait::tPos, Trait>(Trait::__count());
    }
};

} // namespace AscendC

#endif
