/* device.c: choosing, describing and releasing devices. */
#include "acl/entry.h"
#include "core/settings.h"

/* The attributes of thread-per-lane execution, which these chips lack, and report as 0. */
#define FIRST_SIMT_ATTRIBUTE 202
#define LAST_SIMT_ATTRIBUTE 212

aclError aclrtGetDeviceCount(uint32_t *count)
{
    AICPU_ENTER();
    AICPU_NEED(count);
    AICPU_TRY(aicpu_settings_load());
    *count = aicpu_settings.devices;
    return ACL_SUCCESS;
}

/* Returns -1 for an attribute that we do not know. */
static int64_t attribute_of(uint32_t device, aclrtDevAttr attribute)
{
    const struct aicpu_chip *chip = aicpu_settings.chip;
    switch (attribute) {
    case ACL_DEV_ATTR_AICPU_CORE_NUM:
        return chip->aicpu_cores;
    case ACL_DEV_ATTR_AICORE_CORE_NUM:
    case ACL_DEV_ATTR_CUBE_CORE_NUM:
        return chip->cube_cores;
    case ACL_DEV_ATTR_VECTOR_CORE_NUM:
        return chip->vector_cores;
    case ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE:
        return (int64_t)chip->memory;
    case ACL_DEV_ATTR_L2_CACHE_SIZE:
        return (int64_t)chip->l2_cache;
    case ACL_DEV_ATTR_PHY_CHIP_ID:
        return device;
    case ACL_DEV_ATTR_IS_VIRTUAL:
        return 0;
    case ACL_DEV_ATTR_NPU_ARCH:
        return chip->arch;
    default:
        return attribute >= FIRST_SIMT_ATTRIBUTE && attribute <= LAST_SIMT_ATTRIBUTE ? 0 : -1;
    }
}

aclError aclrtGetDeviceInfo(uint32_t device, aclrtDevAttr attribute, int64_t *value)
{
    AICPU_ENTER();
    AICPU_NEED(value);
    AICPU_TRY(aicpu_device_check(device));
    const int64_t found = attribute_of(device, attribute);
    if (found < 0)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%d is no attribute; pass one of the ACL_DEV_ATTR_ values",
                          (int)attribute);
    *value = found;
    return ACL_SUCCESS;
}

aclError aclrtSetDevice(int32_t device)
{
    AICPU_ENTER();
    AICPU_TRY(aicpu_device_check(device));
    return aicpu_device_set(device);
}

aclError aclrtGetDevice(int32_t *device)
{
    AICPU_ENTER();
    AICPU_NEED(device);
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    *device = context->device;
    return ACL_SUCCESS;
}

aclError aclrtResetDevice(int32_t device)
{
    AICPU_ENTER();
    AICPU_TRY(aicpu_device_check(device));
    return aicpu_device_reset(device, false);
}

aclError aclrtResetDeviceForce(int32_t device)
{
    AICPU_ENTER();
    AICPU_TRY(aicpu_device_check(device));
    return aicpu_device_reset(device, true);
}

aclError aclrtSynchronizeDevice(void)
{
    AICPU_ENTER();
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    return aicpu_context_synchronize(context);
}
