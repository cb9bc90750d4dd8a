/* image.h: turns the object of a device file into an image that shows only its kernels. */
#ifndef AICPU_DRIVER_IMAGE_H
#define AICPU_DRIVER_IMAGE_H

#include <glib.h>
#include <stdbool.h>

/* Adds the flags that such an object must be compiled with. They go after the user's. */
void image_add_compile_flags(GPtrArray *command, bool is_clang);

/* The command that makes `image` of `object`, and stores the file of `facts` in it unless that is
 * null. A host's object keeps its symbols. Null if the object is no ELF. */
GPtrArray *image_command(const char *object, const char *image, bool is_device, const char *facts);

#endif
