#include "check/shadow/shadow.h"

#include "runtime/check/fixture.h"

Test(shadow, a_range_has_a_bit_for_each_of_its_bytes_in_the_first_word)
{
    assert_equal(check_bytes_from(8, 100), 0xF);
    assert_equal(check_bytes_from(8, 9), 0x1);
    assert_equal(check_bytes_from(9, 11), 0x6);
    assert_equal(check_bytes_from(11, 100), 0x8);
}

Test(shadow, each_word_of_the_arena_has_a_cell_outside_it)
{
    const uintptr_t last = check_arena + CHECK_ARENA_SIZE - 1;
    cr_assert(check_in_arena(last) && !check_in_arena(last + 1) &&
              !check_in_arena(check_arena - 1));
    cr_assert(check_cell_at(check_arena + 3) == check_cell_at(check_arena));
    cr_assert(check_cell_at(check_arena + 4) == check_cell_at(check_arena) + 1);
    cr_assert(!check_in_arena((uintptr_t)check_cell_at(check_arena)));
    assert_equal(check_cell_load(check_cell_at(last)), 0);
}

Test(shadow, other_memory_has_no_cell_until_its_region_is_made)
{
    const uintptr_t address = 5 * CHECK_REGION_SIZE;
    cr_assert_null(check_cell_at(address));
    check_make_region(address);
    cr_assert_not_null(check_cell_at(address + CHECK_REGION_SIZE - 1));
    cr_assert_null(check_cell_at(address + CHECK_REGION_SIZE));
}

Test(shadow, memory_that_kernels_own_may_span_two_regions)
{
    const uintptr_t border = 5 * CHECK_REGION_SIZE;
    check_set_kernel_owned(border - 32, 64, true);
    cr_assert(check_is_kernel_owned(border - 32) && check_is_kernel_owned(border + 31));
    cr_assert(!check_is_kernel_owned(border - 33) && !check_is_kernel_owned(border + 32));
    check_set_kernel_owned(border, 32, false);
    cr_assert(check_is_kernel_owned(border - 1) && !check_is_kernel_owned(border));
}
