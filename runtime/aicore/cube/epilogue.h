/* epilogue.h: what happens to the sums of a product on their way out of the cube unit: ReLU, then
 * quantisation, and then the conversion to the result's type. It knows nothing of layouts, so it
 * serves both Fixpipe and Matmul.
 *
 * A quantisation word has these fields:
 *
 *     bits 13 to 31   the scale: a float whose fraction is cut to 10 bits
 *     bits 32 to 35   a shift, less 1
 *     bit  36         if set, an integer sum is first shifted right, and saturated to 16 bits
 *     bits 37 to 45   a signed offset, which is added to an 8-bit result
 *     bit  46         if set, an 8-bit result saturates as int8_t, and otherwise as uint8_t
 */
#ifndef AICPU_AICORE_CUBE_EPILOGUE_H
#define AICPU_AICORE_CUBE_EPILOGUE_H

#include <aicpu/aicore/cube_abi.h>

#include "aicore/state/aicore.h"

/* One element of a result. It is a float, or an int32_t if the inputs are integers. */
union cube_sum {
    float real;
    uint32_t integer;
};

struct epilogue {
    enum aicore_dtype from, to; /* `from` is float or int32 */
    bool applies_relu;
    enum aicore_scales scales;
    uint64_t word;     /* for AICORE_SCALES_SCALAR */
    const char *table; /* for AICORE_SCALES_VECTOR: a word for each column, at any alignment */
};

/* Where this mode finds its scales. Fails the task unless the core has the mode, and the mode leads
 * from the one type to the other. */
enum aicore_scales epilogue_check_mode(const struct aicore *core, enum aicore_quant_mode mode,
                                       enum aicore_dtype from, enum aicore_dtype to);

/* Warns if the hardware cannot take the scale in this word. */
void epilogue_check_word(uint64_t word);

/* Turns `count` adjacent sums of one row, from this column on, into elements of the result's type.
 * They replace the sums, and start at the same address. */
void epilogue_apply(const struct aicore *core, const struct epilogue *epilogue,
                    union cube_sum *sums, size_t column, size_t count);

/* Turns each infinity into the largest finite float of its sign, and each NaN into 0. */
void saturate_floats(float *values, size_t count);

#endif
