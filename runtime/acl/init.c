/* init.c: aclInit and aclFinalize. Programs may call neither. */
#include "acl/entry.h"
#include "acl/init_file.h"
#include "core/state/settings.h"

static const struct aicpu_init_options defaults = { .default_device = -1 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t references;
static bool is_finalized;

static void apply(const struct aicpu_init_options *options)
{
    aicpu_set_implicit_device(options->default_device);
    aicpu_error_share_messages(options->shares_messages);
}

static aclError initialize(const char *path)
{
    /* Each library in a process calls it, so a repeat is no mistake, and leaves no message. */
    if (references) {
        references++;
        return ACL_ERROR_REPEAT_INITIALIZE;
    }
    AICPU_TRY(aicpu_init());
    struct aicpu_init_options options = defaults;
    if (path && *path)
        AICPU_TRY(aicpu_init_file_read(path, &options));
    apply(&options);
    references = 1;
    is_finalized = false;
    return ACL_SUCCESS;
}

static aclError finalize(void)
{
    apply(&defaults);
    aclError deadlock;
    const bool was_in_use = aicpu_devices_release(&deadlock);
    if (is_finalized && !was_in_use)
        return aicpu_fail_expected(
            ACL_ERROR_REPEAT_FINALIZE,
            "the runtime is finalized already; call it once for each aclInit");
    references = 0;
    is_finalized = true;
    return deadlock;
}

aclError aclInit(const char *config_path)
{
    AICPU_ENTER();
    pthread_mutex_lock(&lock);
    const aclError error = initialize(config_path);
    pthread_mutex_unlock(&lock);
    return error;
}

aclError aclFinalize(void)
{
    AICPU_ENTER();
    pthread_mutex_lock(&lock);
    const aclError error = finalize();
    pthread_mutex_unlock(&lock);
    return error;
}

aclError aclFinalizeReference(uint64_t *remaining)
{
    AICPU_ENTER();
    aclError error = ACL_SUCCESS;
    pthread_mutex_lock(&lock);
    if (references > 1)
        references--;
    else
        error = finalize();
    if (!error && remaining)
        *remaining = references;
    pthread_mutex_unlock(&lock);
    return error;
}
