/* format.h: printf's formatting, over arguments that carry their types. */
#ifndef AICPU_DEVICE_FORMAT_H
#define AICPU_DEVICE_FORMAT_H

#include <aicpu/abi.h>
#include <stddef.h>
#include <stdint.h>

struct aicpu_text {
    char *bytes;
    size_t capacity;   /* as snprintf's: the last byte is never part of the text */
    size_t length;     /* of the whole text, even where it does not fit */
    char mistake[128]; /* the first disagreement of format and arguments, or empty */
};

/* Takes no lock, so it may fault on a bad string and be abandoned. */
void aicpu_format(struct aicpu_text *text, const char *format, const struct aicpu_abi_value *values,
                  unsigned count);

/* Shows the observers the format, and each string that formatting would read. */
void aicpu_format_observe(const char *format, const struct aicpu_abi_value *values, unsigned count,
                          uintptr_t code);

#endif
