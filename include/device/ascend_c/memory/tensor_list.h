/* tensor_list.h: ListTensorDesc reads the list that a kernel gets for an input of several tensors.
 * TensorDesc describes one of them. */
#ifndef AICPU_ASCEND_C_MEMORY_TENSOR_LIST_H
#define AICPU_ASCEND_C_MEMORY_TENSOR_LIST_H

#include "../tensor.h"

namespace AscendC
{

template <typename T>
class TensorDesc
{
    friend class ListTensorDesc;

    T *__data = nullptr;
    uint64_t *__shape = nullptr;
    uint64_t __dims = 0, __index = 0;

public:
    void SetShapeAddr(uint64_t *shape) { __shape = shape; }
    uint64_t GetDim() const { return __dims; }
    uint64_t GetIndex() const { return __index; }
    uint64_t GetShape(uint32_t dim) const { return __shape[dim]; }
    T *GetDataPtr() const { return __data; }

    GlobalTensor<T> GetDataObj() const
    {
        uint64_t count = 1;
        for (uint64_t i = 0; i < __dims; i++)
            count *= __shape[i];
        GlobalTensor<T> tensor;
        tensor.SetGlobalBuffer(__data, count);
        return tensor;
    }
};

class ListTensorDesc
{
    const void *__list = nullptr;

public:
    ListTensorDesc() = default;

    __AICORE_CALL ListTensorDesc(void *list, uint32_t bytes = AICORE_UNCHECKED,
                                 uint32_t count = AICORE_UNCHECKED)
    {
        Init(list, bytes, count);
    }

    __AICORE_CALL void Init(void *list, uint32_t bytes = AICORE_UNCHECKED,
                            uint32_t count = AICORE_UNCHECKED)
    {
        aicpu_abi_core_list_check(__list = list, bytes, count);
    }

    __AICORE_CALL uint32_t GetSize() const { return aicpu_abi_core_list_count(__list); }

    /* The vendor's page leaves dav-3510 out, but real kernels for it use lists. */
    template <typename T>
    __AICORE_CALL T *GetDataPtr(uint32_t index) const
    {
        __AICORE_NEEDS(T, __AICORE_BY_PRODUCT(true, true, false, true, false), "ListTensorDesc");
        return static_cast<T *>(aicpu_abi_core_list_data(__list, index));
    }

    template <typename T>
    __AICORE_CALL void GetDesc(TensorDesc<T> &desc, uint32_t index) const
    {
        desc.__dims = aicpu_abi_core_list_shape(__list, index, desc.__shape);
        desc.__index = index;
        desc.__data = GetDataPtr<T>(index);
    }
};

} // namespace AscendC

#endif
