/* acl_meta.h: the arguments of an aclnn call: tensors, scalars, arrays and lists. For C and C++.
 *
 * A function that makes one returns NULL if it fails, and aclGetRecentErrMsg then says why. Each
 * copies what it is given, except a tensor's data. Destroying NULL does nothing.
 */
#ifndef AICPU_ACLNN_ACL_META_H
#define AICPU_ACLNN_ACL_META_H

#include <stdbool.h>

#include "acl/acl_base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t aclnnStatus;

typedef struct aclOpExecutor aclOpExecutor;
typedef struct aclTensor aclTensor;
typedef struct aclScalar aclScalar;
typedef struct aclIntArray aclIntArray;
typedef struct aclFloatArray aclFloatArray;
typedef struct aclBoolArray aclBoolArray;
typedef struct aclTensorList aclTensorList;
typedef struct aclScalarList aclScalarList;

#pragma GCC visibility push(default)

/* A view of device memory. The strides and the offset count elements; with no strides, the view is
 * contiguous. */
aclTensor *aclCreateTensor(const int64_t *view_dims, uint64_t view_rank, aclDataType type,
                           const int64_t *strides, int64_t offset, aclFormat format,
                           const int64_t *storage_dims, uint64_t storage_rank, void *data);
aclScalar *aclCreateScalar(void *value, aclDataType type);
aclIntArray *aclCreateIntArray(const int64_t *values, uint64_t count);
aclFloatArray *aclCreateFloatArray(const float *values, uint64_t count);
aclBoolArray *aclCreateBoolArray(const bool *values, uint64_t count);
aclTensorList *aclCreateTensorList(const aclTensor *const *values, uint64_t count);
aclScalarList *aclCreateScalarList(const aclScalar *const *values, uint64_t count);

aclnnStatus aclDestroyTensor(const aclTensor *tensor);
aclnnStatus aclDestroyScalar(const aclScalar *scalar);
aclnnStatus aclDestroyIntArray(const aclIntArray *array);
aclnnStatus aclDestroyFloatArray(const aclFloatArray *array);
aclnnStatus aclDestroyBoolArray(const aclBoolArray *array);

/* These two destroy the list's members too. */
aclnnStatus aclDestroyTensorList(const aclTensorList *array);
aclnnStatus aclDestroyScalarList(const aclScalarList *array);

aclnnStatus aclGetDataType(const aclTensor *tensor, aclDataType *type);
aclnnStatus aclGetFormat(const aclTensor *tensor, aclFormat *format);
aclnnStatus aclGetViewOffset(const aclTensor *tensor, int64_t *offset);
aclnnStatus aclGetRawTensorAddr(const aclTensor *tensor, void **data);
aclnnStatus aclSetRawTensorAddr(aclTensor *tensor, void *data);

/* Each makes an array, which the caller frees with delete[]. */
aclnnStatus aclGetViewShape(const aclTensor *tensor, int64_t **dims, uint64_t *rank);
aclnnStatus aclGetStorageShape(const aclTensor *tensor, int64_t **dims, uint64_t *rank);
aclnnStatus aclGetViewStrides(const aclTensor *tensor, int64_t **strides, uint64_t *rank);

aclnnStatus aclGetIntArraySize(const aclIntArray *array, uint64_t *count);
aclnnStatus aclGetFloatArraySize(const aclFloatArray *array, uint64_t *count);
aclnnStatus aclGetBoolArraySize(const aclBoolArray *array, uint64_t *count);
aclnnStatus aclGetTensorListSize(const aclTensorList *array, uint64_t *count);
aclnnStatus aclGetScalarListSize(const aclScalarList *array, uint64_t *count);

/* The second phase of a call uses its executor up, unless it has been made repeatable. Destroying
 * one that has been used up does nothing. */
aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor *executor);
aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor *executor);

/* Each gives a tensor other data, for the executor's later runs. The index is not needed. */
aclnnStatus aclSetInputTensorAddr(aclOpExecutor *executor, size_t index, aclTensor *tensor,
                                  void *data);
aclnnStatus aclSetOutputTensorAddr(aclOpExecutor *executor, size_t index, aclTensor *tensor,
                                   void *data);
aclnnStatus aclSetTensorAddr(aclOpExecutor *executor, size_t index, aclTensor *tensor, void *data);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
