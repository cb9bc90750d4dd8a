/* plain.h: the plain loops that the kernels are compared with. */
#ifndef AICPU_BENCH_HIGH_LEVEL_PLAIN_H
#define AICPU_BENCH_HIGH_LEVEL_PLAIN_H

#define ROWS 4096
#define COLUMNS 1024
#define EPSILON 1e-5F

#ifdef __cplusplus
extern "C" {
#endif

/* Each takes one row. `weights` has gamma and then beta. */
void plain_softmax(float *__restrict y, const float *__restrict x, const float *weights);
void plain_layer_norm(float *__restrict y, const float *__restrict x, const float *weights);
void plain_gelu(float *__restrict y, const float *__restrict x, const float *weights);

#ifdef __cplusplus
}
#endif

#endif
