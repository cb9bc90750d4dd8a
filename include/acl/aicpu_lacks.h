/* aicpu_lacks.h: makes a plain gcc or g++ say that aicpu lacks a function of acl.
 *
 * ./dev support writes this file from compiler-checks/support/names.txt. Do not edit it.
 *
 * Each function is a macro that expands to the same call, and nothing is declared. So a program may
 * have its own function or member of such a name. If it has none, the compiler's message starts
 * with the name of the file that defines the macro, which #line has turned into our message. The
 * angle brackets tell tools such as ccache that there is no such file.
 *
 * aicpu-cc leaves these macros out, because it explains the errors itself.
 */
#if !defined(AICPU_ACL_LACKS_H) && !defined(AICPU_LANGUAGE_H) && !defined(AICPU_NO_LACKING_MACROS)
#define AICPU_ACL_LACKS_H

/* gcc hides the macros of a system header from its errors. The marker below makes the rest of this
 * file an ordinary header, and the pragma keeps -pedantic from warning of the marker. */
/* clang-format off */
#pragma GCC system_header
# 1 "<aicpu>"

#ifndef aclFinalizeCallbackRegister
#line 1 "<aicpu lacks aclFinalizeCallbackRegister>"
#define aclFinalizeCallbackRegister(...) aclFinalizeCallbackRegister(__VA_ARGS__)
#endif
#ifndef aclFinalizeCallbackUnRegister
#line 1 "<aicpu lacks aclFinalizeCallbackUnRegister>"
#define aclFinalizeCallbackUnRegister(...) aclFinalizeCallbackUnRegister(__VA_ARGS__)
#endif
#ifndef aclInitCallbackRegister
#line 1 "<aicpu lacks aclInitCallbackRegister>"
#define aclInitCallbackRegister(...) aclInitCallbackRegister(__VA_ARGS__)
#endif
#ifndef aclInitCallbackUnRegister
#line 1 "<aicpu lacks aclInitCallbackUnRegister>"
#define aclInitCallbackUnRegister(...) aclInitCallbackUnRegister(__VA_ARGS__)
#endif
#ifndef aclrtGetSysParamOpt
#line 1 "<aicpu lacks aclrtGetSysParamOpt>"
#define aclrtGetSysParamOpt(...) aclrtGetSysParamOpt(__VA_ARGS__)
#endif
#ifndef aclrtSetSysParamOpt
#line 1 "<aicpu lacks aclrtSetSysParamOpt>"
#define aclrtSetSysParamOpt(...) aclrtSetSysParamOpt(__VA_ARGS__)
#endif
#ifndef aclrtDeviceGetBareTgid
#line 1 "<aicpu lacks aclrtDeviceGetBareTgid>"
#define aclrtDeviceGetBareTgid(...) aclrtDeviceGetBareTgid(__VA_ARGS__)
#endif
#ifndef aclrtDeviceGetByPCIBusId
#line 1 "<aicpu lacks aclrtDeviceGetByPCIBusId>"
#define aclrtDeviceGetByPCIBusId(...) aclrtDeviceGetByPCIBusId(__VA_ARGS__)
#endif
#ifndef aclrtDeviceGetHostAtomicCapabilities
#line 1 "<aicpu lacks aclrtDeviceGetHostAtomicCapabilities>"
#define aclrtDeviceGetHostAtomicCapabilities(...) aclrtDeviceGetHostAtomicCapabilities(__VA_ARGS__)
#endif
#ifndef aclrtDeviceGetLimit
#line 1 "<aicpu lacks aclrtDeviceGetLimit>"
#define aclrtDeviceGetLimit(...) aclrtDeviceGetLimit(__VA_ARGS__)
#endif
#ifndef aclrtDeviceGetP2PAtomicCapabilities
#line 1 "<aicpu lacks aclrtDeviceGetP2PAtomicCapabilities>"
#define aclrtDeviceGetP2PAtomicCapabilities(...) aclrtDeviceGetP2PAtomicCapabilities(__VA_ARGS__)
#endif
#ifndef aclrtDeviceGetPCIBusId
#line 1 "<aicpu lacks aclrtDeviceGetPCIBusId>"
#define aclrtDeviceGetPCIBusId(...) aclrtDeviceGetPCIBusId(__VA_ARGS__)
#endif
#ifndef aclrtDeviceGetUuid
#line 1 "<aicpu lacks aclrtDeviceGetUuid>"
#define aclrtDeviceGetUuid(...) aclrtDeviceGetUuid(__VA_ARGS__)
#endif
#ifndef aclrtDevicePeerAccessStatus
#line 1 "<aicpu lacks aclrtDevicePeerAccessStatus>"
#define aclrtDevicePeerAccessStatus(...) aclrtDevicePeerAccessStatus(__VA_ARGS__)
#endif
#ifndef aclrtDeviceSetLimit
#line 1 "<aicpu lacks aclrtDeviceSetLimit>"
#define aclrtDeviceSetLimit(...) aclrtDeviceSetLimit(__VA_ARGS__)
#endif
#ifndef aclrtGetDeviceSatMode
#line 1 "<aicpu lacks aclrtGetDeviceSatMode>"
#define aclrtGetDeviceSatMode(...) aclrtGetDeviceSatMode(__VA_ARGS__)
#endif
#ifndef aclrtGetDevicesTopo
#line 1 "<aicpu lacks aclrtGetDevicesTopo>"
#define aclrtGetDevicesTopo(...) aclrtGetDevicesTopo(__VA_ARGS__)
#endif
#ifndef aclrtGetDeviceUtilizationRate
#line 1 "<aicpu lacks aclrtGetDeviceUtilizationRate>"
#define aclrtGetDeviceUtilizationRate(...) aclrtGetDeviceUtilizationRate(__VA_ARGS__)
#endif
#ifndef aclrtGetLogicDevIdByPhyDevId
#line 1 "<aicpu lacks aclrtGetLogicDevIdByPhyDevId>"
#define aclrtGetLogicDevIdByPhyDevId(...) aclrtGetLogicDevIdByPhyDevId(__VA_ARGS__)
#endif
#ifndef aclrtGetLogicDevIdByUserDevId
#line 1 "<aicpu lacks aclrtGetLogicDevIdByUserDevId>"
#define aclrtGetLogicDevIdByUserDevId(...) aclrtGetLogicDevIdByUserDevId(__VA_ARGS__)
#endif
#ifndef aclrtGetOverflowStatus
#line 1 "<aicpu lacks aclrtGetOverflowStatus>"
#define aclrtGetOverflowStatus(...) aclrtGetOverflowStatus(__VA_ARGS__)
#endif
#ifndef aclrtGetPhyDevIdByLogicDevId
#line 1 "<aicpu lacks aclrtGetPhyDevIdByLogicDevId>"
#define aclrtGetPhyDevIdByLogicDevId(...) aclrtGetPhyDevIdByLogicDevId(__VA_ARGS__)
#endif
#ifndef aclrtGetPhyDevIdByUserDevId
#line 1 "<aicpu lacks aclrtGetPhyDevIdByUserDevId>"
#define aclrtGetPhyDevIdByUserDevId(...) aclrtGetPhyDevIdByUserDevId(__VA_ARGS__)
#endif
#ifndef aclrtGetUserDevIdByLogicDevId
#line 1 "<aicpu lacks aclrtGetUserDevIdByLogicDevId>"
#define aclrtGetUserDevIdByLogicDevId(...) aclrtGetUserDevIdByLogicDevId(__VA_ARGS__)
#endif
#ifndef aclrtGetUserDevIdByPhyDevId
#line 1 "<aicpu lacks aclrtGetUserDevIdByPhyDevId>"
#define aclrtGetUserDevIdByPhyDevId(...) aclrtGetUserDevIdByPhyDevId(__VA_ARGS__)
#endif
#ifndef aclrtRegDeviceStateCallback
#line 1 "<aicpu lacks aclrtRegDeviceStateCallback>"
#define aclrtRegDeviceStateCallback(...) aclrtRegDeviceStateCallback(__VA_ARGS__)
#endif
#ifndef aclrtResetOverflowStatus
#line 1 "<aicpu lacks aclrtResetOverflowStatus>"
#define aclrtResetOverflowStatus(...) aclrtResetOverflowStatus(__VA_ARGS__)
#endif
#ifndef aclrtSetDeviceSatMode
#line 1 "<aicpu lacks aclrtSetDeviceSatMode>"
#define aclrtSetDeviceSatMode(...) aclrtSetDeviceSatMode(__VA_ARGS__)
#endif
#ifndef aclrtSetTsDevice
#line 1 "<aicpu lacks aclrtSetTsDevice>"
#define aclrtSetTsDevice(...) aclrtSetTsDevice(__VA_ARGS__)
#endif
#ifndef aclrtCtxGetFloatOverflowAddr
#line 1 "<aicpu lacks aclrtCtxGetFloatOverflowAddr>"
#define aclrtCtxGetFloatOverflowAddr(...) aclrtCtxGetFloatOverflowAddr(__VA_ARGS__)
#endif
#ifndef aclrtCtxGetSysParamOpt
#line 1 "<aicpu lacks aclrtCtxGetSysParamOpt>"
#define aclrtCtxGetSysParamOpt(...) aclrtCtxGetSysParamOpt(__VA_ARGS__)
#endif
#ifndef aclrtCtxSetSysParamOpt
#line 1 "<aicpu lacks aclrtCtxSetSysParamOpt>"
#define aclrtCtxSetSysParamOpt(...) aclrtCtxSetSysParamOpt(__VA_ARGS__)
#endif
#ifndef aclrtActiveStream
#line 1 "<aicpu lacks aclrtActiveStream>"
#define aclrtActiveStream(...) aclrtActiveStream(__VA_ARGS__)
#endif
#ifndef aclrtGetStreamOverflowSwitch
#line 1 "<aicpu lacks aclrtGetStreamOverflowSwitch>"
#define aclrtGetStreamOverflowSwitch(...) aclrtGetStreamOverflowSwitch(__VA_ARGS__)
#endif
#ifndef aclrtPersistentTaskClean
#line 1 "<aicpu lacks aclrtPersistentTaskClean>"
#define aclrtPersistentTaskClean(...) aclrtPersistentTaskClean(__VA_ARGS__)
#endif
#ifndef aclrtSetStreamOverflowSwitch
#line 1 "<aicpu lacks aclrtSetStreamOverflowSwitch>"
#define aclrtSetStreamOverflowSwitch(...) aclrtSetStreamOverflowSwitch(__VA_ARGS__)
#endif
#ifndef aclrtSwitchStream
#line 1 "<aicpu lacks aclrtSwitchStream>"
#define aclrtSwitchStream(...) aclrtSwitchStream(__VA_ARGS__)
#endif
#ifndef aclrtIpcGetEventHandle
#line 1 "<aicpu lacks aclrtIpcGetEventHandle>"
#define aclrtIpcGetEventHandle(...) aclrtIpcGetEventHandle(__VA_ARGS__)
#endif
#ifndef aclrtIpcOpenEventHandle
#line 1 "<aicpu lacks aclrtIpcOpenEventHandle>"
#define aclrtIpcOpenEventHandle(...) aclrtIpcOpenEventHandle(__VA_ARGS__)
#endif
#ifndef aclrtNotifyGetExportKey
#line 1 "<aicpu lacks aclrtNotifyGetExportKey>"
#define aclrtNotifyGetExportKey(...) aclrtNotifyGetExportKey(__VA_ARGS__)
#endif
#ifndef aclrtNotifyImportByKey
#line 1 "<aicpu lacks aclrtNotifyImportByKey>"
#define aclrtNotifyImportByKey(...) aclrtNotifyImportByKey(__VA_ARGS__)
#endif
#ifndef aclrtNotifySetImportPid
#line 1 "<aicpu lacks aclrtNotifySetImportPid>"
#define aclrtNotifySetImportPid(...) aclrtNotifySetImportPid(__VA_ARGS__)
#endif
#ifndef aclrtNotifySetImportPidInterServer
#line 1 "<aicpu lacks aclrtNotifySetImportPidInterServer>"
#define aclrtNotifySetImportPidInterServer(...) aclrtNotifySetImportPidInterServer(__VA_ARGS__)
#endif
#ifndef aclrtCreateLabel
#line 1 "<aicpu lacks aclrtCreateLabel>"
#define aclrtCreateLabel(...) aclrtCreateLabel(__VA_ARGS__)
#endif
#ifndef aclrtCreateLabelList
#line 1 "<aicpu lacks aclrtCreateLabelList>"
#define aclrtCreateLabelList(...) aclrtCreateLabelList(__VA_ARGS__)
#endif
#ifndef aclrtDestroyLabel
#line 1 "<aicpu lacks aclrtDestroyLabel>"
#define aclrtDestroyLabel(...) aclrtDestroyLabel(__VA_ARGS__)
#endif
#ifndef aclrtDestroyLabelList
#line 1 "<aicpu lacks aclrtDestroyLabelList>"
#define aclrtDestroyLabelList(...) aclrtDestroyLabelList(__VA_ARGS__)
#endif
#ifndef aclrtSetLabel
#line 1 "<aicpu lacks aclrtSetLabel>"
#define aclrtSetLabel(...) aclrtSetLabel(__VA_ARGS__)
#endif
#ifndef aclrtSwitchLabelByIndex
#line 1 "<aicpu lacks aclrtSwitchLabelByIndex>"
#define aclrtSwitchLabelByIndex(...) aclrtSwitchLabelByIndex(__VA_ARGS__)
#endif
#ifndef aclCreateDataBuffer
#line 1 "<aicpu lacks aclCreateDataBuffer>"
#define aclCreateDataBuffer(...) aclCreateDataBuffer(__VA_ARGS__)
#endif
#ifndef aclDestroyDataBuffer
#line 1 "<aicpu lacks aclDestroyDataBuffer>"
#define aclDestroyDataBuffer(...) aclDestroyDataBuffer(__VA_ARGS__)
#endif
#ifndef aclGetDataBufferAddr
#line 1 "<aicpu lacks aclGetDataBufferAddr>"
#define aclGetDataBufferAddr(...) aclGetDataBufferAddr(__VA_ARGS__)
#endif
#ifndef aclGetDataBufferSize
#line 1 "<aicpu lacks aclGetDataBufferSize>"
#define aclGetDataBufferSize(...) aclGetDataBufferSize(__VA_ARGS__)
#endif
#ifndef aclGetDataBufferSizeV2
#line 1 "<aicpu lacks aclGetDataBufferSizeV2>"
#define aclGetDataBufferSizeV2(...) aclGetDataBufferSizeV2(__VA_ARGS__)
#endif
#ifndef aclrtAllocatorCreateDesc
#line 1 "<aicpu lacks aclrtAllocatorCreateDesc>"
#define aclrtAllocatorCreateDesc(...) aclrtAllocatorCreateDesc(__VA_ARGS__)
#endif
#ifndef aclrtAllocatorDestroyDesc
#line 1 "<aicpu lacks aclrtAllocatorDestroyDesc>"
#define aclrtAllocatorDestroyDesc(...) aclrtAllocatorDestroyDesc(__VA_ARGS__)
#endif
#ifndef aclrtAllocatorGetByStream
#line 1 "<aicpu lacks aclrtAllocatorGetByStream>"
#define aclrtAllocatorGetByStream(...) aclrtAllocatorGetByStream(__VA_ARGS__)
#endif
#ifndef aclrtAllocatorRegister
#line 1 "<aicpu lacks aclrtAllocatorRegister>"
#define aclrtAllocatorRegister(...) aclrtAllocatorRegister(__VA_ARGS__)
#endif
#ifndef aclrtAllocatorSetAllocAdviseFuncToDesc
#line 1 "<aicpu lacks aclrtAllocatorSetAllocAdviseFuncToDesc>"
#define aclrtAllocatorSetAllocAdviseFuncToDesc(...) aclrtAllocatorSetAllocAdviseFuncToDesc(__VA_ARGS__)
#endif
#ifndef aclrtAllocatorSetAllocFuncToDesc
#line 1 "<aicpu lacks aclrtAllocatorSetAllocFuncToDesc>"
#define aclrtAllocatorSetAllocFuncToDesc(...) aclrtAllocatorSetAllocFuncToDesc(__VA_ARGS__)
#endif
#ifndef aclrtAllocatorSetFreeFuncToDesc
#line 1 "<aicpu lacks aclrtAllocatorSetFreeFuncToDesc>"
#define aclrtAllocatorSetFreeFuncToDesc(...) aclrtAllocatorSetFreeFuncToDesc(__VA_ARGS__)
#endif
#ifndef aclrtAllocatorSetGetAddrFromBlockFuncToDesc
#line 1 "<aicpu lacks aclrtAllocatorSetGetAddrFromBlockFuncToDesc>"
#define aclrtAllocatorSetGetAddrFromBlockFuncToDesc(...) aclrtAllocatorSetGetAddrFromBlockFuncToDesc(__VA_ARGS__)
#endif
#ifndef aclrtAllocatorSetObjToDesc
#line 1 "<aicpu lacks aclrtAllocatorSetObjToDesc>"
#define aclrtAllocatorSetObjToDesc(...) aclrtAllocatorSetObjToDesc(__VA_ARGS__)
#endif
#ifndef aclrtAllocatorUnregister
#line 1 "<aicpu lacks aclrtAllocatorUnregister>"
#define aclrtAllocatorUnregister(...) aclrtAllocatorUnregister(__VA_ARGS__)
#endif
#ifndef aclrtCheckMemType
#line 1 "<aicpu lacks aclrtCheckMemType>"
#define aclrtCheckMemType(...) aclrtCheckMemType(__VA_ARGS__)
#endif
#ifndef aclrtCmoAsync
#line 1 "<aicpu lacks aclrtCmoAsync>"
#define aclrtCmoAsync(...) aclrtCmoAsync(__VA_ARGS__)
#endif
#ifndef aclrtCmoAsyncWithDesc
#line 1 "<aicpu lacks aclrtCmoAsyncWithDesc>"
#define aclrtCmoAsyncWithDesc(...) aclrtCmoAsyncWithDesc(__VA_ARGS__)
#endif
#ifndef aclrtCmoGetDescSize
#line 1 "<aicpu lacks aclrtCmoGetDescSize>"
#define aclrtCmoGetDescSize(...) aclrtCmoGetDescSize(__VA_ARGS__)
#endif
#ifndef aclrtCmoSetDesc
#line 1 "<aicpu lacks aclrtCmoSetDesc>"
#define aclrtCmoSetDesc(...) aclrtCmoSetDesc(__VA_ARGS__)
#endif
#ifndef aclrtFreePhysical
#line 1 "<aicpu lacks aclrtFreePhysical>"
#define aclrtFreePhysical(...) aclrtFreePhysical(__VA_ARGS__)
#endif
#ifndef aclrtGetMemcpyDescSize
#line 1 "<aicpu lacks aclrtGetMemcpyDescSize>"
#define aclrtGetMemcpyDescSize(...) aclrtGetMemcpyDescSize(__VA_ARGS__)
#endif
#ifndef aclrtGetMemUsageInfo
#line 1 "<aicpu lacks aclrtGetMemUsageInfo>"
#define aclrtGetMemUsageInfo(...) aclrtGetMemUsageInfo(__VA_ARGS__)
#endif
#ifndef aclrtGetSymbolAddress
#line 1 "<aicpu lacks aclrtGetSymbolAddress>"
#define aclrtGetSymbolAddress(...) aclrtGetSymbolAddress(__VA_ARGS__)
#endif
#ifndef aclrtGetSymbolSize
#line 1 "<aicpu lacks aclrtGetSymbolSize>"
#define aclrtGetSymbolSize(...) aclrtGetSymbolSize(__VA_ARGS__)
#endif
#ifndef aclrtHostMemMapCapabilities
#line 1 "<aicpu lacks aclrtHostMemMapCapabilities>"
#define aclrtHostMemMapCapabilities(...) aclrtHostMemMapCapabilities(__VA_ARGS__)
#endif
#ifndef aclrtIpcMemClose
#line 1 "<aicpu lacks aclrtIpcMemClose>"
#define aclrtIpcMemClose(...) aclrtIpcMemClose(__VA_ARGS__)
#endif
#ifndef aclrtIpcMemGetExportKey
#line 1 "<aicpu lacks aclrtIpcMemGetExportKey>"
#define aclrtIpcMemGetExportKey(...) aclrtIpcMemGetExportKey(__VA_ARGS__)
#endif
#ifndef aclrtIpcMemImportByKey
#line 1 "<aicpu lacks aclrtIpcMemImportByKey>"
#define aclrtIpcMemImportByKey(...) aclrtIpcMemImportByKey(__VA_ARGS__)
#endif
#ifndef aclrtIpcMemImportPidInterServer
#line 1 "<aicpu lacks aclrtIpcMemImportPidInterServer>"
#define aclrtIpcMemImportPidInterServer(...) aclrtIpcMemImportPidInterServer(__VA_ARGS__)
#endif
#ifndef aclrtIpcMemSetAttr
#line 1 "<aicpu lacks aclrtIpcMemSetAttr>"
#define aclrtIpcMemSetAttr(...) aclrtIpcMemSetAttr(__VA_ARGS__)
#endif
#ifndef aclrtIpcMemSetImportPid
#line 1 "<aicpu lacks aclrtIpcMemSetImportPid>"
#define aclrtIpcMemSetImportPid(...) aclrtIpcMemSetImportPid(__VA_ARGS__)
#endif
#ifndef aclrtMallocForTaskScheduler
#line 1 "<aicpu lacks aclrtMallocForTaskScheduler>"
#define aclrtMallocForTaskScheduler(...) aclrtMallocForTaskScheduler(__VA_ARGS__)
#endif
#ifndef aclrtMallocPhysical
#line 1 "<aicpu lacks aclrtMallocPhysical>"
#define aclrtMallocPhysical(...) aclrtMallocPhysical(__VA_ARGS__)
#endif
#ifndef aclrtMapMem
#line 1 "<aicpu lacks aclrtMapMem>"
#define aclrtMapMem(...) aclrtMapMem(__VA_ARGS__)
#endif
#ifndef aclrtMemAllocManaged
#line 1 "<aicpu lacks aclrtMemAllocManaged>"
#define aclrtMemAllocManaged(...) aclrtMemAllocManaged(__VA_ARGS__)
#endif
#ifndef aclrtMemcpyAsyncWithDesc
#line 1 "<aicpu lacks aclrtMemcpyAsyncWithDesc>"
#define aclrtMemcpyAsyncWithDesc(...) aclrtMemcpyAsyncWithDesc(__VA_ARGS__)
#endif
#ifndef aclrtMemcpyAsyncWithOffset
#line 1 "<aicpu lacks aclrtMemcpyAsyncWithOffset>"
#define aclrtMemcpyAsyncWithOffset(...) aclrtMemcpyAsyncWithOffset(__VA_ARGS__)
#endif
#ifndef aclrtMemcpyBatch
#line 1 "<aicpu lacks aclrtMemcpyBatch>"
#define aclrtMemcpyBatch(...) aclrtMemcpyBatch(__VA_ARGS__)
#endif
#ifndef aclrtMemcpyBatchAsync
#line 1 "<aicpu lacks aclrtMemcpyBatchAsync>"
#define aclrtMemcpyBatchAsync(...) aclrtMemcpyBatchAsync(__VA_ARGS__)
#endif
#ifndef aclrtMemcpyBatchAsyncV2
#line 1 "<aicpu lacks aclrtMemcpyBatchAsyncV2>"
#define aclrtMemcpyBatchAsyncV2(...) aclrtMemcpyBatchAsyncV2(__VA_ARGS__)
#endif
#ifndef aclrtMemcpyBatchV2
#line 1 "<aicpu lacks aclrtMemcpyBatchV2>"
#define aclrtMemcpyBatchV2(...) aclrtMemcpyBatchV2(__VA_ARGS__)
#endif
#ifndef aclrtMemcpyFromSymbol
#line 1 "<aicpu lacks aclrtMemcpyFromSymbol>"
#define aclrtMemcpyFromSymbol(...) aclrtMemcpyFromSymbol(__VA_ARGS__)
#endif
#ifndef aclrtMemcpyFromSymbolAsync
#line 1 "<aicpu lacks aclrtMemcpyFromSymbolAsync>"
#define aclrtMemcpyFromSymbolAsync(...) aclrtMemcpyFromSymbolAsync(__VA_ARGS__)
#endif
#ifndef aclrtMemcpyToSymbol
#line 1 "<aicpu lacks aclrtMemcpyToSymbol>"
#define aclrtMemcpyToSymbol(...) aclrtMemcpyToSymbol(__VA_ARGS__)
#endif
#ifndef aclrtMemcpyToSymbolAsync
#line 1 "<aicpu lacks aclrtMemcpyToSymbolAsync>"
#define aclrtMemcpyToSymbolAsync(...) aclrtMemcpyToSymbolAsync(__VA_ARGS__)
#endif
#ifndef aclrtMemExportToShareableHandle
#line 1 "<aicpu lacks aclrtMemExportToShareableHandle>"
#define aclrtMemExportToShareableHandle(...) aclrtMemExportToShareableHandle(__VA_ARGS__)
#endif
#ifndef aclrtMemExportToShareableHandleV2
#line 1 "<aicpu lacks aclrtMemExportToShareableHandleV2>"
#define aclrtMemExportToShareableHandleV2(...) aclrtMemExportToShareableHandleV2(__VA_ARGS__)
#endif
#ifndef aclrtMemGetAccess
#line 1 "<aicpu lacks aclrtMemGetAccess>"
#define aclrtMemGetAccess(...) aclrtMemGetAccess(__VA_ARGS__)
#endif
#ifndef aclrtMemGetAddressRange
#line 1 "<aicpu lacks aclrtMemGetAddressRange>"
#define aclrtMemGetAddressRange(...) aclrtMemGetAddressRange(__VA_ARGS__)
#endif
#ifndef aclrtMemGetAllocationGranularity
#line 1 "<aicpu lacks aclrtMemGetAllocationGranularity>"
#define aclrtMemGetAllocationGranularity(...) aclrtMemGetAllocationGranularity(__VA_ARGS__)
#endif
#ifndef aclrtMemGetAllocationPropertiesFromHandle
#line 1 "<aicpu lacks aclrtMemGetAllocationPropertiesFromHandle>"
#define aclrtMemGetAllocationPropertiesFromHandle(...) aclrtMemGetAllocationPropertiesFromHandle(__VA_ARGS__)
#endif
#ifndef aclrtMemImportFromShareableHandle
#line 1 "<aicpu lacks aclrtMemImportFromShareableHandle>"
#define aclrtMemImportFromShareableHandle(...) aclrtMemImportFromShareableHandle(__VA_ARGS__)
#endif
#ifndef aclrtMemImportFromShareableHandleV2
#line 1 "<aicpu lacks aclrtMemImportFromShareableHandleV2>"
#define aclrtMemImportFromShareableHandleV2(...) aclrtMemImportFromShareableHandleV2(__VA_ARGS__)
#endif
#ifndef aclrtMemManagedAdvise
#line 1 "<aicpu lacks aclrtMemManagedAdvise>"
#define aclrtMemManagedAdvise(...) aclrtMemManagedAdvise(__VA_ARGS__)
#endif
#ifndef aclrtMemManagedGetAttr
#line 1 "<aicpu lacks aclrtMemManagedGetAttr>"
#define aclrtMemManagedGetAttr(...) aclrtMemManagedGetAttr(__VA_ARGS__)
#endif
#ifndef aclrtMemManagedGetAttrs
#line 1 "<aicpu lacks aclrtMemManagedGetAttrs>"
#define aclrtMemManagedGetAttrs(...) aclrtMemManagedGetAttrs(__VA_ARGS__)
#endif
#ifndef aclrtMemManagedPrefetchAsync
#line 1 "<aicpu lacks aclrtMemManagedPrefetchAsync>"
#define aclrtMemManagedPrefetchAsync(...) aclrtMemManagedPrefetchAsync(__VA_ARGS__)
#endif
#ifndef aclrtMemManagedPrefetchBatchAsync
#line 1 "<aicpu lacks aclrtMemManagedPrefetchBatchAsync>"
#define aclrtMemManagedPrefetchBatchAsync(...) aclrtMemManagedPrefetchBatchAsync(__VA_ARGS__)
#endif
#ifndef aclrtMemMapNoAccess
#line 1 "<aicpu lacks aclrtMemMapNoAccess>"
#define aclrtMemMapNoAccess(...) aclrtMemMapNoAccess(__VA_ARGS__)
#endif
#ifndef aclrtMemMapSelectedLink
#line 1 "<aicpu lacks aclrtMemMapSelectedLink>"
#define aclrtMemMapSelectedLink(...) aclrtMemMapSelectedLink(__VA_ARGS__)
#endif
#ifndef aclrtMemP2PMap
#line 1 "<aicpu lacks aclrtMemP2PMap>"
#define aclrtMemP2PMap(...) aclrtMemP2PMap(__VA_ARGS__)
#endif
#ifndef aclrtMemPoolCreate
#line 1 "<aicpu lacks aclrtMemPoolCreate>"
#define aclrtMemPoolCreate(...) aclrtMemPoolCreate(__VA_ARGS__)
#endif
#ifndef aclrtMemPoolDestroy
#line 1 "<aicpu lacks aclrtMemPoolDestroy>"
#define aclrtMemPoolDestroy(...) aclrtMemPoolDestroy(__VA_ARGS__)
#endif
#ifndef aclrtMemPoolFreeAsync
#line 1 "<aicpu lacks aclrtMemPoolFreeAsync>"
#define aclrtMemPoolFreeAsync(...) aclrtMemPoolFreeAsync(__VA_ARGS__)
#endif
#ifndef aclrtMemPoolGetAttr
#line 1 "<aicpu lacks aclrtMemPoolGetAttr>"
#define aclrtMemPoolGetAttr(...) aclrtMemPoolGetAttr(__VA_ARGS__)
#endif
#ifndef aclrtMemPoolMallocAsync
#line 1 "<aicpu lacks aclrtMemPoolMallocAsync>"
#define aclrtMemPoolMallocAsync(...) aclrtMemPoolMallocAsync(__VA_ARGS__)
#endif
#ifndef aclrtMemPoolSetAttr
#line 1 "<aicpu lacks aclrtMemPoolSetAttr>"
#define aclrtMemPoolSetAttr(...) aclrtMemPoolSetAttr(__VA_ARGS__)
#endif
#ifndef aclrtMemPoolTrimTo
#line 1 "<aicpu lacks aclrtMemPoolTrimTo>"
#define aclrtMemPoolTrimTo(...) aclrtMemPoolTrimTo(__VA_ARGS__)
#endif
#ifndef aclrtMemRetainAllocationHandle
#line 1 "<aicpu lacks aclrtMemRetainAllocationHandle>"
#define aclrtMemRetainAllocationHandle(...) aclrtMemRetainAllocationHandle(__VA_ARGS__)
#endif
#ifndef aclrtMemSetAccess
#line 1 "<aicpu lacks aclrtMemSetAccess>"
#define aclrtMemSetAccess(...) aclrtMemSetAccess(__VA_ARGS__)
#endif
#ifndef aclrtMemSetPidToShareableHandle
#line 1 "<aicpu lacks aclrtMemSetPidToShareableHandle>"
#define aclrtMemSetPidToShareableHandle(...) aclrtMemSetPidToShareableHandle(__VA_ARGS__)
#endif
#ifndef aclrtMemSetPidToShareableHandleV2
#line 1 "<aicpu lacks aclrtMemSetPidToShareableHandleV2>"
#define aclrtMemSetPidToShareableHandleV2(...) aclrtMemSetPidToShareableHandleV2(__VA_ARGS__)
#endif
#ifndef aclrtReleaseMemAddress
#line 1 "<aicpu lacks aclrtReleaseMemAddress>"
#define aclrtReleaseMemAddress(...) aclrtReleaseMemAddress(__VA_ARGS__)
#endif
#ifndef aclrtReserveMemAddress
#line 1 "<aicpu lacks aclrtReserveMemAddress>"
#define aclrtReserveMemAddress(...) aclrtReserveMemAddress(__VA_ARGS__)
#endif
#ifndef aclrtReserveMemAddressNoUCMemory
#line 1 "<aicpu lacks aclrtReserveMemAddressNoUCMemory>"
#define aclrtReserveMemAddressNoUCMemory(...) aclrtReserveMemAddressNoUCMemory(__VA_ARGS__)
#endif
#ifndef aclrtSetMemcpyDesc
#line 1 "<aicpu lacks aclrtSetMemcpyDesc>"
#define aclrtSetMemcpyDesc(...) aclrtSetMemcpyDesc(__VA_ARGS__)
#endif
#ifndef aclrtUnmapMem
#line 1 "<aicpu lacks aclrtUnmapMem>"
#define aclrtUnmapMem(...) aclrtUnmapMem(__VA_ARGS__)
#endif
#ifndef aclUpdateDataBuffer
#line 1 "<aicpu lacks aclUpdateDataBuffer>"
#define aclUpdateDataBuffer(...) aclUpdateDataBuffer(__VA_ARGS__)
#endif
#ifndef aclrtRandomNumAsync
#line 1 "<aicpu lacks aclrtRandomNumAsync>"
#define aclrtRandomNumAsync(...) aclrtRandomNumAsync(__VA_ARGS__)
#endif
#ifndef aclrtTaskUpdateAsync
#line 1 "<aicpu lacks aclrtTaskUpdateAsync>"
#define aclrtTaskUpdateAsync(...) aclrtTaskUpdateAsync(__VA_ARGS__)
#endif
#ifndef aclrtDeviceTaskAbort
#line 1 "<aicpu lacks aclrtDeviceTaskAbort>"
#define aclrtDeviceTaskAbort(...) aclrtDeviceTaskAbort(__VA_ARGS__)
#endif
#ifndef aclrtGetMemUceInfo
#line 1 "<aicpu lacks aclrtGetMemUceInfo>"
#define aclrtGetMemUceInfo(...) aclrtGetMemUceInfo(__VA_ARGS__)
#endif
#ifndef aclrtMemUceRepair
#line 1 "<aicpu lacks aclrtMemUceRepair>"
#define aclrtMemUceRepair(...) aclrtMemUceRepair(__VA_ARGS__)
#endif
#ifndef aclrtRepairError
#line 1 "<aicpu lacks aclrtRepairError>"
#define aclrtRepairError(...) aclrtRepairError(__VA_ARGS__)
#endif
#ifndef aclrtSetDeviceTaskAbortCallback
#line 1 "<aicpu lacks aclrtSetDeviceTaskAbortCallback>"
#define aclrtSetDeviceTaskAbortCallback(...) aclrtSetDeviceTaskAbortCallback(__VA_ARGS__)
#endif
#ifndef aclrtBinaryGetDevAddress
#line 1 "<aicpu lacks aclrtBinaryGetDevAddress>"
#define aclrtBinaryGetDevAddress(...) aclrtBinaryGetDevAddress(__VA_ARGS__)
#endif
#ifndef aclrtBinaryGetFunctionByEntry
#line 1 "<aicpu lacks aclrtBinaryGetFunctionByEntry>"
#define aclrtBinaryGetFunctionByEntry(...) aclrtBinaryGetFunctionByEntry(__VA_ARGS__)
#endif
#ifndef aclrtBinaryGetGlobal
#line 1 "<aicpu lacks aclrtBinaryGetGlobal>"
#define aclrtBinaryGetGlobal(...) aclrtBinaryGetGlobal(__VA_ARGS__)
#endif
#ifndef aclrtFunctionGetAvailDynUbufPerBlock
#line 1 "<aicpu lacks aclrtFunctionGetAvailDynUbufPerBlock>"
#define aclrtFunctionGetAvailDynUbufPerBlock(...) aclrtFunctionGetAvailDynUbufPerBlock(__VA_ARGS__)
#endif
#ifndef aclrtGetFuncBySymbol
#line 1 "<aicpu lacks aclrtGetFuncBySymbol>"
#define aclrtGetFuncBySymbol(...) aclrtGetFuncBySymbol(__VA_ARGS__)
#endif
#ifndef aclrtGetFunctionAddr
#line 1 "<aicpu lacks aclrtGetFunctionAddr>"
#define aclrtGetFunctionAddr(...) aclrtGetFunctionAddr(__VA_ARGS__)
#endif
#ifndef aclrtGetFunctionSize
#line 1 "<aicpu lacks aclrtGetFunctionSize>"
#define aclrtGetFunctionSize(...) aclrtGetFunctionSize(__VA_ARGS__)
#endif
#ifndef aclmdlRIAbort
#line 1 "<aicpu lacks aclmdlRIAbort>"
#define aclmdlRIAbort(...) aclmdlRIAbort(__VA_ARGS__)
#endif
#ifndef aclmdlRIAddCondTask
#line 1 "<aicpu lacks aclmdlRIAddCondTask>"
#define aclmdlRIAddCondTask(...) aclmdlRIAddCondTask(__VA_ARGS__)
#endif
#ifndef aclmdlRIBindStream
#line 1 "<aicpu lacks aclmdlRIBindStream>"
#define aclmdlRIBindStream(...) aclmdlRIBindStream(__VA_ARGS__)
#endif
#ifndef aclmdlRIBuildBegin
#line 1 "<aicpu lacks aclmdlRIBuildBegin>"
#define aclmdlRIBuildBegin(...) aclmdlRIBuildBegin(__VA_ARGS__)
#endif
#ifndef aclmdlRIBuildEnd
#line 1 "<aicpu lacks aclmdlRIBuildEnd>"
#define aclmdlRIBuildEnd(...) aclmdlRIBuildEnd(__VA_ARGS__)
#endif
#ifndef aclmdlRICaptureTaskGrpBegin
#line 1 "<aicpu lacks aclmdlRICaptureTaskGrpBegin>"
#define aclmdlRICaptureTaskGrpBegin(...) aclmdlRICaptureTaskGrpBegin(__VA_ARGS__)
#endif
#ifndef aclmdlRICaptureTaskGrpEnd
#line 1 "<aicpu lacks aclmdlRICaptureTaskGrpEnd>"
#define aclmdlRICaptureTaskGrpEnd(...) aclmdlRICaptureTaskGrpEnd(__VA_ARGS__)
#endif
#ifndef aclmdlRICaptureTaskUpdateBegin
#line 1 "<aicpu lacks aclmdlRICaptureTaskUpdateBegin>"
#define aclmdlRICaptureTaskUpdateBegin(...) aclmdlRICaptureTaskUpdateBegin(__VA_ARGS__)
#endif
#ifndef aclmdlRICaptureTaskUpdateEnd
#line 1 "<aicpu lacks aclmdlRICaptureTaskUpdateEnd>"
#define aclmdlRICaptureTaskUpdateEnd(...) aclmdlRICaptureTaskUpdateEnd(__VA_ARGS__)
#endif
#ifndef aclmdlRICaptureToModelRIBegin
#line 1 "<aicpu lacks aclmdlRICaptureToModelRIBegin>"
#define aclmdlRICaptureToModelRIBegin(...) aclmdlRICaptureToModelRIBegin(__VA_ARGS__)
#endif
#ifndef aclmdlRICondHandleCreate
#line 1 "<aicpu lacks aclmdlRICondHandleCreate>"
#define aclmdlRICondHandleCreate(...) aclmdlRICondHandleCreate(__VA_ARGS__)
#endif
#ifndef aclmdlRICondHandleGetCondPtr
#line 1 "<aicpu lacks aclmdlRICondHandleGetCondPtr>"
#define aclmdlRICondHandleGetCondPtr(...) aclmdlRICondHandleGetCondPtr(__VA_ARGS__)
#endif
#ifndef aclmdlRIDebugPrint
#line 1 "<aicpu lacks aclmdlRIDebugPrint>"
#define aclmdlRIDebugPrint(...) aclmdlRIDebugPrint(__VA_ARGS__)
#endif
#ifndef aclmdlRIDestroyRegisterCallback
#line 1 "<aicpu lacks aclmdlRIDestroyRegisterCallback>"
#define aclmdlRIDestroyRegisterCallback(...) aclmdlRIDestroyRegisterCallback(__VA_ARGS__)
#endif
#ifndef aclmdlRIDestroyUnregisterCallback
#line 1 "<aicpu lacks aclmdlRIDestroyUnregisterCallback>"
#define aclmdlRIDestroyUnregisterCallback(...) aclmdlRIDestroyUnregisterCallback(__VA_ARGS__)
#endif
#ifndef aclmdlRIEndTask
#line 1 "<aicpu lacks aclmdlRIEndTask>"
#define aclmdlRIEndTask(...) aclmdlRIEndTask(__VA_ARGS__)
#endif
#ifndef aclmdlRIExecute
#line 1 "<aicpu lacks aclmdlRIExecute>"
#define aclmdlRIExecute(...) aclmdlRIExecute(__VA_ARGS__)
#endif
#ifndef aclmdlRIGetId
#line 1 "<aicpu lacks aclmdlRIGetId>"
#define aclmdlRIGetId(...) aclmdlRIGetId(__VA_ARGS__)
#endif
#ifndef aclmdlRIGetStreams
#line 1 "<aicpu lacks aclmdlRIGetStreams>"
#define aclmdlRIGetStreams(...) aclmdlRIGetStreams(__VA_ARGS__)
#endif
#ifndef aclmdlRIGetTasksByStream
#line 1 "<aicpu lacks aclmdlRIGetTasksByStream>"
#define aclmdlRIGetTasksByStream(...) aclmdlRIGetTasksByStream(__VA_ARGS__)
#endif
#ifndef aclmdlRIKernelTaskGetAttribute
#line 1 "<aicpu lacks aclmdlRIKernelTaskGetAttribute>"
#define aclmdlRIKernelTaskGetAttribute(...) aclmdlRIKernelTaskGetAttribute(__VA_ARGS__)
#endif
#ifndef aclmdlRITaskDisable
#line 1 "<aicpu lacks aclmdlRITaskDisable>"
#define aclmdlRITaskDisable(...) aclmdlRITaskDisable(__VA_ARGS__)
#endif
#ifndef aclmdlRITaskGetParams
#line 1 "<aicpu lacks aclmdlRITaskGetParams>"
#define aclmdlRITaskGetParams(...) aclmdlRITaskGetParams(__VA_ARGS__)
#endif
#ifndef aclmdlRITaskGetSeqId
#line 1 "<aicpu lacks aclmdlRITaskGetSeqId>"
#define aclmdlRITaskGetSeqId(...) aclmdlRITaskGetSeqId(__VA_ARGS__)
#endif
#ifndef aclmdlRITaskGetType
#line 1 "<aicpu lacks aclmdlRITaskGetType>"
#define aclmdlRITaskGetType(...) aclmdlRITaskGetType(__VA_ARGS__)
#endif
#ifndef aclmdlRITaskSetParams
#line 1 "<aicpu lacks aclmdlRITaskSetParams>"
#define aclmdlRITaskSetParams(...) aclmdlRITaskSetParams(__VA_ARGS__)
#endif
#ifndef aclmdlRIUnbindStream
#line 1 "<aicpu lacks aclmdlRIUnbindStream>"
#define aclmdlRIUnbindStream(...) aclmdlRIUnbindStream(__VA_ARGS__)
#endif
#ifndef aclmdlRIUpdate
#line 1 "<aicpu lacks aclmdlRIUpdate>"
#define aclmdlRIUpdate(...) aclmdlRIUpdate(__VA_ARGS__)
#endif
#ifndef aclrtAllocBuf
#line 1 "<aicpu lacks aclrtAllocBuf>"
#define aclrtAllocBuf(...) aclrtAllocBuf(__VA_ARGS__)
#endif
#ifndef aclrtAppendBufChain
#line 1 "<aicpu lacks aclrtAppendBufChain>"
#define aclrtAppendBufChain(...) aclrtAppendBufChain(__VA_ARGS__)
#endif
#ifndef aclrtCopyBufRef
#line 1 "<aicpu lacks aclrtCopyBufRef>"
#define aclrtCopyBufRef(...) aclrtCopyBufRef(__VA_ARGS__)
#endif
#ifndef aclrtFreeBuf
#line 1 "<aicpu lacks aclrtFreeBuf>"
#define aclrtFreeBuf(...) aclrtFreeBuf(__VA_ARGS__)
#endif
#ifndef aclrtGetBufChainNum
#line 1 "<aicpu lacks aclrtGetBufChainNum>"
#define aclrtGetBufChainNum(...) aclrtGetBufChainNum(__VA_ARGS__)
#endif
#ifndef aclrtGetBufData
#line 1 "<aicpu lacks aclrtGetBufData>"
#define aclrtGetBufData(...) aclrtGetBufData(__VA_ARGS__)
#endif
#ifndef aclrtGetBufDataLen
#line 1 "<aicpu lacks aclrtGetBufDataLen>"
#define aclrtGetBufDataLen(...) aclrtGetBufDataLen(__VA_ARGS__)
#endif
#ifndef aclrtGetBufFromChain
#line 1 "<aicpu lacks aclrtGetBufFromChain>"
#define aclrtGetBufFromChain(...) aclrtGetBufFromChain(__VA_ARGS__)
#endif
#ifndef aclrtGetBufUserData
#line 1 "<aicpu lacks aclrtGetBufUserData>"
#define aclrtGetBufUserData(...) aclrtGetBufUserData(__VA_ARGS__)
#endif
#ifndef aclrtSetBufDataLen
#line 1 "<aicpu lacks aclrtSetBufDataLen>"
#define aclrtSetBufDataLen(...) aclrtSetBufDataLen(__VA_ARGS__)
#endif
#ifndef aclrtSetBufUserData
#line 1 "<aicpu lacks aclrtSetBufUserData>"
#define aclrtSetBufUserData(...) aclrtSetBufUserData(__VA_ARGS__)
#endif
#ifndef acltdtAddDataItem
#line 1 "<aicpu lacks acltdtAddDataItem>"
#define acltdtAddDataItem(...) acltdtAddDataItem(__VA_ARGS__)
#endif
#ifndef acltdtAddQueueRoute
#line 1 "<aicpu lacks acltdtAddQueueRoute>"
#define acltdtAddQueueRoute(...) acltdtAddQueueRoute(__VA_ARGS__)
#endif
#ifndef acltdtBindQueueRoutes
#line 1 "<aicpu lacks acltdtBindQueueRoutes>"
#define acltdtBindQueueRoutes(...) acltdtBindQueueRoutes(__VA_ARGS__)
#endif
#ifndef acltdtCleanChannel
#line 1 "<aicpu lacks acltdtCleanChannel>"
#define acltdtCleanChannel(...) acltdtCleanChannel(__VA_ARGS__)
#endif
#ifndef acltdtCreateChannelWithCapacity
#line 1 "<aicpu lacks acltdtCreateChannelWithCapacity>"
#define acltdtCreateChannelWithCapacity(...) acltdtCreateChannelWithCapacity(__VA_ARGS__)
#endif
#ifndef acltdtCreateDataItem
#line 1 "<aicpu lacks acltdtCreateDataItem>"
#define acltdtCreateDataItem(...) acltdtCreateDataItem(__VA_ARGS__)
#endif
#ifndef acltdtCreateDataset
#line 1 "<aicpu lacks acltdtCreateDataset>"
#define acltdtCreateDataset(...) acltdtCreateDataset(__VA_ARGS__)
#endif
#ifndef acltdtCreateQueue
#line 1 "<aicpu lacks acltdtCreateQueue>"
#define acltdtCreateQueue(...) acltdtCreateQueue(__VA_ARGS__)
#endif
#ifndef acltdtCreateQueueAttr
#line 1 "<aicpu lacks acltdtCreateQueueAttr>"
#define acltdtCreateQueueAttr(...) acltdtCreateQueueAttr(__VA_ARGS__)
#endif
#ifndef acltdtCreateQueueRoute
#line 1 "<aicpu lacks acltdtCreateQueueRoute>"
#define acltdtCreateQueueRoute(...) acltdtCreateQueueRoute(__VA_ARGS__)
#endif
#ifndef acltdtCreateQueueRouteList
#line 1 "<aicpu lacks acltdtCreateQueueRouteList>"
#define acltdtCreateQueueRouteList(...) acltdtCreateQueueRouteList(__VA_ARGS__)
#endif
#ifndef acltdtCreateQueueRouteQueryInfo
#line 1 "<aicpu lacks acltdtCreateQueueRouteQueryInfo>"
#define acltdtCreateQueueRouteQueryInfo(...) acltdtCreateQueueRouteQueryInfo(__VA_ARGS__)
#endif
#ifndef acltdtDequeueData
#line 1 "<aicpu lacks acltdtDequeueData>"
#define acltdtDequeueData(...) acltdtDequeueData(__VA_ARGS__)
#endif
#ifndef acltdtDestroyChannel
#line 1 "<aicpu lacks acltdtDestroyChannel>"
#define acltdtDestroyChannel(...) acltdtDestroyChannel(__VA_ARGS__)
#endif
#ifndef acltdtDestroyDataItem
#line 1 "<aicpu lacks acltdtDestroyDataItem>"
#define acltdtDestroyDataItem(...) acltdtDestroyDataItem(__VA_ARGS__)
#endif
#ifndef acltdtDestroyDataset
#line 1 "<aicpu lacks acltdtDestroyDataset>"
#define acltdtDestroyDataset(...) acltdtDestroyDataset(__VA_ARGS__)
#endif
#ifndef acltdtDestroyQueue
#line 1 "<aicpu lacks acltdtDestroyQueue>"
#define acltdtDestroyQueue(...) acltdtDestroyQueue(__VA_ARGS__)
#endif
#ifndef acltdtDestroyQueueAttr
#line 1 "<aicpu lacks acltdtDestroyQueueAttr>"
#define acltdtDestroyQueueAttr(...) acltdtDestroyQueueAttr(__VA_ARGS__)
#endif
#ifndef acltdtDestroyQueueRoute
#line 1 "<aicpu lacks acltdtDestroyQueueRoute>"
#define acltdtDestroyQueueRoute(...) acltdtDestroyQueueRoute(__VA_ARGS__)
#endif
#ifndef acltdtDestroyQueueRouteList
#line 1 "<aicpu lacks acltdtDestroyQueueRouteList>"
#define acltdtDestroyQueueRouteList(...) acltdtDestroyQueueRouteList(__VA_ARGS__)
#endif
#ifndef acltdtDestroyQueueRouteQueryInfo
#line 1 "<aicpu lacks acltdtDestroyQueueRouteQueryInfo>"
#define acltdtDestroyQueueRouteQueryInfo(...) acltdtDestroyQueueRouteQueryInfo(__VA_ARGS__)
#endif
#ifndef acltdtEnqueueData
#line 1 "<aicpu lacks acltdtEnqueueData>"
#define acltdtEnqueueData(...) acltdtEnqueueData(__VA_ARGS__)
#endif
#ifndef acltdtGetDataAddrFromItem
#line 1 "<aicpu lacks acltdtGetDataAddrFromItem>"
#define acltdtGetDataAddrFromItem(...) acltdtGetDataAddrFromItem(__VA_ARGS__)
#endif
#ifndef acltdtGetDataItem
#line 1 "<aicpu lacks acltdtGetDataItem>"
#define acltdtGetDataItem(...) acltdtGetDataItem(__VA_ARGS__)
#endif
#ifndef acltdtGetDatasetName
#line 1 "<aicpu lacks acltdtGetDatasetName>"
#define acltdtGetDatasetName(...) acltdtGetDatasetName(__VA_ARGS__)
#endif
#ifndef acltdtGetDatasetSize
#line 1 "<aicpu lacks acltdtGetDatasetSize>"
#define acltdtGetDatasetSize(...) acltdtGetDatasetSize(__VA_ARGS__)
#endif
#ifndef acltdtGetDataSizeFromItem
#line 1 "<aicpu lacks acltdtGetDataSizeFromItem>"
#define acltdtGetDataSizeFromItem(...) acltdtGetDataSizeFromItem(__VA_ARGS__)
#endif
#ifndef acltdtGetDataTypeFromItem
#line 1 "<aicpu lacks acltdtGetDataTypeFromItem>"
#define acltdtGetDataTypeFromItem(...) acltdtGetDataTypeFromItem(__VA_ARGS__)
#endif
#ifndef acltdtGetDimNumFromItem
#line 1 "<aicpu lacks acltdtGetDimNumFromItem>"
#define acltdtGetDimNumFromItem(...) acltdtGetDimNumFromItem(__VA_ARGS__)
#endif
#ifndef acltdtGetDimsFromItem
#line 1 "<aicpu lacks acltdtGetDimsFromItem>"
#define acltdtGetDimsFromItem(...) acltdtGetDimsFromItem(__VA_ARGS__)
#endif
#ifndef acltdtGetQueueAttr
#line 1 "<aicpu lacks acltdtGetQueueAttr>"
#define acltdtGetQueueAttr(...) acltdtGetQueueAttr(__VA_ARGS__)
#endif
#ifndef acltdtGetQueueRoute
#line 1 "<aicpu lacks acltdtGetQueueRoute>"
#define acltdtGetQueueRoute(...) acltdtGetQueueRoute(__VA_ARGS__)
#endif
#ifndef acltdtGetQueueRouteNum
#line 1 "<aicpu lacks acltdtGetQueueRouteNum>"
#define acltdtGetQueueRouteNum(...) acltdtGetQueueRouteNum(__VA_ARGS__)
#endif
#ifndef acltdtGetQueueRouteParam
#line 1 "<aicpu lacks acltdtGetQueueRouteParam>"
#define acltdtGetQueueRouteParam(...) acltdtGetQueueRouteParam(__VA_ARGS__)
#endif
#ifndef acltdtGetSliceInfoFromItem
#line 1 "<aicpu lacks acltdtGetSliceInfoFromItem>"
#define acltdtGetSliceInfoFromItem(...) acltdtGetSliceInfoFromItem(__VA_ARGS__)
#endif
#ifndef acltdtGetTensorTypeFromItem
#line 1 "<aicpu lacks acltdtGetTensorTypeFromItem>"
#define acltdtGetTensorTypeFromItem(...) acltdtGetTensorTypeFromItem(__VA_ARGS__)
#endif
#ifndef acltdtQueryChannelSize
#line 1 "<aicpu lacks acltdtQueryChannelSize>"
#define acltdtQueryChannelSize(...) acltdtQueryChannelSize(__VA_ARGS__)
#endif
#ifndef acltdtQueryQueueRoutes
#line 1 "<aicpu lacks acltdtQueryQueueRoutes>"
#define acltdtQueryQueueRoutes(...) acltdtQueryQueueRoutes(__VA_ARGS__)
#endif
#ifndef acltdtReceiveTensor
#line 1 "<aicpu lacks acltdtReceiveTensor>"
#define acltdtReceiveTensor(...) acltdtReceiveTensor(__VA_ARGS__)
#endif
#ifndef acltdtSendTensor
#line 1 "<aicpu lacks acltdtSendTensor>"
#define acltdtSendTensor(...) acltdtSendTensor(__VA_ARGS__)
#endif
#ifndef acltdtSetQueueAttr
#line 1 "<aicpu lacks acltdtSetQueueAttr>"
#define acltdtSetQueueAttr(...) acltdtSetQueueAttr(__VA_ARGS__)
#endif
#ifndef acltdtSetQueueRouteQueryInfo
#line 1 "<aicpu lacks acltdtSetQueueRouteQueryInfo>"
#define acltdtSetQueueRouteQueryInfo(...) acltdtSetQueueRouteQueryInfo(__VA_ARGS__)
#endif
#ifndef acltdtStopChannel
#line 1 "<aicpu lacks acltdtStopChannel>"
#define acltdtStopChannel(...) acltdtStopChannel(__VA_ARGS__)
#endif
#ifndef acltdtUnbindQueueRoutes
#line 1 "<aicpu lacks acltdtUnbindQueueRoutes>"
#define acltdtUnbindQueueRoutes(...) acltdtUnbindQueueRoutes(__VA_ARGS__)
#endif
#ifndef acldumpGetExceptionInfoPath
#line 1 "<aicpu lacks acldumpGetExceptionInfoPath>"
#define acldumpGetExceptionInfoPath(...) acldumpGetExceptionInfoPath(__VA_ARGS__)
#endif
#ifndef acldumpGetPath
#line 1 "<aicpu lacks acldumpGetPath>"
#define acldumpGetPath(...) acldumpGetPath(__VA_ARGS__)
#endif
#ifndef acldumpRegCallback
#line 1 "<aicpu lacks acldumpRegCallback>"
#define acldumpRegCallback(...) acldumpRegCallback(__VA_ARGS__)
#endif
#ifndef acldumpSaveExceptionInfo
#line 1 "<aicpu lacks acldumpSaveExceptionInfo>"
#define acldumpSaveExceptionInfo(...) acldumpSaveExceptionInfo(__VA_ARGS__)
#endif
#ifndef acldumpUnregCallback
#line 1 "<aicpu lacks acldumpUnregCallback>"
#define acldumpUnregCallback(...) acldumpUnregCallback(__VA_ARGS__)
#endif
#ifndef aclmdlFinalizeDump
#line 1 "<aicpu lacks aclmdlFinalizeDump>"
#define aclmdlFinalizeDump(...) aclmdlFinalizeDump(__VA_ARGS__)
#endif
#ifndef aclmdlInitDump
#line 1 "<aicpu lacks aclmdlInitDump>"
#define aclmdlInitDump(...) aclmdlInitDump(__VA_ARGS__)
#endif
#ifndef aclmdlSetDump
#line 1 "<aicpu lacks aclmdlSetDump>"
#define aclmdlSetDump(...) aclmdlSetDump(__VA_ARGS__)
#endif
#ifndef aclopStartDumpArgs
#line 1 "<aicpu lacks aclopStartDumpArgs>"
#define aclopStartDumpArgs(...) aclopStartDumpArgs(__VA_ARGS__)
#endif
#ifndef aclopStopDumpArgs
#line 1 "<aicpu lacks aclopStopDumpArgs>"
#define aclopStopDumpArgs(...) aclopStopDumpArgs(__VA_ARGS__)
#endif
#ifndef aclprofCreateConfig
#line 1 "<aicpu lacks aclprofCreateConfig>"
#define aclprofCreateConfig(...) aclprofCreateConfig(__VA_ARGS__)
#endif
#ifndef aclprofCreateStamp
#line 1 "<aicpu lacks aclprofCreateStamp>"
#define aclprofCreateStamp(...) aclprofCreateStamp(__VA_ARGS__)
#endif
#ifndef aclprofCreateStepInfo
#line 1 "<aicpu lacks aclprofCreateStepInfo>"
#define aclprofCreateStepInfo(...) aclprofCreateStepInfo(__VA_ARGS__)
#endif
#ifndef aclprofCreateSubscribeConfig
#line 1 "<aicpu lacks aclprofCreateSubscribeConfig>"
#define aclprofCreateSubscribeConfig(...) aclprofCreateSubscribeConfig(__VA_ARGS__)
#endif
#ifndef aclprofDestroyConfig
#line 1 "<aicpu lacks aclprofDestroyConfig>"
#define aclprofDestroyConfig(...) aclprofDestroyConfig(__VA_ARGS__)
#endif
#ifndef aclprofDestroyStamp
#line 1 "<aicpu lacks aclprofDestroyStamp>"
#define aclprofDestroyStamp(...) aclprofDestroyStamp(__VA_ARGS__)
#endif
#ifndef aclprofDestroyStepInfo
#line 1 "<aicpu lacks aclprofDestroyStepInfo>"
#define aclprofDestroyStepInfo(...) aclprofDestroyStepInfo(__VA_ARGS__)
#endif
#ifndef aclprofDestroySubscribeConfig
#line 1 "<aicpu lacks aclprofDestroySubscribeConfig>"
#define aclprofDestroySubscribeConfig(...) aclprofDestroySubscribeConfig(__VA_ARGS__)
#endif
#ifndef aclprofFinalize
#line 1 "<aicpu lacks aclprofFinalize>"
#define aclprofFinalize(...) aclprofFinalize(__VA_ARGS__)
#endif
#ifndef aclprofGetModelId
#line 1 "<aicpu lacks aclprofGetModelId>"
#define aclprofGetModelId(...) aclprofGetModelId(__VA_ARGS__)
#endif
#ifndef aclprofGetOpAttriValue
#line 1 "<aicpu lacks aclprofGetOpAttriValue>"
#define aclprofGetOpAttriValue(...) aclprofGetOpAttriValue(__VA_ARGS__)
#endif
#ifndef aclprofGetOpDescSize
#line 1 "<aicpu lacks aclprofGetOpDescSize>"
#define aclprofGetOpDescSize(...) aclprofGetOpDescSize(__VA_ARGS__)
#endif
#ifndef aclprofGetOpDuration
#line 1 "<aicpu lacks aclprofGetOpDuration>"
#define aclprofGetOpDuration(...) aclprofGetOpDuration(__VA_ARGS__)
#endif
#ifndef aclprofGetOpEnd
#line 1 "<aicpu lacks aclprofGetOpEnd>"
#define aclprofGetOpEnd(...) aclprofGetOpEnd(__VA_ARGS__)
#endif
#ifndef aclprofGetOpFlag
#line 1 "<aicpu lacks aclprofGetOpFlag>"
#define aclprofGetOpFlag(...) aclprofGetOpFlag(__VA_ARGS__)
#endif
#ifndef aclprofGetOpName
#line 1 "<aicpu lacks aclprofGetOpName>"
#define aclprofGetOpName(...) aclprofGetOpName(__VA_ARGS__)
#endif
#ifndef aclprofGetOpNameLen
#line 1 "<aicpu lacks aclprofGetOpNameLen>"
#define aclprofGetOpNameLen(...) aclprofGetOpNameLen(__VA_ARGS__)
#endif
#ifndef aclprofGetOpNum
#line 1 "<aicpu lacks aclprofGetOpNum>"
#define aclprofGetOpNum(...) aclprofGetOpNum(__VA_ARGS__)
#endif
#ifndef aclprofGetOpStart
#line 1 "<aicpu lacks aclprofGetOpStart>"
#define aclprofGetOpStart(...) aclprofGetOpStart(__VA_ARGS__)
#endif
#ifndef aclprofGetOpType
#line 1 "<aicpu lacks aclprofGetOpType>"
#define aclprofGetOpType(...) aclprofGetOpType(__VA_ARGS__)
#endif
#ifndef aclprofGetOpTypeLen
#line 1 "<aicpu lacks aclprofGetOpTypeLen>"
#define aclprofGetOpTypeLen(...) aclprofGetOpTypeLen(__VA_ARGS__)
#endif
#ifndef aclprofGetStepTimestamp
#line 1 "<aicpu lacks aclprofGetStepTimestamp>"
#define aclprofGetStepTimestamp(...) aclprofGetStepTimestamp(__VA_ARGS__)
#endif
#ifndef aclprofInit
#line 1 "<aicpu lacks aclprofInit>"
#define aclprofInit(...) aclprofInit(__VA_ARGS__)
#endif
#ifndef aclprofMark
#line 1 "<aicpu lacks aclprofMark>"
#define aclprofMark(...) aclprofMark(__VA_ARGS__)
#endif
#ifndef aclprofMarkEx
#line 1 "<aicpu lacks aclprofMarkEx>"
#define aclprofMarkEx(...) aclprofMarkEx(__VA_ARGS__)
#endif
#ifndef aclprofModelSubscribe
#line 1 "<aicpu lacks aclprofModelSubscribe>"
#define aclprofModelSubscribe(...) aclprofModelSubscribe(__VA_ARGS__)
#endif
#ifndef aclprofModelUnSubscribe
#line 1 "<aicpu lacks aclprofModelUnSubscribe>"
#define aclprofModelUnSubscribe(...) aclprofModelUnSubscribe(__VA_ARGS__)
#endif
#ifndef aclprofPop
#line 1 "<aicpu lacks aclprofPop>"
#define aclprofPop(...) aclprofPop(__VA_ARGS__)
#endif
#ifndef aclprofPush
#line 1 "<aicpu lacks aclprofPush>"
#define aclprofPush(...) aclprofPush(__VA_ARGS__)
#endif
#ifndef aclprofRangePop
#line 1 "<aicpu lacks aclprofRangePop>"
#define aclprofRangePop(...) aclprofRangePop(__VA_ARGS__)
#endif
#ifndef aclprofRangePushEx
#line 1 "<aicpu lacks aclprofRangePushEx>"
#define aclprofRangePushEx(...) aclprofRangePushEx(__VA_ARGS__)
#endif
#ifndef aclprofRangeStart
#line 1 "<aicpu lacks aclprofRangeStart>"
#define aclprofRangeStart(...) aclprofRangeStart(__VA_ARGS__)
#endif
#ifndef aclprofRangeStop
#line 1 "<aicpu lacks aclprofRangeStop>"
#define aclprofRangeStop(...) aclprofRangeStop(__VA_ARGS__)
#endif
#ifndef aclprofSetConfig
#line 1 "<aicpu lacks aclprofSetConfig>"
#define aclprofSetConfig(...) aclprofSetConfig(__VA_ARGS__)
#endif
#ifndef aclprofSetStampTraceMessage
#line 1 "<aicpu lacks aclprofSetStampTraceMessage>"
#define aclprofSetStampTraceMessage(...) aclprofSetStampTraceMessage(__VA_ARGS__)
#endif
#ifndef aclprofStart
#line 1 "<aicpu lacks aclprofStart>"
#define aclprofStart(...) aclprofStart(__VA_ARGS__)
#endif
#ifndef aclprofStop
#line 1 "<aicpu lacks aclprofStop>"
#define aclprofStop(...) aclprofStop(__VA_ARGS__)
#endif
#ifndef aclprofStr2Id
#line 1 "<aicpu lacks aclprofStr2Id>"
#define aclprofStr2Id(...) aclprofStr2Id(__VA_ARGS__)
#endif
#ifndef aclrtSnapShotCallbackRegister
#line 1 "<aicpu lacks aclrtSnapShotCallbackRegister>"
#define aclrtSnapShotCallbackRegister(...) aclrtSnapShotCallbackRegister(__VA_ARGS__)
#endif
#ifndef aclrtSnapShotCallbackUnregister
#line 1 "<aicpu lacks aclrtSnapShotCallbackUnregister>"
#define aclrtSnapShotCallbackUnregister(...) aclrtSnapShotCallbackUnregister(__VA_ARGS__)
#endif
#ifndef aclrtSnapShotProcessBackup
#line 1 "<aicpu lacks aclrtSnapShotProcessBackup>"
#define aclrtSnapShotProcessBackup(...) aclrtSnapShotProcessBackup(__VA_ARGS__)
#endif
#ifndef aclrtSnapShotProcessLock
#line 1 "<aicpu lacks aclrtSnapShotProcessLock>"
#define aclrtSnapShotProcessLock(...) aclrtSnapShotProcessLock(__VA_ARGS__)
#endif
#ifndef aclrtSnapShotProcessRestore
#line 1 "<aicpu lacks aclrtSnapShotProcessRestore>"
#define aclrtSnapShotProcessRestore(...) aclrtSnapShotProcessRestore(__VA_ARGS__)
#endif
#ifndef aclrtSnapShotProcessUnlock
#line 1 "<aicpu lacks aclrtSnapShotProcessUnlock>"
#define aclrtSnapShotProcessUnlock(...) aclrtSnapShotProcessUnlock(__VA_ARGS__)
#endif
#ifndef acllogCheckDebugLevel
#line 1 "<aicpu lacks acllogCheckDebugLevel>"
#define acllogCheckDebugLevel(...) acllogCheckDebugLevel(__VA_ARGS__)
#endif
#ifndef acllogRecord
#line 1 "<aicpu lacks acllogRecord>"
#define acllogRecord(...) acllogRecord(__VA_ARGS__)
#endif
#ifndef acllogRegisterCallback
#line 1 "<aicpu lacks acllogRegisterCallback>"
#define acllogRegisterCallback(...) acllogRegisterCallback(__VA_ARGS__)
#endif
#ifndef acllogUnregisterCallback
#line 1 "<aicpu lacks acllogUnregisterCallback>"
#define acllogUnregisterCallback(...) acllogUnregisterCallback(__VA_ARGS__)
#endif
#ifndef acllogVaList
#line 1 "<aicpu lacks acllogVaList>"
#define acllogVaList(...) acllogVaList(__VA_ARGS__)
#endif
#ifndef aclAppLog
#line 1 "<aicpu lacks aclAppLog>"
#define aclAppLog(...) aclAppLog(__VA_ARGS__)
#endif
#ifndef aclGetCannAttribute
#line 1 "<aicpu lacks aclGetCannAttribute>"
#define aclGetCannAttribute(...) aclGetCannAttribute(__VA_ARGS__)
#endif
#ifndef aclGetCannAttributeList
#line 1 "<aicpu lacks aclGetCannAttributeList>"
#define aclGetCannAttributeList(...) aclGetCannAttributeList(__VA_ARGS__)
#endif
#ifndef aclplatformGetDeviceInfo
#line 1 "<aicpu lacks aclplatformGetDeviceInfo>"
#define aclplatformGetDeviceInfo(...) aclplatformGetDeviceInfo(__VA_ARGS__)
#endif
#ifndef aclplatformGetInstructionInfo
#line 1 "<aicpu lacks aclplatformGetInstructionInfo>"
#define aclplatformGetInstructionInfo(...) aclplatformGetInstructionInfo(__VA_ARGS__)
#endif
#ifndef aclrtCacheLastTaskExtendInfo
#line 1 "<aicpu lacks aclrtCacheLastTaskExtendInfo>"
#define aclrtCacheLastTaskExtendInfo(...) aclrtCacheLastTaskExtendInfo(__VA_ARGS__)
#endif
#ifndef aclrtCacheLastTaskOpInfo
#line 1 "<aicpu lacks aclrtCacheLastTaskOpInfo>"
#define aclrtCacheLastTaskOpInfo(...) aclrtCacheLastTaskOpInfo(__VA_ARGS__)
#endif
#ifndef aclrtProfTrace
#line 1 "<aicpu lacks aclrtProfTrace>"
#define aclrtProfTrace(...) aclrtProfTrace(__VA_ARGS__)
#endif
#ifndef aclsysGetCANNVersion
#line 1 "<aicpu lacks aclsysGetCANNVersion>"
#define aclsysGetCANNVersion(...) aclsysGetCANNVersion(__VA_ARGS__)
#endif
#ifndef aclrtcAddNameExpr
#line 1 "<aicpu lacks aclrtcAddNameExpr>"
#define aclrtcAddNameExpr(...) aclrtcAddNameExpr(__VA_ARGS__)
#endif
#ifndef aclrtcCompileProg
#line 1 "<aicpu lacks aclrtcCompileProg>"
#define aclrtcCompileProg(...) aclrtcCompileProg(__VA_ARGS__)
#endif
#ifndef aclrtcCreateProg
#line 1 "<aicpu lacks aclrtcCreateProg>"
#define aclrtcCreateProg(...) aclrtcCreateProg(__VA_ARGS__)
#endif
#ifndef aclrtcDestroyProg
#line 1 "<aicpu lacks aclrtcDestroyProg>"
#define aclrtcDestroyProg(...) aclrtcDestroyProg(__VA_ARGS__)
#endif
#ifndef aclrtcGetBinData
#line 1 "<aicpu lacks aclrtcGetBinData>"
#define aclrtcGetBinData(...) aclrtcGetBinData(__VA_ARGS__)
#endif
#ifndef aclrtcGetBinDataSize
#line 1 "<aicpu lacks aclrtcGetBinDataSize>"
#define aclrtcGetBinDataSize(...) aclrtcGetBinDataSize(__VA_ARGS__)
#endif
#ifndef aclrtcGetCompileLog
#line 1 "<aicpu lacks aclrtcGetCompileLog>"
#define aclrtcGetCompileLog(...) aclrtcGetCompileLog(__VA_ARGS__)
#endif
#ifndef aclrtcGetCompileLogSize
#line 1 "<aicpu lacks aclrtcGetCompileLogSize>"
#define aclrtcGetCompileLogSize(...) aclrtcGetCompileLogSize(__VA_ARGS__)
#endif
#ifndef aclrtcGetLoweredName
#line 1 "<aicpu lacks aclrtcGetLoweredName>"
#define aclrtcGetLoweredName(...) aclrtcGetLoweredName(__VA_ARGS__)
#endif
#ifndef aclCreateTensorDesc
#line 1 "<aicpu lacks aclCreateTensorDesc>"
#define aclCreateTensorDesc(...) aclCreateTensorDesc(__VA_ARGS__)
#endif
#ifndef aclDestroyTensorDesc
#line 1 "<aicpu lacks aclDestroyTensorDesc>"
#define aclDestroyTensorDesc(...) aclDestroyTensorDesc(__VA_ARGS__)
#endif
#ifndef aclrtCmoAsyncWithBarrier
#line 1 "<aicpu lacks aclrtCmoAsyncWithBarrier>"
#define aclrtCmoAsyncWithBarrier(...) aclrtCmoAsyncWithBarrier(__VA_ARGS__)
#endif
#ifndef aclrtCmoWaitBarrier
#line 1 "<aicpu lacks aclrtCmoWaitBarrier>"
#define aclrtCmoWaitBarrier(...) aclrtCmoWaitBarrier(__VA_ARGS__)
#endif
#ifndef aclrtCntNotifyCreate
#line 1 "<aicpu lacks aclrtCntNotifyCreate>"
#define aclrtCntNotifyCreate(...) aclrtCntNotifyCreate(__VA_ARGS__)
#endif
#ifndef aclrtCntNotifyDestroy
#line 1 "<aicpu lacks aclrtCntNotifyDestroy>"
#define aclrtCntNotifyDestroy(...) aclrtCntNotifyDestroy(__VA_ARGS__)
#endif
#ifndef aclrtCntNotifyGetId
#line 1 "<aicpu lacks aclrtCntNotifyGetId>"
#define aclrtCntNotifyGetId(...) aclrtCntNotifyGetId(__VA_ARGS__)
#endif
#ifndef aclrtCntNotifyRecord
#line 1 "<aicpu lacks aclrtCntNotifyRecord>"
#define aclrtCntNotifyRecord(...) aclrtCntNotifyRecord(__VA_ARGS__)
#endif
#ifndef aclrtCntNotifyReset
#line 1 "<aicpu lacks aclrtCntNotifyReset>"
#define aclrtCntNotifyReset(...) aclrtCntNotifyReset(__VA_ARGS__)
#endif
#ifndef aclrtCntNotifyWaitWithTimeout
#line 1 "<aicpu lacks aclrtCntNotifyWaitWithTimeout>"
#define aclrtCntNotifyWaitWithTimeout(...) aclrtCntNotifyWaitWithTimeout(__VA_ARGS__)
#endif
#ifndef aclrtCreateGroupInfo
#line 1 "<aicpu lacks aclrtCreateGroupInfo>"
#define aclrtCreateGroupInfo(...) aclrtCreateGroupInfo(__VA_ARGS__)
#endif
#ifndef aclrtCreateStreamConfigHandle
#line 1 "<aicpu lacks aclrtCreateStreamConfigHandle>"
#define aclrtCreateStreamConfigHandle(...) aclrtCreateStreamConfigHandle(__VA_ARGS__)
#endif
#ifndef aclrtCreateStreamV2
#line 1 "<aicpu lacks aclrtCreateStreamV2>"
#define aclrtCreateStreamV2(...) aclrtCreateStreamV2(__VA_ARGS__)
#endif
#ifndef aclrtDestroyGroupInfo
#line 1 "<aicpu lacks aclrtDestroyGroupInfo>"
#define aclrtDestroyGroupInfo(...) aclrtDestroyGroupInfo(__VA_ARGS__)
#endif
#ifndef aclrtDestroyStreamConfigHandle
#line 1 "<aicpu lacks aclrtDestroyStreamConfigHandle>"
#define aclrtDestroyStreamConfigHandle(...) aclrtDestroyStreamConfigHandle(__VA_ARGS__)
#endif
#ifndef aclrtGetAllGroupInfo
#line 1 "<aicpu lacks aclrtGetAllGroupInfo>"
#define aclrtGetAllGroupInfo(...) aclrtGetAllGroupInfo(__VA_ARGS__)
#endif
#ifndef aclrtGetGroupCount
#line 1 "<aicpu lacks aclrtGetGroupCount>"
#define aclrtGetGroupCount(...) aclrtGetGroupCount(__VA_ARGS__)
#endif
#ifndef aclrtGetGroupInfoDetail
#line 1 "<aicpu lacks aclrtGetGroupInfoDetail>"
#define aclrtGetGroupInfoDetail(...) aclrtGetGroupInfoDetail(__VA_ARGS__)
#endif
#ifndef aclrtLaunchSIMTKernelWithArgsArray
#line 1 "<aicpu lacks aclrtLaunchSIMTKernelWithArgsArray>"
#define aclrtLaunchSIMTKernelWithArgsArray(...) aclrtLaunchSIMTKernelWithArgsArray(__VA_ARGS__)
#endif
#ifndef aclrtLaunchSIMTKernelWithHostArgs
#line 1 "<aicpu lacks aclrtLaunchSIMTKernelWithHostArgs>"
#define aclrtLaunchSIMTKernelWithHostArgs(...) aclrtLaunchSIMTKernelWithHostArgs(__VA_ARGS__)
#endif
#ifndef aclrtSetGroup
#line 1 "<aicpu lacks aclrtSetGroup>"
#define aclrtSetGroup(...) aclrtSetGroup(__VA_ARGS__)
#endif
#ifndef aclrtSetOpExecuteTimeOutWithMs
#line 1 "<aicpu lacks aclrtSetOpExecuteTimeOutWithMs>"
#define aclrtSetOpExecuteTimeOutWithMs(...) aclrtSetOpExecuteTimeOutWithMs(__VA_ARGS__)
#endif
#ifndef aclrtSetStreamConfigOpt
#line 1 "<aicpu lacks aclrtSetStreamConfigOpt>"
#define aclrtSetStreamConfigOpt(...) aclrtSetStreamConfigOpt(__VA_ARGS__)
#endif
#ifndef acltdtAllocBuf
#line 1 "<aicpu lacks acltdtAllocBuf>"
#define acltdtAllocBuf(...) acltdtAllocBuf(__VA_ARGS__)
#endif
#ifndef acltdtAppendBufChain
#line 1 "<aicpu lacks acltdtAppendBufChain>"
#define acltdtAppendBufChain(...) acltdtAppendBufChain(__VA_ARGS__)
#endif
#ifndef acltdtAttachQueue
#line 1 "<aicpu lacks acltdtAttachQueue>"
#define acltdtAttachQueue(...) acltdtAttachQueue(__VA_ARGS__)
#endif
#ifndef acltdtCopyBufRef
#line 1 "<aicpu lacks acltdtCopyBufRef>"
#define acltdtCopyBufRef(...) acltdtCopyBufRef(__VA_ARGS__)
#endif
#ifndef acltdtCreateChannel
#line 1 "<aicpu lacks acltdtCreateChannel>"
#define acltdtCreateChannel(...) acltdtCreateChannel(__VA_ARGS__)
#endif
#ifndef acltdtDequeue
#line 1 "<aicpu lacks acltdtDequeue>"
#define acltdtDequeue(...) acltdtDequeue(__VA_ARGS__)
#endif
#ifndef acltdtEnqueue
#line 1 "<aicpu lacks acltdtEnqueue>"
#define acltdtEnqueue(...) acltdtEnqueue(__VA_ARGS__)
#endif
#ifndef acltdtFreeBuf
#line 1 "<aicpu lacks acltdtFreeBuf>"
#define acltdtFreeBuf(...) acltdtFreeBuf(__VA_ARGS__)
#endif
#ifndef acltdtGetBufChainNum
#line 1 "<aicpu lacks acltdtGetBufChainNum>"
#define acltdtGetBufChainNum(...) acltdtGetBufChainNum(__VA_ARGS__)
#endif
#ifndef acltdtGetBufData
#line 1 "<aicpu lacks acltdtGetBufData>"
#define acltdtGetBufData(...) acltdtGetBufData(__VA_ARGS__)
#endif
#ifndef acltdtGetBufDataLen
#line 1 "<aicpu lacks acltdtGetBufDataLen>"
#define acltdtGetBufDataLen(...) acltdtGetBufDataLen(__VA_ARGS__)
#endif
#ifndef acltdtGetBufFromChain
#line 1 "<aicpu lacks acltdtGetBufFromChain>"
#define acltdtGetBufFromChain(...) acltdtGetBufFromChain(__VA_ARGS__)
#endif
#ifndef acltdtGetBufUserData
#line 1 "<aicpu lacks acltdtGetBufUserData>"
#define acltdtGetBufUserData(...) acltdtGetBufUserData(__VA_ARGS__)
#endif
#ifndef acltdtGrantQueue
#line 1 "<aicpu lacks acltdtGrantQueue>"
#define acltdtGrantQueue(...) acltdtGrantQueue(__VA_ARGS__)
#endif
#ifndef acltdtSetBufDataLen
#line 1 "<aicpu lacks acltdtSetBufDataLen>"
#define acltdtSetBufDataLen(...) acltdtSetBufDataLen(__VA_ARGS__)
#endif
#ifndef acltdtSetBufUserData
#line 1 "<aicpu lacks acltdtSetBufUserData>"
#define acltdtSetBufUserData(...) acltdtSetBufUserData(__VA_ARGS__)
#endif

#endif
