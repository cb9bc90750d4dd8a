#include "aicore/launch/mismatch.h"

#include <aicpu/aicore/tiling_abi.h>

#include "aicore/state/aicore.h"

uint64_t aicpu_abi_core_fail_without_key(void)
{
    AICORE_ENTER("TILING_KEY_VAR");
    aicore_fail("a direct launch has no tiling key; choose one with -DTILING_KEY_VAR=NUMBER");
}

void aicpu_abi_core_note_key_test(uint64_t key, bool matches)
{
    struct aicore_launch *launch = AICORE_ENTER("TILING_KEY_IS")->launch;
    /* A kernel may test its key in a loop, so its cores write to the shared state only once. */
    if (!launch->has_tested_key) {
        launch->tiling_key = key;
        launch->has_tested_key = true;
    }
    if (matches && !launch->has_matched_key)
        launch->has_matched_key = true;
}

void launch_warn_of_mismatch(const struct aicore_launch *launch)
{
    const struct aicpu_site *site = launch->site;
    const struct aicpu_chip *chip = aicore_services->chip();
    const unsigned arch = launch->kernel.arch;
    const bool is_foreign =
        arch && arch != (unsigned)chip->arch && aicore_services->chip_is_chosen();
    const bool took_no_branch = launch->has_tested_key && !launch->has_matched_key &&
                                launch->ended == launch_core_count(launch);
    if (!(is_foreign || took_no_branch) || !aicore_services->site_claim_report(site))
        return;
    if (is_foreign)
        aicore_services->log_warning("launch",
                                     "%s was compiled for dav-%u, which %s cannot run; compile it "
                                     "with --npu-arch=dav-%d, or "
                                     "change AICPU_SOC\n  launched at %s",
                                     site->name, arch, chip->name, chip->arch,
                                     aicore_services->site_place(site));
    if (took_no_branch)
        aicore_services->log_warning(
            "tiling",
            "%s has no branch for the tiling key %" PRIu64
            "; give -DTILING_KEY_VAR a key that it tests\n  launched at %s",
            site->name, (uint64_t)launch->tiling_key, aicore_services->site_place(site));
}
