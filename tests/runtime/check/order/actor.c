#include "runtime/check/fixture.h"

Test(actor, a_release_passes_on_what_came_before_it_even_through_a_third)
{
    struct check_actor first = new_actor();
    struct check_actor second = new_actor();
    struct check_actor third = new_actor();
    const struct check_epoch *before = check_actor_epoch(&first);
    cr_assert(check_actor_follows(&first, before));
    cr_assert(!check_actor_follows(&second, before));

    const struct check_clock *released = check_actor_release(&first);
    const struct check_epoch *after = check_actor_epoch(&first);
    check_actor_acquire(&second, released);
    check_actor_acquire(&third, check_actor_release(&second));
    cr_assert(check_actor_follows(&third, before));
    cr_assert(!check_actor_follows(&third, after));
    check_actor_end(&first);
    check_actor_end(&second);
    check_actor_end(&third);
}

/* Otherwise each round of a polling loop would invalidate the transition cache. */
Test(actor, only_an_acquire_that_brings_news_begins_an_epoch)
{
    struct check_actor writer = new_actor();
    struct check_actor reader = new_actor();
    const struct check_clock *released = check_actor_release(&writer);
    const uint64_t first = reader.epoch_hash;
    check_actor_acquire(&reader, released);
    const uint64_t second = reader.epoch_hash;
    check_actor_acquire(&reader, released);
    cr_assert(second != first && reader.epoch_hash == second);
    check_actor_end(&writer);
    check_actor_end(&reader);
}
