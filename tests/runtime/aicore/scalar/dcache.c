/* The scalar unit's accesses, in a plain build. tests/programs/cores.sh tests the checker's cache.
 */
#include "runtime/aicore/fixture/calls.h"

KernelTest(dcache, without_the_checker_every_access_reaches_memory)
{
    const struct tensor words = holding(GM, U32, 1, 2, 3);
    uint32_t value = 7;
    aicpu_abi_core_preload(data_of(words.view));
    aicpu_abi_core_cached(data_of(words.view), &value, sizeof value, true);
    expect_equal(read_uncached(data_of(words.view)), 7);
    write_uncached(data_of(slice(words, 1).view), 8);
    aicpu_abi_core_cached(data_of(slice(words, 1).view), &value, sizeof value, false);
    expect_equal(value, 8);
    expect_elements(words, 7, 8, 3);
}

KernelTest(dcache, a_clean_of_one_line_needs_an_address)
{
    aicpu_abi_core_clean(NULL, true);
    expect_failure("DataCacheCleanAndInvalid: the tensor has no memory",
                   aicpu_abi_core_clean(NULL, false));
}
