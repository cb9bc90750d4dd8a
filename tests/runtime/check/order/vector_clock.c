#include "check/order/vector_clock.h"

#include "runtime/check/fixture.h"

Test(vector_clock, an_entry_covers_its_tick_and_earlier_ones)
{
    struct check_clock *clock = NULL;
    cr_assert(!check_clock_covers(clock, check_key(1, 0), 1));
    cr_assert(check_clock_raise(&clock, check_key(1, 0), 5));
    cr_assert(!check_clock_raise(&clock, check_key(1, 0), 4));
    cr_assert(check_clock_covers(clock, check_key(1, 0), 5));
    cr_assert(!check_clock_covers(clock, check_key(1, 0), 6));
    cr_assert(!check_clock_covers(clock, check_key(2, 0), 1));
    check_clock_drop(&clock);
    cr_assert_null(clock);
}

Test(vector_clock, a_stream_covers_its_blocks_but_no_block_covers_another)
{
    struct check_clock *clock = NULL;
    check_clock_raise(&clock, check_key(1, 2), 9);
    cr_assert(!check_clock_covers(clock, check_key(1, 3), 1));
    cr_assert(!check_clock_covers(clock, check_key(1, 0), 1));
    check_clock_raise(&clock, check_key(1, 0), 5);
    cr_assert(check_clock_covers(clock, check_key(1, 3), 5));
    cr_assert(check_clock_covers(clock, check_key(1, 2), 9));
    check_clock_drop(&clock);
}

Test(vector_clock, an_update_leaves_other_references_alone)
{
    struct check_clock *clock = NULL;
    check_clock_raise(&clock, check_key(1, 0), 1);
    struct check_clock *shared = check_clock_share(clock);
    check_clock_raise(&clock, check_key(1, 0), 2);
    check_clock_drop(&clock);
    cr_assert(check_clock_covers(shared, check_key(1, 0), 1));
    cr_assert(!check_clock_covers(shared, check_key(1, 0), 2));
    check_clock_drop(&shared);
}

Test(vector_clock, folding_many_blocks_forgets_none_and_stays_in_the_past)
{
    enum {
        BLOCKS = 1000
    };
    struct check_clock *clock = NULL;
    for (uint32_t block = 1; block <= BLOCKS; block++)
        check_clock_raise(&clock, check_key(1, block), block);
    int covered = 0;
    for (uint32_t block = 1; block <= BLOCKS; block++)
        covered += check_clock_covers(clock, check_key(1, block), block);
    assert_equal(covered, BLOCKS);
    cr_assert(check_clock_covers(clock, check_key(1, 0), BLOCKS / 2), "nothing was folded");
    cr_assert(!check_clock_covers(clock, check_key(1, 0), BLOCKS - 10));
    check_clock_drop(&clock);
}

enum {
    CLOCKS = 4,
    TIMELINES = 3,
    PARTS = 3,
    KEYS = TIMELINES * PARTS
};

static uint64_t key_at(size_t index)
{
    return check_key((uint32_t)(1 + index / PARTS), (uint32_t)(index % PARTS));
}

static uint64_t larger(uint64_t left, uint64_t right)
{
    return left > right ? left : right;
}

static bool agrees(const struct check_clock *clock, const uint64_t *model)
{
    for (size_t i = 0; i < KEYS; i++) {
        const uint64_t tick = larger(model[i], model[i / PARTS * PARTS]);
        if (!check_clock_covers(clock, key_at(i), tick) ||
            check_clock_covers(clock, key_at(i), tick + 1))
            return false;
    }
    return true;
}

Test(vector_clock, random_updates_agree_with_plain_arrays)
{
    struct check_clock *clocks[CLOCKS] = { 0 };
    uint64_t models[CLOCKS][KEYS] = { 0 };
    unsigned seed = 1;
    for (unsigned step = 1; step < 5000; step++) {
        const int own = rand_r(&seed) % CLOCKS;
        if (rand_r(&seed) % 3) {
            const size_t index = (size_t)rand_r(&seed) % KEYS;
            const uint64_t tick = step + (unsigned)rand_r(&seed) % 50;
            check_clock_raise(&clocks[own], key_at(index), tick);
            models[own][index] = larger(models[own][index], tick);
        } else {
            const int other = rand_r(&seed) % CLOCKS;
            check_clock_join(&clocks[own], clocks[other]);
            for (size_t i = 0; i < KEYS; i++)
                models[own][i] = larger(models[own][i], models[other][i]);
        }
        if (!agrees(clocks[own], models[own]))
            cr_assert_fail("they differ after step %u", step);
    }
    for (size_t i = 0; i < CLOCKS; i++)
        check_clock_drop(&clocks[i]);
}
