/* symbolize.h: finds the source line of a code address, in the program's debug information. */
#ifndef AICPU_CORE_BASE_SYMBOLIZE_H
#define AICPU_CORE_BASE_SYMBOLIZE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define AICPU_PLACE_SIZE 512

/* Writes "file:line" for the first address that is in the user's own code, and not in a system
 * header or in this library. With no such line, writes the first address, and returns false. A
 * return address has to be given less one, to lie inside its call. */
bool aicpu_symbolize(char place[AICPU_PLACE_SIZE], const uintptr_t *addresses, size_t count);

/* Whether clang places this code at the `=` of a plain assignment. It reads the source file, and
 * returns false without it. */
bool aicpu_source_is_assignment(uintptr_t address);

/* Whether this is the path of one of aicpu's libraries. Users call theirs libaicpu_NAME.so. */
static inline bool aicpu_is_own_library(const char *path)
{
    return strstr(path, "/libaicpu.so") || strstr(path, "/libaicpu-");
}

#endif
