#include "check/shadow/history.h"

#include "runtime/check/fixture.h"

static struct check_actor first, second;
static uint32_t empty;

static void start_with_two_actors(void)
{
    first = new_actor();
    second = new_actor();
    empty = check_history_in_memory(0, CHECK_ON_DEVICE, CHECK_ALL_BYTES);
}

TestSuite(history, .init = start_with_two_actors);

static uint32_t after(uint32_t number, struct check_actor *actor, enum check_kind kind,
                      unsigned bytes)
{
    return check_history_after(number, actor, record_of(actor, kind, bytes));
}

static int races(uint32_t number, struct check_actor *actor, enum check_kind kind, unsigned bytes)
{
    const struct check_access_record record = record_of(actor, kind, bytes);
    const struct check_history *history = check_history(number);
    int count = 0;
    for (uint32_t i = 0; i < history->count; i++)
        count += check_record_races(&history->records[i], actor, &record);
    return count;
}

Test(history, equal_histories_have_one_number)
{
    const uint32_t written = after(empty, &first, CHECK_WRITE, 0xF);
    cr_assert(written != empty && written != after(empty, &second, CHECK_WRITE, 0xF));
    assert_equal(after(after(empty, &first, CHECK_WRITE, 0x3), &first, CHECK_WRITE, 0xC), written);
    assert_equal(after(written, &first, CHECK_READ, 0xF), written);
}

Test(history, a_race_needs_a_common_byte_a_write_and_no_order)
{
    const uint32_t number = after(after(empty, &first, CHECK_WRITE, 0x1), &first, CHECK_READ, 0x2);
    assert_equal(races(number, &second, CHECK_READ, 0x1), 1);
    assert_equal(races(number, &second, CHECK_READ, 0x2), 0);
    assert_equal(races(number, &second, CHECK_WRITE, 0x3), 2);
    assert_equal(races(number, &second, CHECK_WRITE, 0xC), 0);
    check_actor_acquire(&second, check_actor_release(&first));
    assert_equal(races(number, &second, CHECK_WRITE, 0xF), 0);
}

Test(history, a_write_replaces_only_the_records_that_it_follows)
{
    const uint32_t read = after(empty, &first, CHECK_READ, 0xF);
    assert_equal(check_history(after(read, &second, CHECK_WRITE, 0xF))->count, 2);
    check_actor_acquire(&second, check_actor_release(&first));
    assert_equal(check_history(after(read, &second, CHECK_WRITE, 0xF))->count, 1);
    assert_equal(check_history(after(read, &second, CHECK_WRITE, 0x1))->records[0].bytes, 0xE);
}

Test(history, a_read_never_replaces_a_write)
{
    const uint32_t written = after(empty, &first, CHECK_WRITE, 0xF);
    check_actor_acquire(&second, check_actor_release(&first));
    struct check_actor third = new_actor();
    assert_equal(races(after(written, &second, CHECK_READ, 0xF), &third, CHECK_READ, 0xF), 1);
}

Test(history, every_stream_is_kept_but_only_a_few_blocks_of_one_launch)
{
    uint32_t by_streams = empty;
    uint32_t by_blocks = empty;
    for (uint32_t i = 1; i <= 100; i++) {
        struct check_actor stream = new_actor();
        by_streams = after(by_streams, &stream, CHECK_READ, 0xF);
        struct check_actor block = { .key = first.key + i };
        check_actor_begin_epoch(&block);
        by_blocks = after(by_blocks, &block, CHECK_READ, 0xF);
    }
    assert_equal(races(by_streams, &second, CHECK_WRITE, 0xF), 100);
    assert_equal(races(by_blocks, &second, CHECK_WRITE, 0xF), 4);
}

Test(history, the_reads_of_a_polling_loop_can_be_taken_out)
{
    const uint32_t earlier = after(empty, &first, CHECK_READ, 0x1);
    const struct aicpu_epoch since = check_actor_begin_epoch(&first);
    assert_equal(check_history_without_reads(after(earlier, &first, CHECK_READ, 0x2), since, 0xF),
                 earlier);
}

Test(history, a_sweep_keeps_what_is_marked_and_its_epochs)
{
    const uint32_t kept = after(empty, &first, CHECK_WRITE, 0xF);
    after(empty, &second, CHECK_WRITE, 0xF);
    check_actor_end(&first);
    check_actor_end(&second);
    check_history_mark(kept);
    check_histories_sweep();
    check_epochs_sweep();
    assert_equal(check_history_count, 1);
    assert_equal(check_epoch_count, 1);
    assert_equal(check_history(kept)->records[0].epoch->key, first.key);
}
