#include "runtime/aicore/issue/exactness.h"

#include "aicore/issue/trace.h"

#define ROUNDS 30
#define AREAS 9
#define ALL_BYTES ((size_t)AREAS * AREA_BYTES)

static const enum aicore_position positions[AREAS] = { UB, UB, UB, GM, L1, L0A, L0B, L0C, BT };
static struct tensor areas[AREAS];

/* An image has the bytes of all areas, one area after the other. These mark bits in one. */
static struct {
    uint8_t read[ALL_BYTES], written[ALL_BYTES], undefined[ALL_BYTES];
} marks;

/* The first and the last byte of each span that is read. A footprint that is too large errs there.
 */
static size_t edges[256], edge_count;

static int picks[64];
static size_t next_pick, pick_count;

struct tensor area(enum aicore_position position, int index, enum aicore_dtype dtype)
{
    size_t first = 0;
    while (positions[first] != position)
        first++;
    struct tensor tensor = areas[first + (size_t)index];
    tensor.dtype = dtype;
    tensor.count = tensor.count * 8 / (size_t)bits_of(dtype);
    return tensor;
}

int pick(int least, int most)
{
    expect(next_pick < COUNT_OF(picks));
    if (next_pick == pick_count)
        picks[pick_count++] = random_between(least, most);
    return picks[next_pick++];
}

static void mark_bits(size_t first, size_t count, unsigned access)
{
    for (size_t bit = first; bit < first + count;) {
        const size_t byte = bit / 8, step = bit % 8 == 0 && first + count - bit >= 8 ? 8 : 1;
        const uint8_t bits = step == 8 ? 0xFF : (uint8_t)(1 << bit % 8);
        /* A later instruction of a call may read what an earlier one has written. */
        marks.read[byte] |= access <= ACCESS_UPDATE ? bits & ~marks.written[byte] : 0;
        marks.written[byte] |= access >= ACCESS_UPDATE ? bits : 0;
        marks.undefined[byte] |= access == ACCESS_WRITE_UNDEFINED ? bits : 0;
        bit += step;
    }
    if (access == ACCESS_READ && edge_count < COUNT_OF(edges)) {
        edges[edge_count++] = first / 8;
        edges[edge_count++] = (first + count - 1) / 8;
    }
}

static void mark_span(const char *data, int64_t first_bit, size_t bits, unsigned access)
{
    for (size_t i = 0; i < AREAS; i++) {
        const uintptr_t offset = (uintptr_t)data - (uintptr_t)data_of(areas[i].view);
        if (offset >= areas[i].count)
            continue;
        const size_t first = 8 * offset + (size_t)first_bit;
        expect(first + bits <= 8 * areas[i].count);
        mark_bits(i * 8 * AREA_BYTES + first, bits, access);
        return;
    }
    /* Indices cannot be random, so a call keeps them elsewhere. */
    expect(access == ACCESS_READ_INDEX);
}

static void run_on(const struct drawn_call *call, const uint8_t *before, uint8_t *after)
{
    memcpy(after, before, ALL_BYTES);
    for (size_t i = 0; i < AREAS; i++)
        memcpy(data_of(areas[i].view), before + i * AREA_BYTES, areas[i].count);
    next_pick = 0;
    call->run();
    for (size_t i = 0; i < AREAS; i++)
        memcpy(after + i * AREA_BYTES, data_of(areas[i].view), areas[i].count);
}

static void check_call(const struct drawn_call *call, const uint8_t *first)
{
    static uint8_t second[ALL_BYTES], after_first[ALL_BYTES], after_second[ALL_BYTES];
    memset(&marks, 0, sizeof marks);
    pick_count = edge_count = 0;
    aicpu_abi_core_trace(mark_span);
    run_on(call, first, after_first);
    aicpu_abi_core_trace(NULL);

    for (size_t i = 0; i < ALL_BYTES; i++)
        second[i] = first[i] ^ (uint8_t)~marks.read[i];
    run_on(call, second, after_second);
    unsigned written = 0;
    for (size_t i = 0; i < ALL_BYTES; i++) {
        written |= marks.written[i];
        if (((first[i] ^ after_first[i]) | (second[i] ^ after_second[i])) & ~marks.written[i])
            fail_test("%s writes byte %zu, which is in no footprint", call->name, i);
        if ((after_first[i] ^ after_second[i]) & marks.written[i] & ~marks.undefined[i])
            fail_test("%s leaves byte %zu, or computes it from undeclared bytes", call->name, i);
    }
    expect(written);

    for (int i = 0; call->uses_all && i < 3; i++) {
        const size_t edge = edges[random_between(0, (int)edge_count - 1)];
        memcpy(second, first, ALL_BYTES);
        second[edge] ^= 0x40;
        run_on(call, second, after_second);
        after_second[edge] ^= marks.written[edge] ? 0 : 0x40;
        if (memcmp(after_first, after_second, ALL_BYTES) == 0)
            fail_test("%s does not use byte %zu, which it says it reads", call->name, edge);
    }
}

void expect_exact_footprints(const struct drawn_call *calls, size_t count)
{
    static uint8_t image[ALL_BYTES];
    for (size_t i = 0; i < AREAS; i++)
        areas[i] = reserve(positions[i], U8, positions[i] == BT ? 1024 : AREA_BYTES);
    for (int round = 0; round < ROUNDS; round++) {
        /* In every type, these bytes make numbers that are positive and finite. */
        for (size_t i = 0; round % 10 == 0 && i < ALL_BYTES; i++)
            image[i] = (uint8_t)random_between(0x20, 0x3F);
        for (size_t i = 0; i < count; i++)
            check_call(&calls[i], image);
    }
}
