#include "core/tasks/thunk.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/intern.h"
#include "core/state/error.h"

static ffi_type *const ffi_types[] = {
    [AICPU_VOID] = &ffi_type_void,       [AICPU_INT8] = &ffi_type_sint8,
    [AICPU_UINT8] = &ffi_type_uint8,     [AICPU_INT16] = &ffi_type_sint16,
    [AICPU_UINT16] = &ffi_type_uint16,   [AICPU_INT32] = &ffi_type_sint32,
    [AICPU_UINT32] = &ffi_type_uint32,   [AICPU_INT64] = &ffi_type_sint64,
    [AICPU_UINT64] = &ffi_type_uint64,   [AICPU_FLOAT] = &ffi_type_float,
    [AICPU_DOUBLE] = &ffi_type_double,   [AICPU_LONG_DOUBLE] = &ffi_type_longdouble,
    [AICPU_POINTER] = &ffi_type_pointer,
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *thunks;

static int compare_thunks(const void *a, const void *b)
{
    return memcmp(&((const struct aicpu_thunk *)a)->signature,
                  &((const struct aicpu_thunk *)b)->signature, sizeof(struct aicpu_signature));
}

static bool prepare(struct aicpu_thunk *thunk)
{
    const struct aicpu_signature *signature = &thunk->signature;
    unsigned count = 0;
    if (signature->convention >= AICPU_TRAMPOLINE_BUFFER)
        thunk->types[count++] = &ffi_type_pointer;
    for (unsigned i = 0; i < signature->count; i++)
        thunk->types[count++] = ffi_types[signature->params[i].type];
    return ffi_prep_cif(&thunk->cif, FFI_DEFAULT_ABI, count, ffi_types[signature->result],
                        thunk->types) == FFI_OK;
}

static aclError intern(const struct aicpu_signature *signature, const struct aicpu_thunk **thunk)
{
    struct aicpu_thunk *fresh = malloc(sizeof *fresh);
    if (!fresh)
        return aicpu_fail_no_memory("a kernel's signature");
    fresh->signature = *signature;
    if (!prepare(fresh)) {
        free(fresh);
        return aicpu_fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "libffi cannot call this signature");
    }

    pthread_mutex_lock(&lock);
    struct aicpu_thunk *const *entry = aicpu_intern(fresh, &thunks, compare_thunks);
    *thunk = entry ? *entry : NULL;
    pthread_mutex_unlock(&lock);
    if (*thunk != fresh)
        free(fresh);
    return *thunk ? ACL_SUCCESS : aicpu_fail_no_memory("a kernel's signature");
}

static aclError add_param(struct aicpu_signature *signature, aicpu_type type, size_t size,
                          size_t align)
{
    if (signature->count == AICPU_MAX_PARAMS)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "a kernel takes at most %d parameters; gather them in a struct",
                          AICPU_MAX_PARAMS);
    const size_t offset = (signature->size + align - 1) / align * align;
    if (offset + size > AICPU_MAX_ARGS_SIZE)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the arguments take more than %zu MiB; put the data in device memory, "
                          "and pass its address",
                          AICPU_MAX_ARGS_SIZE >> 20);

    const uint32_t i = signature->count++;
    signature->params[i].type = type;
    signature->params[i].offset = (uint32_t)offset;
    signature->params[i].size = (uint32_t)size;
    signature->size = (uint32_t)(offset + size);
    if (align > signature->align)
        signature->align = (uint32_t)align;
    return ACL_SUCCESS;
}

aclError aicpu_thunk_for_buffer(enum aicpu_convention convention, const struct aicpu_thunk **thunk)
{
    const struct aicpu_signature signature = {
        .convention = convention,
        .result = convention == AICPU_DIRECT_BUFFER ? AICPU_UINT32 : AICPU_INT64,
        .count = 1,
        .params[0].type = AICPU_POINTER,
    };
    return intern(&signature, thunk);
}

aclError aicpu_thunk_for_scalars(aicpu_type result, const aicpu_type *params, size_t count,
                                 const struct aicpu_thunk **thunk)
{
    if ((unsigned)result > AICPU_POINTER)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the result's type, %d, is no aicpu_type",
                          (int)result);
    struct aicpu_signature signature = { .convention = AICPU_DIRECT_VALUES, .result = result };
    for (size_t i = 0; i < count; i++) {
        if (params[i] == AICPU_VOID || (unsigned)params[i] > AICPU_POINTER)
            return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                              "params[%zu] is %d; it must be an aicpu_type other than AICPU_VOID",
                              i, (int)params[i]);
        const ffi_type *type = ffi_types[params[i]];
        AICPU_TRY(add_param(&signature, params[i], type->size, type->alignment));
    }
    return intern(&signature, thunk);
}

aclError aicpu_thunk_for_trampoline(const struct aicpu_abi_param *params, size_t count,
                                    const struct aicpu_thunk **thunk)
{
    struct aicpu_signature signature = { .convention = AICPU_TRAMPOLINE_VALUES,
                                         .result = AICPU_INT64 };
    for (size_t i = 0; i < count; i++)
        AICPU_TRY(add_param(&signature, AICPU_POINTER, params[i].size, params[i].align));
    return intern(&signature, thunk);
}

/* libffi widens integer results to a whole register. */
union result {
    ffi_sarg integer;
    float single;
    double twice;
    long double extended;
};

/* A fraction fails the task too, so it must not round to 0. */
static int64_t status_of_real(long double value)
{
    const bool is_whole_enough = value >= INT32_MIN && value <= INT32_MAX && (int64_t)value != 0;
    return is_whole_enough ? (int64_t)value : value != 0;
}

static int64_t status_of(const union result *result, uint32_t type)
{
    switch (type) {
    case AICPU_VOID:
        return 0;
    case AICPU_FLOAT:
        return status_of_real(result->single);
    case AICPU_DOUBLE:
        return status_of_real(result->twice);
    case AICPU_LONG_DOUBLE:
        return status_of_real(result->extended);
    default:
        return result->integer;
    }
}

int64_t aicpu_thunk_call(const struct aicpu_thunk *thunk, aicpu_function trampoline,
                         aicpu_function kernel, void *args)
{
    const struct aicpu_signature *signature = &thunk->signature;
    void *values[1 + AICPU_MAX_PARAMS];
    void *addresses[AICPU_MAX_PARAMS];
    void **value = values;
    if (trampoline)
        *value++ = &kernel;

    switch (signature->convention) {
    case AICPU_DIRECT_VALUES:
        for (unsigned i = 0; i < signature->count; i++)
            value[i] = (char *)args + signature->params[i].offset;
        break;
    case AICPU_TRAMPOLINE_VALUES:
        for (unsigned i = 0; i < signature->count; i++) {
            addresses[i] = (char *)args + signature->params[i].offset;
            value[i] = &addresses[i];
        }
        break;
    default:
        *value = &args;
    }

    union result result;
    ffi_call((ffi_cif *)&thunk->cif, trampoline ? trampoline : kernel, &result, values);
    return status_of(&result, signature->result);
}
