/* multiply.c: multiplies matrices with OpenBLAS. This is a library of its own, so that a program
 * which never multiplies does not load a BLAS. */
#include <aicpu/aicore/cube_abi.h>

#include "config.h"

#if AICPU_HAS_BLAS
#include <cblas.h>
#include <pthread.h>

/* This is declared here because not every compiler has omp.h. It affects only the calling thread.
 * Our cores already use every CPU, so the BLAS must not start threads of its own. */
void omp_set_num_threads(int count);

bool aicpu_abi_blas_multiply(struct aicore_float_matrix a, struct aicore_float_matrix b, float *c,
                             int32_t pitch, const int32_t shape[3], bool adds)
{
    /* The program may have loaded the serial build, whose concurrent calls give wrong results. */
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    const bool takes_turns = openblas_get_parallel() == OPENBLAS_SEQUENTIAL;
    if (takes_turns)
        pthread_mutex_lock(&turn);
    omp_set_num_threads(1);
    cblas_sgemm(CblasRowMajor, a.is_transposed ? CblasTrans : CblasNoTrans,
                b.is_transposed ? CblasTrans : CblasNoTrans, shape[0], shape[1], shape[2], 1,
                a.data, a.pitch, b.data, b.pitch, adds ? 1 : 0, c, pitch);
    if (takes_turns)
        pthread_mutex_unlock(&turn);
    return true;
}
#else
// NOLINTNEXTLINE(readability-non-const-parameter): the version above writes through it
bool aicpu_abi_blas_multiply(struct aicore_float_matrix a, struct aicore_float_matrix b, float *c,
                             int32_t pitch, const int32_t shape[3], bool adds)
{
    (void)a, (void)b, (void)c, (void)pitch, (void)shape, (void)adds;
    return false;
}
#endif
