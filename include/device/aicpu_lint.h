/* aicpu_lint.h: Ascend's keywords and launches, as aicpu-lint reads them. Qualifiers become
 * annotations, which libclang keeps. A launch becomes a chain of calls that accept any arguments,
 * so that a wrong launch still parses, and a rule can say what is wrong with it. */
#ifndef AICPU_LINT_H
#define AICPU_LINT_H
#pragma GCC system_header

#define __global__ __attribute__((__annotate__("__global__")))
#define __aicpu__ __attribute__((__annotate__("__aicpu__")))
#define $core __attribute__((__annotate__("__aicore__")))
#define __host__ __attribute__((__annotate__("__host__")))
#define __vector__ __mix__(0, 1)
#define __cube__ __mix__(1, 0)
#define __mix__(cubes, vectors) __AICORE_KIND(cubes, vectors)
#define __AICORE_KIND(cubes, vectors)                                                              \
    __aicore__ __attribute__((__annotate__("__aicore_kind:" #cubes "," #vectors)))
#define __AICORE_BEGIN(...)

/* The linter hides any compiler error that mentions one of these. It knows them by their prefix. */
enum __aicpu_launch_result {
};

struct __aicpu_launch_arguments {
    template <class... _Any>
    __aicpu_launch_result operator()(const _Any &...) const;
};

struct __aicpu_launch_values {
    template <class... _Any>
    __aicpu_launch_arguments operator()(const _Any &...) const;
};

template <class _Kernel>
__aicpu_launch_values __aicpu_launch(const _Kernel &);

#define $(...) __aicpu_launch(__VA_ARGS__)
#define $$(...) __aicpu_launch(__VA_ARGS__)

#endif
