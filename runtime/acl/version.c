/* version.c: the version of the acl interface that aicpu follows, and the sizes of its data types.
 */
#include <string.h>

#include "acl/entry.h"

#define RELEASE "9.1.0"
#define RELEASE_NUMBER 90100000

aclError aclrtGetVersion(int32_t *major, int32_t *minor, int32_t *patch)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(major);
    AICPU_NEED(minor);
    AICPU_NEED(patch);
    *major = ACL_MAJOR_VERSION;
    *minor = ACL_MINOR_VERSION;
    *patch = ACL_PATCH_VERSION;
    return ACL_SUCCESS;
}

static aclError need_package(const char *package, const void *version)
{
    AICPU_NEED(package);
    AICPU_NEED(version);
    if (strcmp(package, "runtime") != 0 && strcmp(package, "driver") != 0 &&
        strcmp(package, "firmware") != 0)
        return aicpu_fail_expected(
            ACL_ERROR_INVALID_PARAM,
            "there is no package \"%.64s\" here; ask for runtime, driver or firmware", package);
    return ACL_SUCCESS;
}

aclError aclsysGetVersionStr(const char *package, char *version)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_TRY(need_package(package, version));
    memcpy(version, RELEASE, sizeof RELEASE);
    return ACL_SUCCESS;
}

aclError aclsysGetVersionNum(const char *package, int32_t *version)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_TRY(need_package(package, version));
    *version = RELEASE_NUMBER;
    return ACL_SUCCESS;
}

size_t aclDataTypeSize(aclDataType type)
{
    static const uint8_t sizes[] = {
        [ACL_FLOAT] = 4,     [ACL_FLOAT16] = 2,     [ACL_INT8] = 1,          [ACL_INT32] = 4,
        [ACL_UINT8] = 1,     [ACL_INT16] = 2,       [ACL_UINT16] = 2,        [ACL_UINT32] = 4,
        [ACL_INT64] = 8,     [ACL_UINT64] = 8,      [ACL_DOUBLE] = 8,        [ACL_BOOL] = 1,
        [ACL_COMPLEX64] = 8, [ACL_COMPLEX128] = 16, [ACL_BF16] = 2,          [ACL_COMPLEX32] = 4,
        [ACL_HIFLOAT8] = 1,  [ACL_FLOAT8_E5M2] = 1, [ACL_FLOAT8_E4M3FN] = 1, [ACL_FLOAT8_E8M0] = 1,
    };
    return (size_t)type < sizeof sizes ? sizes[type] : 0;
}
