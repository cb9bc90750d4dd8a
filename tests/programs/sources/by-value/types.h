// Aggregates that the calling convention passes in different ways.
#pragma once

#include <stdint.h>

struct Mixed { // one floating-point register and one integer register
    double real;
    int64_t *out;
};

struct Floats { // floating-point registers alone
    float x, y, z;
};

struct Large { // memory
    int64_t *out;
    int32_t values[2000];
};

struct alignas(128) Aligned {
    int64_t value;
};

enum class Sign : int8_t {
    minus = -1,
    plus = 1
};
