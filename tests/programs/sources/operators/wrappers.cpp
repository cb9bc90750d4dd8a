#include "wrappers.h"

#include "aclnn_kernels/cast.h"
#include "aclnn_kernels/common/op_error_check.h"
#include "aclnn_kernels/contiguous.h"
#include "aclnn_kernels/pad.h"
#include "aclnn_kernels/reshape.h"
#include "aclnn_kernels/slice.h"
#include "aclnn_kernels/transdata.h"
#include "aclnn_kernels/transpose.h"
#include "opdev/aicpu/aicpu_task.h"
#include "opdev/format_utils.h"
#include "opdev/make_op_executor.h"
#include "opdev/op_dfx.h"
#include "opdev/tensor_view_utils.h"

using namespace op;

OP_TYPE_REGISTER(Add);

static const std::initializer_list<DataType> ADD_TYPES = { DataType::DT_INT32 };

static const aclTensor *Add(const aclTensor *x, const aclTensor *y, aclOpExecutor *executor)
{
    L0_DFX(Add, x, y);
    CHECK_RET(x && y, nullptr);
    Shape shape;
    OP_CHECK_BROADCAST_AND_INFER_SHAPE(x, y, shape, return nullptr);
    const aclTensor *sum = executor->AllocTensor(shape, x->GetDataType());
    static internal::AicpuTaskSpace space("Add");
    const auto status =
        ADD_TO_LAUNCHER_LIST_AICPU(Add, OP_ATTR_NAMES(), OP_INPUT(x, y), OP_OUTPUT(sum));
    return status == ACLNN_SUCCESS ? sum : nullptr;
}

static aclnnStatus Finish(aclnnStatus status, UniqueExecutor &executor, uint64_t *size,
                          aclOpExecutor **made)
{
    if (status == ACLNN_SUCCESS) {
        *size = executor->GetWorkspaceSize();
        executor.ReleaseTo(made);
    }
    return status;
}

aclnnStatus aclnnAddGetWorkspaceSize(const aclTensor *x, const aclTensor *y, const aclScalar *bias,
                                     const aclTensor *sum, uint64_t *size, aclOpExecutor **made)
{
    L2_DFX_PHASE_1(aclnnAdd, DFX_IN(x, y, bias), DFX_OUT(sum));
    OP_CHECK_COMM_INPUT(size, made);
    OP_CHECK_NULL(x, return ACLNN_ERR_PARAM_NULLPTR);
    OP_CHECK_DTYPE_NOT_SUPPORT(x, ADD_TYPES, return ACLNN_ERR_PARAM_INVALID);
    OP_CHECK_DTYPE_NOT_SAME(y, x, return ACLNN_ERR_PARAM_INVALID)
    OP_CHECK_MAX_DIM(x, 8, return ACLNN_ERR_PARAM_INVALID);
    auto unique = CREATE_EXECUTOR();
    aclOpExecutor *executor = unique.get();
    const aclTensor *result =
        Add(l0op::Contiguous(x, executor), l0op::Contiguous(y, executor), executor);
    CHECK_RET(result != nullptr, ACLNN_ERR_INNER_NULLPTR);
    result = Add(l0op::Reshape(result, Shape{ -1 }, executor),
                 executor->ConvertToTensor(bias, x->GetDataType()), executor);
    CHECK_RET(l0op::ViewCopy(l0op::Cast(result, sum->GetDataType(), executor), sum, executor),
              ACLNN_ERR_INNER_NULLPTR);
    return Finish(ACLNN_SUCCESS, unique, size, made);
}

#define BEGIN(Name)                                                                                \
    L2_DFX_PHASE_1(aclnn##Name, DFX_IN(), DFX_OUT());                                              \
    auto unique = CREATE_EXECUTOR();                                                               \
    aclOpExecutor *executor = unique.get();                                                        \
    static internal::AicpuTaskSpace space(#Name)

aclnnStatus aclnnSumGetWorkspaceSize(const aclTensor *x, const aclTensor *sums, uint64_t *size,
                                     aclOpExecutor **made)
{
    BEGIN(Sum);
    return Finish(ADD_TO_LAUNCHER_LIST_AICPU(Sum, OP_ATTR_NAMES({}),
                                             OP_INPUT(executor->AllocTensorList(&x, 1)),
                                             OP_OUTPUT(sums), OP_ATTR()),
                  unique, size, made);
}

aclnnStatus aclnnDescribeGetWorkspaceSize(const aclIntArray *ints, const aclTensor *text,
                                          uint64_t *size, aclOpExecutor **made)
{
    BEGIN(Describe);
    const PlatformInfo &chip = GetCurrentPlatformInfo();
    const aclIntArray *absent = nullptr;
    return Finish(
        ADD_TO_LAUNCHER_LIST_AICPU(
            Describe, OP_ATTR_NAMES({ "int", "float", "bool", "string", "type", "ints", "absent" }),
            OP_INPUT(nullptr), OP_OUTPUT(text),
            OP_ATTR(chip.GetCubeCoreNum(), 0.5F, chip.GetSocVersion() == SocVersion::ASCEND910B,
                    chip.GetSocLongVersion().c_str(), text->GetDataType(), ints, absent)),
        unique, size, made);
}

aclnnStatus aclnnWrongGetWorkspaceSize(const aclTensor *source, const char *mistake,
                                       const aclTensor *target, uint64_t *size,
                                       aclOpExecutor **made)
{
    BEGIN(Wrong);
    return Finish(ADD_TO_LAUNCHER_LIST_AICPU(Wrong, OP_ATTR_NAMES({ "mistake" }), OP_INPUT(source),
                                             OP_OUTPUT(target), OP_ATTR(mistake)),
                  unique, size, made);
}

aclnnStatus aclnnLackingGetWorkspaceSize(const aclTensor *x, const char *what, uint64_t *size,
                                         aclOpExecutor **made)
{
    BEGIN(Lacking);
    const std::string part = what;
    aclnnStatus status = ACLNN_ERR_INNER_NULLPTR;
    if (part == "aicore")
        status = ADD_TO_LAUNCHER_LIST_AICORE(Lacking, OP_INPUT(x));
    else if (part == "cast")
        l0op::Cast(x, DataType::DT_FLOAT, executor);
    else if (part == "transpose")
        l0op::Transpose(x, nullptr, executor);
    else if (part == "names")
        status = ADD_TO_LAUNCHER_LIST_AICPU(Lacking, OP_ATTR_NAMES({ "one", "two" }), OP_INPUT(x),
                                            OP_ATTR(1));
    else
        status = ADD_TO_LAUNCHER_LIST_AICPU(Lacking, OP_ATTR_NAMES(), OP_INPUT(x));
    return Finish(status, unique, size, made);
}

#define SECOND_PHASE(Name)                                                                         \
    aclnnStatus aclnn##Name(void *workspace, uint64_t size, aclOpExecutor *executor,               \
                            aclrtStream stream)                                                    \
    {                                                                                              \
        L2_DFX_PHASE_2(aclnn##Name);                                                               \
        return CommonOpExecutorRun(workspace, size, executor, stream);                             \
    }

SECOND_PHASE(Add)
SECOND_PHASE(Sum)
SECOND_PHASE(Describe)
SECOND_PHASE(Wrong)
SECOND_PHASE(Lacking)
