/* The quantisation of Fixpipe, against arithmetic in long double. */
#include <math.h>

#include "runtime/aicore/fixture/matrix.h"

#define COLUMNS 200

static const struct mode {
    enum aicore_quant_mode scalar, vector;
    enum aicore_dtype from, to;
} modes[] = {
    { AICORE_QUANT_DEQF16, AICORE_QUANT_VDEQF16, I32, F16 },
    { AICORE_QUANT_REQ8, AICORE_QUANT_VREQ8, I32, I8 },
    { AICORE_QUANT_REQ8, AICORE_QUANT_VREQ8, I32, U8 },
    { AICORE_QUANT_QF322B8_PRE, AICORE_QUANT_VQF322B8_PRE, F32, I8 },
    { AICORE_QUANT_QF322B8_PRE, AICORE_QUANT_VQF322B8_PRE, F32, U8 },
    /* Only dav-3510 has the rest. */
    { AICORE_QUANT_QS322BF16_PRE, AICORE_QUANT_VQS322BF16_PRE, I32, BF16 },
    { AICORE_QUANT_QF322F16_PRE, AICORE_QUANT_VQF322F16_PRE, F32, F16 },
    { AICORE_QUANT_QF322BF16_PRE, AICORE_QUANT_VQF322BF16_PRE, F32, BF16 },
    { AICORE_QUANT_QF322F32_PRE, AICORE_QUANT_VQF322F32_PRE, F32, F32 },
};

struct setting {
    long double scale; /* with a fraction of 10 bits */
    int shift;         /* 0 for none */
    int offset;
};

static struct setting random_setting(void)
{
    return (struct setting){ ldexpl(random_between(-2047, 2047), -random_between(8, 18)),
                             random_between(0, 1) * random_between(1, 4),
                             random_between(-256, 255) / random_between(1, 20) };
}

/* The low bits of the scale, which the hardware drops, are noise. */
static uint64_t word_of(struct setting setting, enum aicore_dtype to)
{
    return encode(F32, setting.scale) | random_between(0, 0x1FFF) |
           (uint64_t)(setting.shift ? 16 + setting.shift - 1 : 7) << 32 |
           (uint64_t)(setting.offset & 0x1FF) << 37 | (uint64_t)(to == I8) << 46;
}

static long double within(long double value, long double least, long double most)
{
    return fminl(fmaxl(value, least), most);
}

static long double quantised(long double sum, struct setting setting, const struct mode *mode)
{
    if (setting.shift && mode->from == I32 && this_kernel()->arch != 3510)
        sum = within(floorl(ldexpl(sum, -setting.shift)), -32768, 32767);
    const long double scaled = (float)(sum * setting.scale);
    if (bits_of(mode->to) > 8)
        return decode(mode->to, encode(mode->to, scaled));
    const long double shifted = within(rintl(scaled), -256, 255) + setting.offset;
    return mode->to == I8 ? within(shifted, -128, 127) : within(shifted, 0, 255);
}

static void expect_mode(const struct mode *mode, bool is_vector, bool applies_relu)
{
    release_tensors();
    const struct tensor from = reserve(L0C, mode->from, round_up_to(COLUMNS, 16));
    const struct tensor table = reserve(L1, U64, COLUMNS);
    const struct tensor expected = reserve(GM, mode->to, COLUMNS);
    struct setting setting = random_setting();
    for (size_t i = 0; i < COLUMNS; i++) {
        setting = is_vector ? random_setting() : setting;
        const int sum = random_between(-999, 999) * (1 << random_between(0, 10));
        put(from, i, mode->from == F32 ? sum / 8.0 : sum);
        put_bits(table, i, word_of(setting, mode->to));
        put(expected, i, quantised(applies_relu && sum < 0 ? 0 : get(from, i), setting, mode));
    }
    const struct tensor to = reserve(GM, mode->to, COLUMNS);
    fixpipe(to, from, .quant_mode = is_vector ? mode->vector : mode->scalar, .rows = 1,
            .columns = COLUMNS, .from_stride = 1, .applies_relu = applies_relu,
            .word = get_bits(table, 0), .table = &table.view);
    for (size_t i = 0; i < COLUMNS; i++)
        expect_equal(get(to, i) + 0, get(expected, i) + 0);
}

static void every_mode(void)
{
    for (size_t i = 0; i < (this_kernel()->arch == 3510 ? COUNT_OF(modes) : 5); i++)
        for (int round = 0; round < 8; round++)
            expect_mode(&modes[i], round & 1, round & 2);
}

HostTest(epilogue, every_mode_with_and_without_relu)
{
    run_kernel((struct kernel){ every_mode, CUBE });
    run_kernel((struct kernel){ every_mode, CUBE, .arch = 3510 });
}

KernelTest(epilogue, the_word_and_not_the_type_says_whether_bytes_are_signed, .type = CUBE)
{
    const struct tensor to = reserve(GM, I8, 6);
    fixpipe(to, holding(L0C, F32, -5, 0.5, 1.5, 200, INFINITY, NAN), .rows = 1, .columns = 6,
            .quant_mode = AICORE_QUANT_QF322B8_PRE, .word = encode(F32, 1));
    expect_elements(to, 0, 0, 2, 200 - 256, -1, 0);
}

KernelTest(epilogue, the_control_register_makes_a_half_result_saturate, .type = CUBE)
{
    const struct tensor from = holding(L0C, F32, -1e6, NAN);
    const struct tensor to = reserve(GM, F16, 2);
    fixpipe(to, from, .rows = 1, .columns = 2, .quant_mode = AICORE_QUANT_F322F16);
    expect_elements(to, -INFINITY, NAN);
    aicpu_abi_core_set_control(48, 48, 0);
    fixpipe(to, from, .rows = 1, .columns = 2, .quant_mode = AICORE_QUANT_F322F16);
    expect_elements(to, -65504, 0);
}
