/* transpose.h: transposes small rectangles, as the loads and Mmad do with each fractal. */
#ifndef AICPU_AICORE_CUBE_TRANSPOSE_H
#define AICPU_AICORE_CUBE_TRANSPOSE_H

#include <stddef.h>

/* A rectangle of elements of 4, 8, 16 or 32 bits. Each side is a multiple of 16 bytes, or for 4
 * bits a multiple of one byte. */
struct rectangle {
    size_t rows, columns, bits;
};

/* The source has this shape, and its rows are one data block apart, as in a fractal. The rows of
 * the result are `to_pitch` bytes apart. */
void transpose_rectangle(char *to, size_t to_pitch, const char *from, struct rectangle shape);

#endif
