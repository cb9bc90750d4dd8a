/* digamma.h: the derivative of the logarithm of the gamma function. No C library has it. */
#ifndef AICPU_AICORE_LIB_MATHS_DIGAMMA_H
#define AICPU_AICORE_LIB_MATHS_DIGAMMA_H

/* Its absolute error is below 1e-14. It is a NaN for a negative integer, and -1 / x for a zero. */
double digamma(double x);

#endif
