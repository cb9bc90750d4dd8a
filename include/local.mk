# Everything goes under $(includedir)/aicpu, so that it never shadows a real CANN.
aclincludedir = $(pkgincludedir)/acl
aclinclude_HEADERS = \
	include/acl/acl.h \
	include/acl/acl_base.h \
	include/acl/acl_rt.h \
	include/acl/acl_rt_types.h

errorcodesincludedir = $(aclincludedir)/error_codes
errorcodesinclude_HEADERS = include/acl/error_codes/rt_error_codes.h

ownincludedir = $(pkgincludedir)/aicpu
owninclude_HEADERS = \
	include/aicpu/abi.h \
	include/aicpu/aicpu.h \
	include/aicpu/core_abi.h \
	include/aicpu/testing.h

deviceincludedir = $(pkgincludedir)/device
deviceinclude_HEADERS = \
	include/device/aicpu_api.h \
	include/device/aicpu_check.h \
	include/device/aicpu_core_launch.h \
	include/device/aicpu_language.h \
	include/device/aicpu_launch.h \
	include/device/aicpu_lint.h \
	include/device/aicpu_printf.h \
	include/device/kernel_operator.h \
	include/device/securec.h

ascendcincludedir = $(deviceincludedir)/ascendc
ascendcinclude_HEADERS = \
	include/device/ascendc/base.h \
	include/device/ascendc/cache.h \
	include/device/ascendc/copy.h \
	include/device/ascendc/debug.h \
	include/device/ascendc/element.h \
	include/device/ascendc/pipe.h \
	include/device/ascendc/sync.h \
	include/device/ascendc/tensor.h \
	include/device/ascendc/vector.h

debugincludedir = $(deviceincludedir)/utils/debug
debuginclude_HEADERS = include/device/utils/debug/asc_printf.h
