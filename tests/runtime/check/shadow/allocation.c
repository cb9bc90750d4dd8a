#include "check/shadow/arena.h"
#include "runtime/check/fixture.h"

static struct check_allocation *new_allocation(enum check_memory_kind kind, size_t size)
{
    return check_allocation_new(CHECK_FROM_MALLOC, kind, size, 64, NULL);
}

static unsigned unwritten_at(uintptr_t address)
{
    return check_cell_load(check_cell_at(address)) & CHECK_ALL_BYTES;
}

Test(allocation, each_is_aligned_and_is_found_from_both_red_zones)
{
    for (size_t size = 1; size < 64 * MIB; size = 2 * size + 1) {
        for (int i = 0; i < 2; i++) {
            const struct check_allocation *made = new_allocation(CHECK_ON_DEVICE, size);
            assert_equal(made->start % 64, 0);
            cr_assert(check_allocation_near(made->start - size / 2 - 1) == made, "before %zu",
                      size);
            cr_assert(check_allocation_near(made->start + size + size / 2) == made, "after %zu",
                      size);
        }
    }
}

Test(allocation, one_that_no_slot_can_hold_is_refused)
{
    cr_assert_null(new_allocation(CHECK_ON_DEVICE, (size_t)1 << CHECK_CLASS_BITS));
    cr_assert_null(new_allocation(CHECK_ON_DEVICE, SIZE_MAX));
    cr_assert_null(check_allocation_near(check_arena));
}

Test(allocation, cells_are_set_up_a_page_at_a_time_and_to_the_last_byte)
{
    struct check_allocation *made = new_allocation(CHECK_ON_DEVICE, CHECK_PAGE + 6);
    const uintptr_t page = made->start + CHECK_PAGE;
    check_allocation_fill(made, page + 5);
    assert_equal(check_filled_pages, 1);
    assert_equal(check_history_at(page - 1)->bytes, 0);
    assert_equal(check_history_at(page)->bytes, 0xF);
    assert_equal(check_history_at(page + 4)->bytes, 0x3);
    assert_equal(check_history_at(page + 8)->bytes, 0);
}

Test(allocation, only_device_memory_starts_unwritten)
{
    struct check_allocation *device = new_allocation(CHECK_ON_DEVICE, 4);
    struct check_allocation *host = new_allocation(CHECK_PINNED, 4);
    check_allocation_fill(device, device->start);
    check_allocation_fill(host, host->start);
    assert_equal(unwritten_at(device->start), 0xF);
    assert_equal(unwritten_at(host->start), 0);
}

Test(allocation, a_freed_address_is_reused_only_after_its_quarantine)
{
    struct check_actor actor = new_actor();
    uintptr_t first = 0;
    int count = 0;
    for (; count < 10000; count++) {
        struct check_allocation *made = new_allocation(CHECK_ON_DEVICE, 8);
        if (made->start == first)
            break;
        first = first ? first : made->start;
        check_allocation_end(made, record_of(&actor, CHECK_FREE, 0));
        check_arena_retire(made);
    }
    assert_equal(count, 4097);
}

Test(allocation, a_registration_is_still_found_after_its_end)
{
    static int words[4];
    const uintptr_t start = (uintptr_t)words;
    struct check_actor actor = new_actor();
    check_allocation_register(start, sizeof words, CHECK_MAPPED, NULL);
    assert_equal(check_history_at(start + 15)->memory_kind, CHECK_MAPPED);
    cr_assert_null(check_allocation_near(start + sizeof words));
    check_allocation_end(check_allocation_near(start), record_of(&actor, CHECK_FREE, 0));
    cr_assert_not_null(check_allocation_near(start + 15)->freed.epoch);
    assert_equal(check_filled_pages, 0);
}
