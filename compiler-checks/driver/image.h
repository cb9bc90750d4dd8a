/* image.h: turns the object of a device file into an image that shows only its kernels. */
#ifndef AICPU_DRIVER_IMAGE_H
#define AICPU_DRIVER_IMAGE_H

#include <glib.h>
#include <stdbool.h>

/* Adds the flags that such an object must be compiled with. They go after the user's. */
void image_add_compile_flags(GPtrArray *command, bool is_clang);

/* The command that makes `image` of `object`, or null with an error. */
GPtrArray *image_command(const char *object, const char *image, GError **error);

#endif
