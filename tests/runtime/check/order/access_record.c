#include "runtime/check/fixture.h"

/* Otherwise the verdict would depend on which of two accesses happens to run first. */
Test(access_record, conflicts_are_symmetric)
{
    for (int first = 0; first < CHECK_KINDS; first++)
        for (int second = 0; second < first; second++)
            if ((check_conflicts[first] >> second & 1) != (check_conflicts[second] >> first & 1))
                cr_assert_fail("kinds %d and %d", first, second);
}

Test(access_record, no_two_reads_conflict)
{
    for (enum check_kind kind = 0; kind < CHECK_KINDS; kind++)
        if (!check_kind_writes(kind) && kind != CHECK_WHOLE_LINE)
            assert_equal(check_conflicts[kind] & ~CHECK_WRITING_KINDS, 0);
}
