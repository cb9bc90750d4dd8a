// What every AI CPU kernel of this program gets.
#pragma once

#include <cstdint>

struct Args {
    int *values;
    int count;
};
