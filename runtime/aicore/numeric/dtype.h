/* element.h: arrays of each type of number. None of this knows of cores. */
#ifndef AICPU_AICORE_ELEMENT_H
#define AICPU_AICORE_ELEMENT_H

#include <aicpu/aicore/core_abi.h>
#include <stddef.h>

const char *element_name(enum aicpu_element element);
size_t element_bits(enum aicpu_element element);

static inline size_t element_bytes(enum aicpu_element element, size_t count)
{
    return (count * element_bits(element) + 7) / 8;
}

static inline bool element_is_real(enum aicpu_element element)
{
    return element >= AICPU_E_HALF;
}

/* A long double holds every value of every type. Integers saturate. */
long double element_get(const void *array, enum aicpu_element element, size_t index);
void element_put(void *array, enum aicpu_element element, size_t index, long double value,
                 enum aicpu_rounding rounding);

/* To a whole number. */
long double element_round(long double value, enum aicpu_rounding rounding);

/* Copies one element's bits. */
void element_move(void *to, size_t to_index, const void *from, size_t from_index,
                  enum aicpu_element element);

/* Between float and any real type; to the nearest, ties to even. int8 and int4 can be widened too.
 */
void element_widen(float *to, const void *from, enum aicpu_element element, size_t count);
void element_narrow(void *to, const float *from, enum aicpu_element element, size_t count);

/* In arithmetic.c. The destination may be a source. An operation on one array ignores `b`. */
void element_combine(enum aicpu_operation operation, enum aicpu_element element, void *to,
                     const void *a, const void *b, size_t count);

#endif
