#include <stdint.h>

#define FACTOR 10
#define COUNT_TYPE uint32_t

struct Shape {
    uint32_t rows, columns;
    double weight;
};
