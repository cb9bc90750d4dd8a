#include "aicore/cube/epilogue.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "aicore/numeric/integer.h"
#include "aicore/simd/convert.h"
#include "aicore/state/warning.h"

#define SCALE_BITS 0xFFFFE000U
#define SHIFTS_BIT 36
#define IS_SIGNED_BIT 46

/* How many sums are converted at a time, on the stack. */
#define CHUNK 256

static const struct quant_mode {
    const char *name;
    enum aicore_dtype from;
    uint32_t to; /* a set of types */
    enum aicore_scales scales;
    bool needs_3510;
} modes[AICORE_QUANT_MODE_COUNT] = {
#define ROW(name, from, to, scales, needs_3510)                                                    \
    [AICORE_QUANT_##name] = { #name, AICORE_DTYPE_##from, to, AICORE_SCALES_##scales, needs_3510 },
    [AICORE_QUANT_NONE] = { .name = "NoQuant" }, AICORE_QUANT_MODES(ROW)
};

enum aicore_scales epilogue_check_mode(const struct aicore *core, enum aicore_quant_mode mode,
                                       enum aicore_dtype from, enum aicore_dtype to)
{
    AICORE_REQUIRE((unsigned)mode < AICORE_QUANT_MODE_COUNT, "quantPre is %d, which is no mode",
                   mode);
    const struct quant_mode *row = &modes[mode];
    AICORE_REQUIRE(!row->needs_3510 || core->arch == 3510, "only dav-3510 has the mode %s",
                   row->name);
    AICORE_REQUIRE(mode == AICORE_QUANT_NONE ? from == to : from == row->from && row->to >> to & 1,
                   "quantPre does not lead from %s to %s; it is %s, and the types do not choose it",
                   dtype_name(from), dtype_name(to), row->name);
    return row->scales;
}

static float scale_of(uint64_t word)
{
    return (union cube_sum){ .integer = (uint32_t)word & SCALE_BITS }.real;
}

void epilogue_check_word(uint64_t word)
{
    const float scale = scale_of(word);
    if (scale != 0 && !isnormal(scale))
        aicore_warn(RISK_WRONG_RESULT,
                    "the scale is %g, and the device takes no infinity, NaN or subnormal there; "
                    "put the bits of a normal float in the low half of the word",
                    scale);
}

static int32_t clamp(int32_t value, int32_t least, int32_t most)
{
    return value < least ? least : value > most ? most : value;
}

static float saturated(float value, float least, float most)
{
    return value < least ? least : value > most ? most : isnan(value) ? 0 : value;
}

void saturate_floats(float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = saturated(values[i], -FLT_MAX, FLT_MAX);
}

static void apply_relu(union cube_sum *sums, size_t count, bool is_integer)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const bool is_negative = is_integer ? (int32_t)sums[i].integer < 0 : sums[i].real < 0;
        sums[i].integer = is_negative ? 0 : sums[i].integer;
    }
}

static float widen(int32_t sum, uint64_t word, bool may_shift)
{
    if (may_shift && word >> SHIFTS_BIT & 1)
        sum = clamp(sum >> ((word >> 32 & 0xF) + 1), INT16_MIN, INT16_MAX);
    return (float)sum;
}

/* The value is first rounded to nine bits, which is also the size of the offset. Adding and then
 * subtracting 1.5 × 2²³ rounds to a whole number, and a tie to the even one. */
static uint8_t to_8_bits(float value, uint64_t word)
{
    const int32_t offset = (int32_t)((word >> 37 & 0x1FF) ^ 0x100) - 0x100;
    const int32_t rounded = (int32_t)(saturated(value, -256, 255) + 0x1.8p23F - 0x1.8p23F);
    const int32_t least = word >> IS_SIGNED_BIT & 1 ? INT8_MIN : 0;
    return (uint8_t)clamp(rounded + offset, least, least + UINT8_MAX);
}

static uint64_t word_at(const struct epilogue *epilogue, size_t column)
{
    uint64_t word = epilogue->word;
    if (epilogue->scales == AICORE_SCALES_VECTOR)
        memcpy(&word, epilogue->table + column * sizeof word, sizeof word);
    return word;
}

static void apply_scales(const struct aicore *core, const struct epilogue *epilogue,
                         union cube_sum *sums, size_t column, size_t count)
{
    const bool is_integer = epilogue->from == AICORE_DTYPE_INT32;
    for (size_t i = 0; i < count; i++) {
        const uint64_t word = word_at(epilogue, column + i);
        const float sum =
            is_integer ? widen((int32_t)sums[i].integer, word, core->arch != 3510) : sums[i].real;
        sums[i].real = sum * scale_of(word);
    }
}

static void narrow_to_16_bits(const struct aicore *core, enum aicore_dtype dtype,
                              union cube_sum *sums, size_t count)
{
    for (size_t done = 0; done < count; done += CHUNK) {
        uint16_t narrow[CHUNK];
        const size_t part = min_size(count - done, CHUNK);
        convert_from_float(narrow, &sums[done].real, dtype, part);
        memcpy((char *)sums + done * sizeof *narrow, narrow, part * sizeof *narrow);
    }
    if (!(core->control & CONTROL_KEEPS_INF_NAN))
        convert_to_finite(sums, dtype, count);
}

void epilogue_apply(const struct aicore *core, const struct epilogue *epilogue,
                    union cube_sum *sums, size_t column, size_t count)
{
    if (epilogue->applies_relu)
        apply_relu(sums, count, epilogue->from == AICORE_DTYPE_INT32);
    if (epilogue->scales != AICORE_SCALES_NONE)
        apply_scales(core, epilogue, sums, column, count);
    if (dtype_bits(epilogue->to) == 16)
        narrow_to_16_bits(core, epilogue->to, sums, count);
    else if (dtype_bits(epilogue->to) == 8)
        for (size_t i = 0; i < count; i++)
            ((uint8_t *)sums)[i] = to_8_bits(sums[i].real, word_at(epilogue, column + i));
}
