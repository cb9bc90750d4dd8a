/* aicpu_operator_eigen.h: brings in the user's Eigen, which aicpu does not supply. */
#ifndef AICPU_OPERATOR_EIGEN_H
#define AICPU_OPERATOR_EIGEN_H
#pragma GCC system_header

#include "aicpu_operator_base.h"

/* An operator that does not name Eigen itself builds without it. */
#if __has_include("unsupported/Eigen/CXX11/Tensor")
#pragma push_macro("private")
#pragma push_macro("protected")
#undef private
#undef protected
#include "unsupported/Eigen/CXX11/Tensor"
#pragma pop_macro("protected")
#pragma pop_macro("private")
#define AICPU_HAS_EIGEN 1
#endif

#endif
