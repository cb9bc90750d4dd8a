// generator.h: random numbers for queued operators.
//
// A generator is a seed and a counter. Each random operator takes the next count when it is
// submitted, and seeds a CPU generator of its own with both. So the numbers depend on the order of
// the program's calls, and never on when a stream runs them.
#pragma once

#include <ATen/core/Generator.h>

namespace stand_in
{

at::Generator new_generator(c10::DeviceIndex device);
const at::Generator &default_generator(c10::DeviceIndex device);

// Returns the seed for one operator.
uint64_t draw_seed(const at::Generator &generator);

} // namespace stand_in
