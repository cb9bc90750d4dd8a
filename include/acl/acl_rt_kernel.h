/* acl_rt_kernel.h: loading kernels from binaries, building their argument lists, and launching
 * them. Programs get these from acl_rt.h. */
#ifndef AICPU_ACL_RT_KERNEL_H
#define AICPU_ACL_RT_KERNEL_H

#include "acl_rt_types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void *aclrtBinHandle;
typedef void *aclrtArgsHandle;
typedef void *aclrtParamHandle;
typedef void *aclrtBinary;

/* Options of a load */

#define ACL_RT_BINARY_MAGIC_ELF_AICORE 0x43554245U
#define ACL_RT_BINARY_MAGIC_ELF_VECTOR_CORE 0x41415246U
#define ACL_RT_BINARY_MAGIC_ELF_CUBE_CORE 0x41494343U

typedef enum aclrtBinaryLoadOptionType {
    ACL_RT_BINARY_LOAD_OPT_LAZY_LOAD = 1,
    ACL_RT_BINARY_LOAD_OPT_LAZY_MAGIC = 2, /* the old name of the next one */
    ACL_RT_BINARY_LOAD_OPT_MAGIC = 2,
    ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE = 3
} aclrtBinaryLoadOptionType;

typedef union aclrtBinaryLoadOptionValue {
    uint32_t isLazyLoad;
    uint32_t magic;
    /* Where an AI CPU library is. 0: a JSON file names it. 1: it has the JSON file's own name.
     * 2: it is in memory. */
    int32_t cpuKernelMode;
    uint32_t rsv[4];
} aclrtBinaryLoadOptionValue;

typedef struct aclrtBinaryLoadOption {
    aclrtBinaryLoadOptionType type;
    aclrtBinaryLoadOptionValue value;
} aclrtBinaryLoadOption;

typedef struct aclrtBinaryLoadOptions {
    aclrtBinaryLoadOption *options;
    size_t numOpt;
} aclrtBinaryLoadOptions;

/* Attributes of a function */

typedef enum aclrtFuncAttribute {
    ACL_FUNC_ATTR_KERNEL_TYPE = 1,
    ACL_FUNC_ATTR_KERNEL_RATIO = 2,
    ACL_FUNC_ATTR_KERNEL_SCHED_MODE = 3
} aclrtFuncAttribute;

typedef enum aclrtKernelType {
    ACL_KERNEL_TYPE_AICORE = 0,
    ACL_KERNEL_TYPE_CUBE = 1,
    ACL_KERNEL_TYPE_VECTOR = 2,
    ACL_KERNEL_TYPE_MIX = 3,
    ACL_KERNEL_TYPE_AICPU = 100
} aclrtKernelType;

/* Attributes of a launch */

typedef enum aclrtLaunchKernelAttrId {
    ACL_RT_LAUNCH_KERNEL_ATTR_SCHEM_MODE = 1,
    ACL_RT_LAUNCH_KERNEL_ATTR_LOCAL_MEMORY_SIZE = 2, /* the old name of the next one */
    ACL_RT_LAUNCH_KERNEL_ATTR_DYN_UBUF_SIZE = 2,
    ACL_RT_LAUNCH_KERNEL_ATTR_ENGINE_TYPE = 3,
    ACL_RT_LAUNCH_KERNEL_ATTR_BLOCKDIM_OFFSET = 4,
    ACL_RT_LAUNCH_KERNEL_ATTR_BLOCK_TASK_PREFETCH = 5,
    ACL_RT_LAUNCH_KERNEL_ATTR_DATA_DUMP = 6,
    ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT = 7,
    ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT_US = 8,
    ACL_RT_LAUNCH_KERNEL_ATTR_ENABLE_PROFILING = 9
} aclrtLaunchKernelAttrId;

typedef enum aclrtEngineType {
    ACL_RT_ENGINE_TYPE_AIC = 0,
    ACL_RT_ENGINE_TYPE_AIV = 1
} aclrtEngineType;

/* The two halves of a count of microseconds. */
typedef struct aclrtTimeoutUs {
    uint32_t timeoutLow;
    uint32_t timeoutHigh;
} aclrtTimeoutUs;

typedef union aclrtLaunchKernelAttrValue {
    uint8_t schemMode;
    uint32_t localMemorySize;
    uint32_t dynUBufSize;
    aclrtEngineType engineType;
    uint32_t blockDimOffset;
    uint8_t isBlockTaskPrefetch;
    uint8_t isDataDump;
    uint16_t timeout; /* in seconds; 0 is no limit */
    aclrtTimeoutUs timeoutUs;
    uint8_t enableProfiling;
    uint32_t rsv[4];
} aclrtLaunchKernelAttrValue;

typedef struct aclrtLaunchKernelAttr {
    aclrtLaunchKernelAttrId id;
    aclrtLaunchKernelAttrValue value;
} aclrtLaunchKernelAttr;

typedef struct aclrtLaunchKernelCfg {
    aclrtLaunchKernelAttr *attrs;
    size_t numAttrs;
} aclrtLaunchKernelCfg;

