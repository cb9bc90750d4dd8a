# The headers of operator classes, and of their aclnn wrappers.
operatorincludedir = $(pkgincludedir)/operator
operatorinclude_HEADERS = \
	include/operator/aicpu_operator_abi.h \
	include/operator/aicpu_operator_base.h \
	include/operator/aicpu_operator_eigen.h \
	include/operator/aicpu_operator_log.h \
	include/operator/aicpu_operator_types.h \
	include/operator/bcast.h \
	include/operator/cpu_attr_value.h \
	include/operator/cpu_context.h \
	include/operator/cpu_kernel.h \
	include/operator/cpu_kernel_register.h \
	include/operator/cpu_kernel_utils.h \
	include/operator/cpu_node_def.h \
	include/operator/cpu_tensor.h \
	include/operator/cpu_tensor_shape.h \
	include/operator/cpu_types.h \
	include/operator/cust_cpu_utils.h \
	include/operator/eigen_tensor.h \
	include/operator/kernel_util.h \
	include/operator/log.h \
	include/operator/node_def_builder.h \
	include/operator/status.h

operatorcustopincludedir = $(pkgincludedir)/operator/cust_op
operatorcustopinclude_HEADERS = \
	include/operator/cust_op/cust_cpu_utils.h

operatordriverincludedir = $(pkgincludedir)/operator/driver
operatordriverinclude_HEADERS = \
	include/operator/driver/ascend_hal.h

operatorexegraphruntimeincludedir = $(pkgincludedir)/operator/exe_graph/runtime
operatorexegraphruntimeinclude_HEADERS = \
	include/operator/exe_graph/runtime/shape.h

operatorgraphincludedir = $(pkgincludedir)/operator/graph
operatorgraphinclude_HEADERS = \
	include/operator/graph/data_type.h \
	include/operator/graph/types.h

operatorutilsincludedir = $(pkgincludedir)/operator/utils
operatorutilsinclude_HEADERS = \
	include/operator/utils/bcast.h \
	include/operator/utils/eigen_tensor.h \
	include/operator/utils/kernel_util.h \
	include/operator/utils/log.h \
	include/operator/utils/status.h

aclnnincludedir = $(pkgincludedir)/aclnn
aclnninclude_HEADERS = \
	include/aclnn/acl_meta.h \
	include/aclnn/aclnn_base.h \
	include/aclnn/aicpu_nn_abi.h

aclnnkernelsincludedir = $(pkgincludedir)/aclnn/aclnn_kernels
aclnnkernelsinclude_HEADERS = \
	include/aclnn/aclnn_kernels/cast.h \
	include/aclnn/aclnn_kernels/contiguous.h \
	include/aclnn/aclnn_kernels/pad.h \
	include/aclnn/aclnn_kernels/reshape.h \
	include/aclnn/aclnn_kernels/slice.h \
	include/aclnn/aclnn_kernels/transdata.h \
	include/aclnn/aclnn_kernels/transpose.h

aclnnkernelscommonincludedir = $(pkgincludedir)/aclnn/aclnn_kernels/common
aclnnkernelscommoninclude_HEADERS = \
	include/aclnn/aclnn_kernels/common/aicpu_lacking.h \
	include/aclnn/aclnn_kernels/common/op_error_check.h

aclnnopdevincludedir = $(pkgincludedir)/aclnn/opdev
aclnnopdevinclude_HEADERS = \
	include/aclnn/opdev/common_types.h \
	include/aclnn/opdev/data_type_utils.h \
	include/aclnn/opdev/fast_vector.h \
	include/aclnn/opdev/format_utils.h \
	include/aclnn/opdev/make_op_executor.h \
	include/aclnn/opdev/op_def.h \
	include/aclnn/opdev/op_dfx.h \
	include/aclnn/opdev/op_errno.h \
	include/aclnn/opdev/op_executor.h \
	include/aclnn/opdev/op_log.h \
	include/aclnn/opdev/platform.h \
	include/aclnn/opdev/shape_utils.h \
	include/aclnn/opdev/tensor_view_utils.h

aclnnopdevaicpuincludedir = $(pkgincludedir)/aclnn/opdev/aicpu
aclnnopdevaicpuinclude_HEADERS = \
	include/aclnn/opdev/aicpu/aicpu_task.h
