#include "aicore/lib/maths/digamma.h"

#include <math.h>
#include <stddef.h>

#define PI 3.14159265358979323846

/* The asymptotic series is exact enough from here on. */
#define SERIES_START 10

/* Each is the Bernoulli number B(2n) divided by 2n, from n = 6 down to n = 1. */
static const double coefficients[] = { -691.0 / 32760, 1.0 / 132,  -1.0 / 240,
                                       1.0 / 252,      -1.0 / 120, 1.0 / 12 };

static double digamma_of_positive(double x)
{
    double steps = 0, series = 0;
    while (x < SERIES_START)
        steps += 1 / x++;
    const double inverse_square = 1 / (x * x);
    for (size_t i = 0; i < sizeof coefficients / sizeof *coefficients; i++)
        series = (series + coefficients[i]) * inverse_square;
    return log(x) - 0.5 / x - series - steps;
}

double digamma(double x)
{
    if (!(x < 0))
        return digamma_of_positive(x);
    /* The reflection formula. Taking away the nearest integer is exact, and tan() has that period.
     */
    const double fraction = x - round(x);
    return fraction == 0 ? NAN : digamma_of_positive(1 - x) - PI / tan(PI * fraction);
}
