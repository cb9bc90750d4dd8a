/* fast_vector.h: the vendor's vector with room for some elements inside. Here it has none. */
#ifndef AICPU_OPDEV_FAST_VECTOR_H
#define AICPU_OPDEV_FAST_VECTOR_H

#include <cstddef>
#include <vector>

namespace op
{

template <class T, std::size_t Inline = 8>
using FVector = std::vector<T>;

} // namespace op

#endif
