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

aicoreincludedir = $(deviceincludedir)/aicore
aicoreinclude_HEADERS = \
	include/device/aicore/base.h \
	include/device/aicore/cache.h \
	include/device/aicore/copy.h \
	include/device/aicore/debug.h \
	include/device/aicore/element.h \
	include/device/aicore/pipe.h \
	include/device/aicore/sync.h \
	include/device/aicore/tensor.h \
	include/device/aicore/vector.h

debugincludedir = $(deviceincludedir)/utils/debug
debuginclude_HEADERS = include/device/utils/debug/asc_printf.h
