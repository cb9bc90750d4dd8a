/* device.c: choosing, describing and releasing devices. */
#include <device/runtime/rt_ffts.h>
#include <fnmatch.h>

#include "acl/entry.h"
#include "core/state/settings.h"

/* The attributes of thread-per-lane execution, which aicpu lacks, and reports as 0. */
#define FIRST_SIMT_ATTRIBUTE 202
#define LAST_SIMT_ATTRIBUTE 212

aclError aclrtGetDeviceCount(uint32_t *count)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(count);
    AICPU_TRY(aicpu_init());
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
        return aicpu_settings.physical_ids[device];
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
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(value);
    AICPU_TRY(aicpu_need_device(device));
    const int64_t found = attribute_of(device, attribute);
    if (found < 0)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%d is no attribute; pass one of the ACL_DEV_ATTR_ values",
                          (int)attribute);
    *value = found;
    return ACL_SUCCESS;
}

aclError aclGetDeviceCapability(uint32_t device, aclDeviceInfo info, int64_t *value)
{
    static const aclrtDevAttr attributes[] = {
        [ACL_DEVICE_INFO_AI_CORE_NUM] = ACL_DEV_ATTR_AICORE_CORE_NUM,
        [ACL_DEVICE_INFO_VECTOR_CORE_NUM] = ACL_DEV_ATTR_VECTOR_CORE_NUM,
        [ACL_DEVICE_INFO_L2_SIZE] = ACL_DEV_ATTR_L2_CACHE_SIZE,
    };
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(value);
    AICPU_TRY(aicpu_need_device(device));
    if ((size_t)info >= sizeof attributes / sizeof *attributes)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%d names no size; pass one of the ACL_DEVICE_INFO_ values from 0 up",
                          (int)info);
    *value = attribute_of(device, attributes[info]);
    return ACL_SUCCESS;
}

aclError aclrtSetDevice(int32_t device)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_TRY(aicpu_need_device(device));
    return aicpu_device_set(device);
}

aclError aclrtGetDevice(int32_t *device)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(device);
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    *device = context->device;
    return ACL_SUCCESS;
}

aclError aclrtResetDevice(int32_t device)
{
    AICPU_ENTER();
    AICPU_TRY(aicpu_need_device(device));
    return aicpu_device_reset(device, false);
}

aclError aclrtResetDeviceForce(int32_t device)
{
    AICPU_ENTER();
    AICPU_TRY(aicpu_need_device(device));
    return aicpu_device_reset(device, true);
}

static aclError synchronize(int32_t milliseconds)
{
    struct aicpu_wait wait = { .timeout_code = ACL_ERROR_RT_STREAM_SYNC_TIMEOUT };
    AICPU_TRY(aicpu_need_deadline(milliseconds, &wait.deadline));
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    AICPU_TRY(aicpu_capture_permits(AICPU_WAITS_FOR_CONTEXT, context));
    return aicpu_context_synchronize(context, &wait);
}

aclError aclrtSynchronizeDevice(void)
{
    AICPU_ENTER();
    return synchronize(-1);
}

aclError aclrtSynchronizeDeviceWithTimeout(int32_t milliseconds)
{
    AICPU_ENTER();
    return synchronize(milliseconds);
}

aclError aclrtGetRunMode(aclrtRunMode *mode)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(mode);
    *mode = ACL_HOST;
    return ACL_SUCCESS;
}

const char *aclrtGetSocName(void)
{
    const bool has_failed =
        aicpu_enter(__func__, __builtin_return_address(0), AICPU_ALLOWED) || aicpu_init();
    return has_failed ? NULL : aicpu_settings.chip->name;
}

aclError aclrtQueryDeviceStatus(int32_t device, aclrtDeviceStatus *status)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(status);
    AICPU_TRY(aicpu_need_device(device));
    *status = ACL_RT_DEVICE_STATUS_NORMAL;
    return ACL_SUCCESS;
}

aclError aclrtGetDeviceCapability(int32_t device, aclrtDevFeatureType feature, int32_t *value)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(value);
    AICPU_TRY(aicpu_need_device(device));
    if (feature != ACL_FEATURE_TSCPU_TASK_UPDATE_SUPPORT_AIC_AIV &&
        feature != ACL_FEATURE_SYSTEM_MEMQ_EVENT_CROSS_DEV)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%d is no feature; pass one of the ACL_FEATURE_ values", (int)feature);
    /* aicpu has neither task updates nor memory queues, so a program takes its other path. */
    *value = ACL_DEV_FEATURE_NOT_SUPPORT;
    return ACL_SUCCESS;
}

aclError aclrtCheckArchCompatibility(const char *chip, int32_t *is_compatible)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(chip);
    AICPU_NEED(is_compatible);
    AICPU_TRY(aicpu_init());
    if (fnmatch("Ascend[0-9]*", chip, FNM_CASEFOLD) != 0)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "\"%.64s\" is no chip; pass a name as aclrtGetSocName gives it", chip);
    *is_compatible = aicpu_chip_arch_of(chip) == aicpu_settings.chip->arch;
    return ACL_SUCCESS;
}

/* Kernels only pass this address on to SetSyncBaseAddr, which ignores it. */
static _Alignas(64) char sync_area[64];

static aclError need_sync_area(void)
{
    AICPU_TRY(aicpu_init());
    if (aicpu_settings.chip->arch == 3510)
        return aicpu_fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                          "%s has no such address; only Atlas A2 and A3 chips need one",
                          aicpu_settings.chip->name);
    return ACL_SUCCESS;
}

aclError aclrtGetHardwareSyncAddr(void **address)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(address);
    AICPU_TRY(need_sync_area());
    *address = sync_area;
    return ACL_SUCCESS;
}

rtError_t rtGetC2cCtrlAddr(uint64_t *address, uint32_t *size)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(address);
    AICPU_NEED(size);
    AICPU_TRY(need_sync_area());
    *address = (uintptr_t)sync_area;
    *size = sizeof sync_area;
    return RT_ERROR_NONE;
}

static aclError check_pair(int32_t device, int32_t peer)
{
    AICPU_TRY(aicpu_need_device(device));
    AICPU_TRY(aicpu_need_device(peer));
    return device != peer ? ACL_SUCCESS
                          : aicpu_fail(ACL_ERROR_INVALID_PARAM,
                                       "device %d is no peer of itself; name another", device);
}

aclError aclrtDeviceCanAccessPeer(int32_t *can, int32_t device, int32_t peer)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(can);
    AICPU_TRY(check_pair(device, peer));
    *can = 1;
    return ACL_SUCCESS;
}

static aclError set_peer(int32_t peer, bool is_enabled)
{
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    AICPU_TRY(check_pair(context->device, peer));
    if (is_enabled)
        aicpu_device_peers[context->device] |= UINT64_C(1) << peer;
    else
        aicpu_device_peers[context->device] &= ~(UINT64_C(1) << peer);
    return ACL_SUCCESS;
}

aclError aclrtDeviceEnablePeerAccess(int32_t peer, uint32_t flags)
{
    AICPU_ENTER();
    if (flags)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the flags are %u; they are reserved, so pass 0",
                          flags);
    return set_peer(peer, true);
}

aclError aclrtDeviceDisablePeerAccess(int32_t peer)
{
    AICPU_ENTER();
    return set_peer(peer, false);
}
