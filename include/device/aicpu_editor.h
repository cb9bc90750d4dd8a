/* aicpu_editor.h: Ascend's keywords and launches, as clangd reads them in an editor.
 *
 * An editor shows the user's own text, so nothing can rewrite a launch. But clang parses <<<>>> in
 * CUDA mode. No function here is a CUDA kernel, so clang refuses each launch after it has read the
 * names in it. The file .clangd that aicpu-lint writes hides that one error.
 */
#ifndef AICPU_EDITOR_H
#define AICPU_EDITOR_H
#pragma GCC system_header

/* Libraries must not take this for a real CUDA compile. */
#undef __CUDA__

/* In CUDA mode, clang wraps <algorithm> in a header that needs this. */
#define __device__ __attribute__((device))

#define __global__
#define __aicpu__
#define __host__
#define $core
#define __vector__
#define __cube__
#define __mix__(cubes, vectors)

/* A new .asc file borrows the flags of a file beside it, which may be a .aicpu file. */
#if !defined __AICPU_ARCH__ && !defined __AICPU_DEVICE_FILE__
#define __AICPU_ARCH__ 2201
#endif

/* The second launch value, which has no effect. */
struct __aicpu_reserved {
    template <class _Any>
    __aicpu_reserved(_Any);
};

/* clang passes the launch values to one of these. It takes the second if CUDA is installed. */
int cudaConfigureCall(long long blocks, __aicpu_reserved reserved = 0, void *stream = nullptr);
int __cudaPushCallConfiguration(long long blocks, __aicpu_reserved reserved = 0,
                                void *stream = nullptr);

#endif
