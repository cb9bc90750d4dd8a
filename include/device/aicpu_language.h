/* aicpu_language.h: the dialect. The tools put this header ahead of every file that is in it. */
#ifndef AICPU_LANGUAGE_H
#define AICPU_LANGUAGE_H
#pragma GCC system_header

#if __cplusplus < 201402L
#error "aicpu-cc needs -std=c++14 or later"
#endif

#include <aicpu/abi.h>
#include <exception>

#ifdef __AICPU_LINT__
#include <device/aicpu_lint.h>
#else
#include <device/aicpu_launch.h>

#define __global__
#ifdef __AICPU_DEVICE_FILE__
/* The driver knows kernels by this visibility, and makes every other symbol local. */
#define __aicpu__ __attribute__((__visibility__("protected")))
#else
#define __aicpu__
#endif
#endif

#endif
