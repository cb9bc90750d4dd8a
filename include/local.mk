# Everything goes under $(includedir)/aicpu, so that it never shadows a real CANN.
aclincludedir = $(pkgincludedir)/acl
aclinclude_HEADERS = \
	include/acl/acl.h \
	include/acl/acl_base.h \
	include/acl/acl_rt.h \
	include/acl/acl_rt_kernel.h \
	include/acl/acl_rt_types.h \
	include/acl/aicpu_lacks.h

errorcodesincludedir = $(aclincludedir)/error_codes
errorcodesinclude_HEADERS = include/acl/error_codes/rt_error_codes.h

ownincludedir = $(pkgincludedir)/aicpu
owninclude_HEADERS = \
	include/aicpu/abi.h \
	include/aicpu/aicpu.h \
	include/aicpu/float16.h \
	include/aicpu/reports.h \
	include/aicpu/native.h \
	include/aicpu/stub.h \
	include/aicpu/testing.h

aicoreincludedir = $(ownincludedir)/aicore
aicoreinclude_HEADERS = \
	include/aicpu/aicore/cast_abi.h \
	include/aicpu/aicore/core_abi.h \
	include/aicpu/aicore/cube_abi.h \
	include/aicpu/aicore/cube_group_abi.h \
	include/aicpu/aicore/debug_abi.h \
	include/aicpu/aicore/dma_abi.h \
	include/aicpu/aicore/elementwise.def \
	include/aicpu/aicore/elementwise_abi.h \
	include/aicpu/aicore/image_abi.h \
	include/aicpu/aicore/matmul_abi.h \
	include/aicpu/aicore/memory_abi.h \
	include/aicpu/aicore/rearrange_abi.h \
	include/aicpu/aicore/reduce_abi.h \
	include/aicpu/aicore/select_abi.h \
	include/aicpu/aicore/sort_abi.h \
	include/aicpu/aicore/sync_abi.h \
	include/aicpu/aicore/tiling_abi.h \
	include/aicpu/aicore/vector_abi.h

deviceincludedir = $(pkgincludedir)/device
deviceinclude_HEADERS = \
	include/device/aicpu_api.h \
	include/device/aicpu_arm.h \
	include/device/aicpu_catch.h \
	include/device/aicpu_check.h \
	include/device/aicpu_core_launch.h \
	include/device/aicpu_editor.h \
	include/device/aicpu_language.h \
	include/device/aicpu_launch.h \
	include/device/aicpu_lint.h \
	include/device/aicpu_printf.h \
	include/device/aicpu_stubs.h \
	include/device/aicpu_workspace.h \
	include/device/assert.h \
	include/device/aicpu_dtype_numbers.h \
	include/device/cpu_debug_launch.h \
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
	include/device/ascend_c/builtins.h \
	include/device/ascend_c/cache.h \
	include/device/ascend_c/constants.h \
	include/device/ascend_c/control.h \
	include/device/ascend_c/cross_core.h \
	include/device/ascend_c/cube_group.h \
	include/device/ascend_c/debug.h \
	include/device/ascend_c/dtype.h \
	include/device/ascend_c/fixpipe.h \
	include/device/ascend_c/image.h \
	include/device/ascend_c/load.h \
	include/device/ascend_c/matmul_types.h \
	include/device/ascend_c/mmad.h \
	include/device/ascend_c/numeric_limits.h \
	include/device/ascend_c/scalar.h \
	include/device/ascend_c/scalar_unit.h \
	include/device/ascend_c/sync.h \
	include/device/ascend_c/system.h \
	include/device/ascend_c/tensor.h \
	include/device/ascend_c/tiling_data.h \
	include/device/ascend_c/tiling_key.h \
	include/device/ascend_c/tools.h \
	include/device/ascend_c/tpipe.h \
	include/device/ascend_c/workspace.h

dmaincludedir = $(ascendcincludedir)/dma
dmainclude_HEADERS = \
	include/device/ascend_c/dma/atomic.h \
	include/device/ascend_c/dma/copy.h \
	include/device/ascend_c/dma/fill.h \
	include/device/ascend_c/dma/pad.h

vectorincludedir = $(ascendcincludedir)/vector
vectorinclude_HEADERS = \
	include/device/ascend_c/vector/cast.h \
	include/device/ascend_c/vector/cast_compound.h \
	include/device/ascend_c/vector/compare.h \
	include/device/ascend_c/vector/elementwise.h \
	include/device/ascend_c/vector/forms.h \
	include/device/ascend_c/vector/select.h \
	include/device/ascend_c/vector/mask.h \
	include/device/ascend_c/vector/rearrange.h \
	include/device/ascend_c/vector/sort.h \
	include/device/ascend_c/vector/transpose.h \
	include/device/ascend_c/vector/operators.h \
	include/device/ascend_c/vector/precision.h \
	include/device/ascend_c/vector/reduce.h

memoryincludedir = $(ascendcincludedir)/memory
memoryinclude_HEADERS = \
	include/device/ascend_c/memory/allocator.h \
	include/device/ascend_c/memory/layout.h \
	include/device/ascend_c/memory/pool.h \
	include/device/ascend_c/memory/queue.h \
	include/device/ascend_c/memory/data_format.h \
	include/device/ascend_c/memory/shape_info.h \
	include/device/ascend_c/memory/tensor_list.h \
	include/device/ascend_c/memory/tensor_trait.h

