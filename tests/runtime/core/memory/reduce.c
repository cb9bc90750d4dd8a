/* reduce.c: aclrtReduceAsync. */
#include <math.h>

#include "runtime/fixtures.h"

TestSuite(reduce, .init = start_on_first_of_two_devices);

#define SUM ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM

/* Each array has the destination, the source, and the results of SUM, MAX and MIN. */
static void check_type(aclDataType type, const void *rows, size_t size)
{
    const char *row = rows;
    char *to = new_device_memory(size);
    char *from = memcpy(new_device_memory(size), row + size, size);
    for (size_t kind = 0; kind < 4; kind++) {
        memcpy(to, row, size);
        assert_ok(aclrtReduceAsync(to, from, size, SUM + kind, type, NULL, NULL));
        assert_ok(aclrtSynchronizeStream(NULL));
        cr_assert_arr_eq(to, row + (kind == 3 ? 1 : 2 + kind) * size, size, "type %d, kind %zu",
                         type, kind);
    }
}

Test(reduce, each_type_and_kind)
{
    check_type(ACL_INT8, (int8_t[]){ -3, 127, 2, 1, -1, -128, 2, 127, -3, 1 }, 2);
    check_type(ACL_INT16, (int16_t[]){ -300, 9, 2, 1, -298, 10, 2, 9, -300, 1 }, 4);
    check_type(ACL_INT32, (int32_t[]){ -70000, 9, 2, 1, -69998, 10, 2, 9, -70000, 1 }, 8);
    check_type(ACL_FLOAT, (float[]){ -1.5F, 1, 2, NAN, 0.5F, NAN, 2, NAN, -1.5F, NAN }, 8);
    /* -1.5 and 2, as above. */
    check_type(ACL_FLOAT16, (uint16_t[]){ 0xBE00, 0x4000, 0x3800, 0x4000, 0xBE00 }, 2);
    check_type(ACL_BF16, (uint16_t[]){ 0xBFC0, 0x4000, 0x3F00, 0x4000, 0xBFC0 }, 2);
}

Test(reduce, streams_may_add_to_one_place_at_once)
{
    enum {
        COUNT = 2500,
        ROUNDS = 200
    };
    int32_t *sums = new_device_memory(COUNT * sizeof *sums);
    int32_t *terms = new_device_memory(COUNT * sizeof *terms);
    for (int i = 0; i < COUNT; i++)
        terms[i] = i;
    aclrtStream streams[] = { new_stream(), new_stream() };
    for (int i = 0; i < ROUNDS; i++)
        assert_ok(aclrtReduceAsync(sums, terms, COUNT * sizeof *sums, SUM, ACL_INT32,
                                   streams[i % 2], NULL));
    assert_ok(aclrtSynchronizeDevice());
    for (int i = 0; i < COUNT; i++)
        assert_equal(sums[i], ROUNDS * i);
}

Test(reduce, misuse_is_refused)
{
    char *memory = new_device_memory(64);
    assert_invalid(aclrtReduceAsync(memory, memory, 4, 9, ACL_FLOAT, NULL, NULL), "no reduction");
    assert_fails(aclrtReduceAsync(memory, memory, 8, SUM, ACL_INT64, NULL, NULL),
                 ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "cannot reduce type 9");
    assert_invalid(aclrtReduceAsync(memory, memory, 6, SUM, ACL_FLOAT, NULL, NULL), "counts bytes");
    assert_invalid(aclrtReduceAsync(memory, memory, 400, SUM, ACL_FLOAT, NULL, NULL), "allocation");
    assert_invalid(aclrtReduceAsync(memory, new_pinned_memory(4), 4, SUM, ACL_FLOAT, NULL, NULL),
                   "the source is not memory of device 0");
    assert_ok(aclrtSetDevice(1));
    assert_invalid(aclrtReduceAsync(memory, memory, 4, SUM, ACL_FLOAT, NULL, NULL), "device 1");
}
