/* image.h: finishes the object of a device file, so that only its kernels are global symbols. The
 * result is called an image.
 *
 * On the device, AI CPU code is a separate binary. Here it is linked into the host program, so its
 * helpers and variables must be kept from merging with the host's of the same name.
 */
#ifndef AICPU_DRIVER_IMAGE_H
#define AICPU_DRIVER_IMAGE_H

#include <glib.h>
#include <stdbool.h>

/* Adds the flags that such an object must be compiled with. They go after the user's. */
void image_add_compile_flags(GPtrArray *command, bool is_clang);

/* Returns the objcopy command that makes `image` from `object`, or null if that is not an ELF file.
 * Unless `facts` is null, that file is stored in the image. The object of a host file keeps all its
 * symbols. */
GPtrArray *image_command(const char *object, const char *image, bool is_device, const char *facts);

#endif