stdincludedir = $(ascendcincludedir)/std
stdinclude_HEADERS = \
	include/device/ascend_c/std/traits.h \
	include/device/ascend_c/std/tuple.h

logincludedir = $(deviceincludedir)/utils/log
loginclude_HEADERS = include/device/utils/log/asc_cpu_log.h

debugincludedir = $(deviceincludedir)/utils/debug
debuginclude_HEADERS = \
	include/device/utils/debug/asc_printf.h

apisincludedir = $(deviceincludedir)/lib
apisinclude_HEADERS = \
	include/device/lib/matmul_intf.h

matmulincludedir = $(deviceincludedir)/lib/matmul
matmulinclude_HEADERS = \
	include/device/lib/matmul/bmm_tiling.h \
	include/device/lib/matmul/matmul.h \
	include/device/lib/matmul/config.h \
	include/device/lib/matmul/constant_tiling.h \
	include/device/lib/matmul/extensions.h \
	include/device/lib/matmul/matmul_tiling.h \
	include/device/lib/matmul/matmul_intf.h

registerincludedir = $(deviceincludedir)/register
registerinclude_HEADERS = \
	include/device/register/tilingdata_base.h

socspecincludedir = $(deviceincludedir)/platform
socspecinclude_HEADERS = \
	include/device/platform/platform_ascendc.h \
	include/device/platform/soc_spec.h

fftsincludedir = $(deviceincludedir)/runtime
fftsinclude_HEADERS = \
	include/device/runtime/rt_ffts.h

matrixincludedir = $(deviceincludedir)/lib/matrix/matmul
matrixinclude_HEADERS = \
	include/device/lib/matrix/matmul/matmul.h \
	include/device/lib/matrix/matmul/tiling.h

libmathincludedir = $(deviceincludedir)/lib/math
libmathinclude_HEADERS = \
	include/device/lib/math/axpy_tiling.h

kerneltilingincludedir = $(deviceincludedir)/kernel_tiling
kerneltilinginclude_HEADERS = \
	include/device/kernel_tiling/norms.h \
	include/device/kernel_tiling/reduce_pattern.h \
	include/device/kernel_tiling/shapes.h \
	include/device/kernel_tiling/softmax.h \
	include/device/kernel_tiling/registration.h \
	include/device/kernel_tiling/kernel_tiling.h

hostapiincludedir = $(deviceincludedir)/ascendc/host_api/tiling
hostapiinclude_HEADERS = include/device/ascendc/host_api/tiling/template_argument.h

tilingincludedir = $(deviceincludedir)/tiling
tilinginclude_HEADERS = \
	include/device/tiling/standard_headers.h \
	include/device/tiling/template_argument.h \
	include/device/tiling/tensor_shape.h \
	include/device/tiling/tiling_api.h

platformincludedir = $(deviceincludedir)/tiling/platform
platforminclude_HEADERS = \
	include/device/tiling/platform/platform_ascendc.h

libabiincludedir = $(aicoreincludedir)/lib
libabiinclude_HEADERS = \
	include/aicpu/aicore/lib/norm_abi.h \
	include/aicpu/aicore/lib/softmax_abi.h \
	include/aicpu/aicore/lib/reductions_abi.h \
	include/aicpu/aicore/lib/shapes_abi.h \
	include/aicpu/aicore/lib/sorting_abi.h \
	include/aicpu/aicore/lib/quant_abi.h \
	include/aicpu/aicore/lib/maths.def \
	include/aicpu/aicore/lib/maths_abi.h \
	include/aicpu/aicore/lib/scratch_abi.h

ascendclibincludedir = $(ascendcincludedir)/lib
ascendclibinclude_HEADERS = \
	include/device/ascend_c/lib/norms.h \
	include/device/ascend_c/lib/overloads.h \
	include/device/ascend_c/lib/welford.h \
	include/device/ascend_c/lib/softmax.h \
	include/device/ascend_c/lib/softmax_flash.h \
	include/device/ascend_c/lib/filters.h \
	include/device/ascend_c/lib/reductions.h \
	include/device/ascend_c/lib/shapes.h \
	include/device/ascend_c/lib/sorting.h \
	include/device/ascend_c/lib/quant.h \
	include/device/ascend_c/lib/cumsum.h \
	include/device/ascend_c/lib/maths.h \
	include/device/ascend_c/lib/maths_config.h \
	include/device/ascend_c/lib/common.h

tilinglibincludedir = $(tilingincludedir)/lib
tilinglibinclude_HEADERS = \
	include/device/tiling/lib/norms.h \
	include/device/tiling/lib/softmax.h \
	include/device/tiling/lib/matmul.h \
	include/device/tiling/lib/shapes.h \
	include/device/tiling/lib/matmul_settings.h \
	include/device/tiling/lib/quant.h \
	include/device/tiling/lib/maths.h \
	include/device/tiling/lib/sizes.h
