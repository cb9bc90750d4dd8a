/* cache.h: controls the data cache, through which the scalar unit reads and writes global memory.
 */
#ifndef AICPU_ASCEND_C_CACHE_H
#define AICPU_ASCEND_C_CACHE_H

#include "tensor.h"

namespace AscendC
{

enum class CacheLine : uint64_t {
    SINGLE_CACHE_LINE,
    ENTIRE_DATA_CACHE
};
enum class DcciDst : uint64_t {
    CACHELINE_ALL,
    CACHELINE_UB,
    CACHELINE_OUT,
    CACHELINE_ATOMIC
};
enum class MemDsbT : uint8_t {
    ALL,
    DDR,
    UB,
    SEQ
};

#define __AICORE_VALIDATE_DCCI_DST()                                                               \
    __AICORE_NEEDS(T, __AICPU_ARCH__ != 1001 && __AICPU_ARCH__ != 2002,                            \
                   "DataCacheCleanAndInvalid with a DcciDst");                                     \
    __AICORE_NEEDS(T, dcciDst != DcciDst::CACHELINE_ATOMIC || __AICPU_ARCH__ == 3510,              \
                   "DataCacheCleanAndInvalid with CACHELINE_ATOMIC")

template <typename T, CacheLine entireType>
__AICORE_CALL void DataCacheCleanAndInvalid(const GlobalTensor<T> &dst)
{
    __AICORE_NEEDS(T, __AICPU_ARCH__ != 1001, "DataCacheCleanAndInvalid");
    aicpu_abi_core_clean(dst.GetPhyAddr(), entireType == CacheLine::ENTIRE_DATA_CACHE);
}

template <typename T, CacheLine entireType, DcciDst dcciDst>
__AICORE_CALL void DataCacheCleanAndInvalid(const GlobalTensor<T> &dst)
{
    __AICORE_VALIDATE_DCCI_DST();
    if (dcciDst != DcciDst::CACHELINE_UB)
        aicpu_abi_core_clean(dst.GetPhyAddr(), entireType == CacheLine::ENTIRE_DATA_CACHE);
}

/* Local memory is not cached, so this has an effect only if it cleans the entire cache. */
template <typename T, CacheLine entireType, DcciDst dcciDst>
__AICORE_CALL void DataCacheCleanAndInvalid(const LocalTensor<T> &)
{
    __AICORE_VALIDATE_DCCI_DST();
    if (dcciDst != DcciDst::CACHELINE_UB && entireType == CacheLine::ENTIRE_DATA_CACHE)
        aicpu_abi_core_clean(nullptr, true);
}

template <typename T>
__AICORE_CALL T ReadGmByPassDCache(T *address)
{
    static_assert(std::is_integral_v<T> && sizeof(T) <= 8, "ReadGmByPassDCache takes integers");
    std::remove_cv_t<T> value;
    aicpu_abi_core_uncached((void *)address, &value, sizeof value, false);
    return value;
}

template <typename T>
__AICORE_CALL void WriteGmByPassDCache(T *address,
                                       aicpu_ascendc::exactly<std::remove_cv_t<T>> value)
{
    static_assert(std::is_integral_v<T> && sizeof(T) <= 8, "WriteGmByPassDCache takes integers");
    aicpu_abi_core_uncached((void *)address, &value, sizeof value, true);
}

template <MemDsbT what>
__AICORE_CALL void DataSyncBarrier()
{
    __AICORE_TOLERATES(__AICORE_IS_SPLIT || __AICPU_ARCH__ == 3002, "DataSyncBarrier", "this call");
    aicpu_abi_core_barrier(PIPE_S);
    aicpu_abi_store_barrier();
}

template <typename T>
__AICORE_CALL void DataCachePreload(const GlobalTensor<uint64_t> &src, const T byteOffset)
{
    __AICORE_TOLERATES(__AICPU_ARCH__ != 1001, "DataCachePreload", "this call");
    aicpu_abi_core_preload((const char *)src.GetPhyAddr() + byteOffset);
}

/* Preloading instructions changes only the speed, so here it is complete at once. */
template <typename None = void>
void ICachePreLoad(int64_t)
{
    __AICORE_NEEDS(None, __AICORE_IS_SPLIT || __AICPU_ARCH__ == 2002, "ICachePreLoad");
}

template <typename None = void>
int64_t GetICachePreloadStatus()
{
    __AICORE_NEEDS(None, __AICORE_IS_SPLIT, "GetICachePreloadStatus");
    return 0;
}

} // namespace AscendC

#endif
