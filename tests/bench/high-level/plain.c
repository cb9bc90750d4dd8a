#include "plain.h"

#include <math.h>

void plain_softmax(float *restrict y, const float *restrict x, const float *weights)
{
    (void)weights;
    float max = x[0], sum = 0;
    for (int i = 0; i < COLUMNS; i++)
        max = fmaxf(max, x[i]);
    for (int i = 0; i < COLUMNS; i++)
        sum += y[i] = expf(x[i] - max);
    const float factor = 1 / sum;
    for (int i = 0; i < COLUMNS; i++)
        y[i] *= factor;
}

void plain_layer_norm(float *restrict y, const float *restrict x, const float *weights)
{
    float sum = 0, squares = 0;
    for (int i = 0; i < COLUMNS; i++)
        sum += x[i];
    const float mean = sum / COLUMNS;
    for (int i = 0; i < COLUMNS; i++)
        squares += (x[i] - mean) * (x[i] - mean);
    const float factor = 1 / sqrtf(squares / COLUMNS + EPSILON);
    for (int i = 0; i < COLUMNS; i++)
        y[i] = (x[i] - mean) * factor * weights[i] + weights[COLUMNS + i];
}

/* The approximation with tanh, in the form that needs only one exponential. */
void plain_gelu(float *restrict y, const float *restrict x, const float *weights)
{
    (void)weights;
    for (int i = 0; i < COLUMNS; i++)
        y[i] = x[i] / (1 + expf(-1.59576912F * (x[i] + 0.044715F * x[i] * x[i] * x[i])));
}
