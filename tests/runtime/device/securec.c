#include <criterion/criterion.h>
#include <securec.h>

#define TOO_LARGE (SECUREC_MEM_MAX_LEN + 1)

static char text[] = "abcdefgh";

/* Checks a result and all of the text, then restores the text. */
#define EXPECT(call, result, after)                                                                \
    do {                                                                                           \
        cr_assert_eq(call, result);                                                                \
        cr_assert_eq(memcmp(text, after, sizeof text), 0);                                         \
        memcpy(text, "abcdefgh", sizeof text);                                                     \
    } while (0)

static void check_copy(errno_t (*copy)(void *, size_t, const void *, size_t))
{
    EXPECT(copy(text, 4, "WXYZ", 2), 0, "WXcdefgh");
    EXPECT(copy(text, 4, "WXYZ", 4), 0, "WXYZefgh");
    EXPECT(copy(text, 4, "WXYZ", 0), 0, "abcdefgh");
    EXPECT(copy(text, SECUREC_MEM_MAX_LEN, "W", 1), 0, "Wbcdefgh");
    EXPECT(copy(text, 4, text, 4), 0, "abcdefgh");
    EXPECT(copy(text, 4, text + 4, 4), 0, "efghefgh");
    EXPECT(copy(text + 4, 4, text, 4), 0, "abcdabcd");

    EXPECT(copy(NULL, 0, NULL, 1), 34, "abcdefgh");
    EXPECT(copy(text, 0, "W", 0), 34, "abcdefgh");
    EXPECT(copy(text, TOO_LARGE, "W", 1), 34, "abcdefgh");
    EXPECT(copy(NULL, 4, NULL, 5), 22, "abcdefgh");
    EXPECT(copy(text, 4, NULL, 5), 150, "\0\0\0\0efgh");
    EXPECT(copy(text, 4, text + 1, 5), 162, "\0\0\0\0efgh");
}

Test(securec, memcpy_s_checks_in_order_and_refuses_overlap)
{
    check_copy(memcpy_s);
    EXPECT(memcpy_s(text, 4, text + 2, 3), 182, "\0\0\0\0efgh");
    EXPECT(memcpy_s(text + 2, 4, text, 3), 182, "ab\0\0\0\0gh");
}

Test(securec, memmove_s_checks_in_order_and_allows_overlap)
{
    check_copy(memmove_s);
    EXPECT(memmove_s(text, 4, text + 2, 3), 0, "cdedefgh");
    EXPECT(memmove_s(text + 2, 4, text, 3), 0, "ababcfgh");
}

Test(securec, memset_s_fills_no_more_than_the_capacity)
{
    EXPECT(memset_s(text, 4, 'x', 2), 0, "xxcdefgh");
    EXPECT(memset_s(text, 4, 'x', 4), 0, "xxxxefgh");
    EXPECT(memset_s(text, 4, 'x', 5), 162, "xxxxefgh");
    EXPECT(memset_s(NULL, 0, 'x', 1), 34, "abcdefgh");
    EXPECT(memset_s(text, TOO_LARGE, 'x', 1), 34, "abcdefgh");
    EXPECT(memset_s(NULL, 4, 'x', 1), 22, "abcdefgh");
}
