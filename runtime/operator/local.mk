lib_LTLIBRARIES += libaicpu-operator.la
libaicpu_operator_la_SOURCES = \
	runtime/operator/aclnn/array.c \
	runtime/operator/aclnn/call.c \
	runtime/operator/aclnn/call.h \
	runtime/operator/aclnn/convert.c \
	runtime/operator/aclnn/executor.c \
	runtime/operator/aclnn/executor.h \
	runtime/operator/aclnn/object.c \
	runtime/operator/aclnn/object.h \
	runtime/operator/aclnn/package.c \
	runtime/operator/aclnn/package.h \
	runtime/operator/aclnn/tensor.c \
	runtime/operator/aclnn/tensor.h \
	runtime/operator/aclnn/tensor_queries.c \
	runtime/operator/aclnn/views.c \
	runtime/operator/attr.c \
	runtime/operator/base.c \
	runtime/operator/base.h \
	runtime/operator/checks.c \
	runtime/operator/encoding.c \
	runtime/operator/helpers.c \
	runtime/operator/message.c \
	runtime/operator/message.h \
	runtime/operator/node.c \
	runtime/operator/node.h \
	runtime/operator/registry.c \
	runtime/operator/registry.h \
	runtime/operator/run.c \
	runtime/operator/run.h \
	runtime/operator/tensor.c \
	runtime/operator/types.c \
	runtime/operator/types.h
libaicpu_operator_la_CPPFLAGS = $(libaicpu_la_CPPFLAGS)
libaicpu_operator_la_CFLAGS = $(libaicpu_la_CFLAGS)
libaicpu_operator_la_LIBADD = libaicpu.la
# Queued tasks and graphs point into it, so the library is never unloaded.
libaicpu_operator_la_LDFLAGS = -version-info 1:0:0 -no-undefined -Wl,-z,nodelete \
	-Wl,-rpath,'$$ORIGIN' -Wl,--version-script=$(srcdir)/runtime/operator/exports.map
EXTRA_libaicpu_operator_la_DEPENDENCIES = runtime/operator/exports.map
EXTRA_DIST += runtime/operator/exports.map
