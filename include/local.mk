# Everything goes under $(includedir)/aicpu, so that it never shadows a real CANN.
aclincludedir = $(pkgincludedir)/acl
aclinclude_HEADERS = \
	include/acl/acl.h \
	include/acl/acl_base.h \
	include/acl/acl_rt.h \
	include/acl/acl_rt_kernel.h \
	include/acl/acl_rt_types.h

errorcodesincludedir = $(aclincludedir)/error_codes
errorcodesinclude_HEADERS = include/acl/error_codes/rt_error_codes.h

ownincludedir = $(pkgincludedir)/aicpu
owninclude_HEADERS = \
	include/aicpu/abi.h \
	include/aicpu/aicpu.h \
	include/aicpu/float16.h \
	include/aicpu/stub.h \
	include/aicpu/testing.h

aicoreincludedir = $(ownincludedir)/aicore
aicoreinclude_HEADERS = \
	include/aicpu/aicore/core_abi.h \
	include/aicpu/aicore/cube_abi.h \
	include/aicpu/aicore/dma_abi.h \
	include/aicpu/aicore/matmul_abi.h \
	include/aicpu/aicore/vector_abi.h

deviceincludedir = $(pkgincludedir)/device
deviceinclude_HEADERS = \
	include/device/aicpu_api.h \
	include/device/aicpu_arm.h \
	include/device/aicpu_catch.h \
	include/device/aicpu_check.h \
	include/device/aicpu_core_launch.h \
	include/device/aicpu_language.h \
	include/device/aicpu_launch.h \
	include/device/aicpu_lint.h \
	include/device/aicpu_printf.h \
	include/device/aicpu_stubs.h \
	include/device/aicpu_workspace.h \
	include/device/assert.h \
	include/device/kernel_operator.h \
	include/device/securec.h

armincludedir = $(deviceincludedir)/arm
arminclude_HEADERS = \
	include/device/arm/arm_acle.h \
	include/device/arm/arm_fp16.h \
	include/device/arm/arm_neon.h

ascendcincludedir = $(deviceincludedir)/ascend_c
ascendcinclude_HEADERS = \
	include/device/ascend_c/base.h \
	include/device/ascend_c/cache.h \
	include/device/ascend_c/copy.h \
	include/device/ascend_c/debug.h \
	include/device/ascend_c/dtype.h \
	include/device/ascend_c/load.h \
	include/device/ascend_c/matmul_types.h \
	include/device/ascend_c/mmad.h \
	include/device/ascend_c/sync.h \
	include/device/ascend_c/tensor.h \
	include/device/ascend_c/tpipe.h \
	include/device/ascend_c/vector.h

debugincludedir = $(deviceincludedir)/utils/debug
debuginclude_HEADERS = \
	include/device/utils/debug/asc_printf.h

apisincludedir = $(deviceincludedir)/lib
apisinclude_HEADERS = \
	include/device/lib/matmul_intf.h

matmulincludedir = $(deviceincludedir)/lib/matmul
matmulinclude_HEADERS = \
	include/device/lib/matmul/matmul_intf.h

kerneltilingincludedir = $(deviceincludedir)/kernel_tiling
kerneltilinginclude_HEADERS = \
	include/device/kernel_tiling/kernel_tiling.h

tilingincludedir = $(deviceincludedir)/tiling
tilinginclude_HEADERS = \
	include/device/tiling/tiling_api.h

platformincludedir = $(deviceincludedir)/tiling/platform
platforminclude_HEADERS = \
	include/device/tiling/platform/platform_ascendc.h
