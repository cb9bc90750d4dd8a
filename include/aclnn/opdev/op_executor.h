/* op_executor.h: the executor. The first phase of an aclnn call fills it with tasks, and the second
 * queues those on a stream. What it allocates lasts as long as it does, and is null on failure. */
#ifndef AICPU_OPDEV_OP_EXECUTOR_H
#define AICPU_OPDEV_OP_EXECUTOR_H
#pragma GCC system_header

#include "common_types.h"
#include "platform.h"

struct aclOpExecutor {
    aclOpExecutor() = delete;

    uint64_t GetWorkspaceSize() const { return aicpu_abi_nn_workspace_size(this); }

    /* These tensors lie in the workspace. */

    aclTensor *AllocTensor(const op::Shape &storage, const op::Shape &original, op::DataType type,
                           op::Format storage_format, op::Format original_format)
    {
        aicpu_nn_layout layout = { original,        storage,        original,       {}, 0, type,
                                   original_format, storage_format, original_format };
        aicpu_abi_nn_make_contiguous(&layout);
        return aicpu_abi_nn_tensor(this, nullptr, &layout);
    }

    aclTensor *AllocTensor(const op::Shape &shape, op::DataType type,
                           op::Format format = ge::FORMAT_ND)
    {
        return AllocTensor(shape, shape, type, format, format);
    }

    aclTensor *AllocTensor(op::DataType type, op::Format storage_format, op::Format original_format)
    {
        return AllocTensor({}, {}, type, storage_format, original_format);
    }

    /* These share the data of another. */

    aclTensor *CreateView(const aclTensor *base, const op::Shape &shape, int64_t offset)
    {
        if (!base)
            return nullptr;
        aicpu_nn_layout layout = *aicpu_abi_nn_layout(base);
        layout.view = layout.storage = layout.original = shape;
        layout.offset = offset;
        aicpu_abi_nn_make_contiguous(&layout);
        return aicpu_abi_nn_tensor(this, base, &layout);
    }

    aclTensor *CreateView(const aclTensor *base, const op::Shape &shape, const op::Shape &storage,
                          const op::Strides &strides, int64_t offset)
    {
        aclTensor *view = CreateView(base, shape, offset);
        if (view) {
            view->SetStorageShape(storage);
            view->SetViewStrides(strides);
        }
        return view;
    }

    /* These are vectors of the host's values, which travel with each task that uses them. */

    template <class T>
    const aclTensor *ConvertToTensor(const T *values, uint64_t count, op::DataType type)
    {
        return aicpu_abi_nn_constant(this, values, count, op::internal::TypeOf<T>(), type);
    }

    template <class T, aicpu_nn_kind kind>
    const aclTensor *ConvertToTensor(const op::internal::Array<T, kind> *array, op::DataType type)
    {
        return array ? ConvertToTensor(array->GetData(), array->Size(), type) : nullptr;
    }

    const aclTensor *ConvertToTensor(const aclScalar *scalar, op::DataType type)
    {
        return scalar
                   ? aicpu_abi_nn_constant(this, scalar->GetData(), 1, scalar->GetDataType(), type)
                   : nullptr;
    }

    aclIntArray *AllocIntArray(const int64_t *values, uint64_t count)
    {
        return New<aclIntArray>(AICPU_NN_INT_ARRAY, { values, count, ge::DT_INT64 });
    }
    aclFloatArray *AllocFloatArray(const float *values, uint64_t count)
    {
        return New<aclFloatArray>(AICPU_NN_FLOAT_ARRAY, { values, count, ge::DT_FLOAT });
    }
    aclBoolArray *AllocBoolArray(const bool *values, uint64_t count)
    {
        return New<aclBoolArray>(AICPU_NN_BOOL_ARRAY, { values, count, ge::DT_BOOL });
    }
    aclTensorList *AllocTensorList(const aclTensor *const *tensors, uint64_t count)
    {
        return New<aclTensorList>(AICPU_NN_TENSOR_LIST, { tensors, count, ge::DT_UINT64 });
    }
    aclScalar *AllocScalar(const void *value, op::DataType type)
    {
        return New<aclScalar>(AICPU_NN_SCALAR, { value, 1, type });
    }

    template <class T>
    aclScalar *AllocScalar(T value)
    {
        return AllocScalar(&value, op::internal::TypeOf<T>());
    }

private:
    template <class Array>
    Array *New(aicpu_nn_kind kind, aicpu_nn_array model)
    {
        return static_cast<Array *>(aicpu_abi_nn_new_array(this, kind, model));
    }
};

/* Destroys its executor, unless that has been handed to the caller. */
class UniqueExecutor
{
public:
    UniqueExecutor() : executor_(aicpu_abi_nn_executor(), aclDestroyAclOpExecutor) {}

    aclOpExecutor *get() const { return executor_.get(); }
    aclOpExecutor *operator->() const { return get(); }
    void ReleaseTo(aclOpExecutor **executor) { *executor = executor_.release(); }

private:
    std::unique_ptr<aclOpExecutor, aclnnStatus (*)(aclOpExecutor *)> executor_;
};

/* The second phase. */
AICPU_IN_CALLER aclnnStatus CommonOpExecutorRun(void *workspace, uint64_t size,
                                                aclOpExecutor *executor, aclrtStream stream)
{
    return aicpu_abi_nn_run(workspace, size, executor, stream);
}

#endif