/* A placeholder is a pointer among the arguments, whose data lies among the arguments too. The
 * kernel finds the address of that data at `addrOffset`. */
typedef struct aclrtPlaceHolderInfo {
    uint32_t addrOffset;
    uint32_t dataOffset;
} aclrtPlaceHolderInfo;

typedef void (*aclrtOpExceptionCallback)(aclrtExceptionInfo *info, void *data);

#pragma GCC visibility push(default)

/* Binaries and their functions */

aclError aclrtBinaryLoadFromFile(const char *path, aclrtBinaryLoadOptions *options,
                                 aclrtBinHandle *binary);
aclError aclrtBinaryLoadFromData(const void *data, size_t length,
                                 const aclrtBinaryLoadOptions *options, aclrtBinHandle *binary);

/* An older way to load an AI Core binary from memory. The bytes stay the caller's. */
aclrtBinary aclrtCreateBinary(const void *data, size_t length);
aclError aclrtDestroyBinary(aclrtBinary description);
aclError aclrtBinaryLoad(aclrtBinary description, aclrtBinHandle *binary);

/* Never waits. Launches that are still pending run all the same. */
aclError aclrtBinaryUnLoad(aclrtBinHandle binary);

aclError aclrtBinaryGetFunction(aclrtBinHandle binary, const char *kernel_name,
                                aclrtFuncHandle *function);

/* Gives the library's function `symbol` the name `kernel_name`. */
aclError aclrtRegisterCpuFunc(aclrtBinHandle binary, const char *symbol, const char *kernel_name,
                              aclrtFuncHandle *function);

/* The callback hears of each failed launch of the binary's functions. */
aclError aclrtBinarySetExceptionCallback(aclrtBinHandle binary, aclrtOpExceptionCallback callback,
                                         void *data);

aclError aclrtGetFunctionName(aclrtFuncHandle function, uint32_t capacity, char *name);
aclError aclrtGetFunctionAttribute(aclrtFuncHandle function, aclrtFuncAttribute attribute,
                                   int64_t *value);
aclError aclrtFunctionGetBinary(aclrtFuncHandle function, aclrtBinHandle *binary);

/* For AI Core kernels. The offset is that in the block of arguments which a launch takes. */
aclError aclrtFunctionGetParamCount(const void *function, size_t *count);
aclError aclrtFunctionGetParamInfo(const void *function, size_t index, size_t *offset,
                                   size_t *size);

/* Argument lists */

/* The runtime owns the memory of this list. */
aclError aclrtKernelArgsInit(aclrtFuncHandle function, aclrtArgsHandle *args);

/* The caller owns the memory of this list. It is two blocks, `args` and `memory`, whose sizes come
 * from the two queries. */
aclError aclrtKernelArgsInitByUserMem(aclrtFuncHandle function, aclrtArgsHandle args, void *memory,
                                      size_t size);
aclError aclrtKernelArgsGetHandleMemSize(aclrtFuncHandle function, size_t *size);
aclError aclrtKernelArgsGetMemSize(aclrtFuncHandle function, size_t wanted, size_t *size);

aclError aclrtKernelArgsAppend(aclrtArgsHandle args, void *value, size_t size,
                               aclrtParamHandle *param);
aclError aclrtKernelArgsAppendPlaceHolder(aclrtArgsHandle args, aclrtParamHandle *param);

/* Comes after the last append. The caller fills the buffer, and does not free it. */
aclError aclrtKernelArgsGetPlaceHolderBuffer(aclrtArgsHandle args, aclrtParamHandle param,
                                             size_t size, void **buffer);
aclError aclrtKernelArgsParaUpdate(aclrtArgsHandle args, aclrtParamHandle param, void *value,
                                   size_t size);

/* Comes before the first launch, and again after an update. */
aclError aclrtKernelArgsFinalize(aclrtArgsHandle args);

/* Launches. `config` may be NULL. */

/* These two take arguments that are in device memory, and do not copy them. */
aclError aclrtLaunchKernel(aclrtFuncHandle function, uint32_t blocks, const void *args, size_t size,
                           aclrtStream stream);
aclError aclrtLaunchKernelV2(aclrtFuncHandle function, uint32_t blocks, const void *args,
                             size_t size, aclrtLaunchKernelCfg *config, aclrtStream stream);

/* The rest copy the arguments before they return. */
aclError aclrtLaunchKernelWithConfig(aclrtFuncHandle function, uint32_t blocks, aclrtStream stream,
                                     aclrtLaunchKernelCfg *config, aclrtArgsHandle args,
                                     void *reserved);
aclError aclrtLaunchKernelWithHostArgs(aclrtFuncHandle function, uint32_t blocks,
                                       aclrtStream stream, aclrtLaunchKernelCfg *config, void *args,
                                       size_t size, aclrtPlaceHolderInfo *placeholders,
                                       size_t placeholder_count);

/* `args` has the address of each argument. An AI CPU function has one, which is a pointer. */
aclError aclrtLaunchKernelWithArgsArray(void *function, uint32_t blocks, aclrtStream stream,
                                        aclrtLaunchKernelCfg *config, void **args);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
