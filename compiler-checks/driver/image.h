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

enum image_kind {
    IMAGE_HOST,    /* it only gets its facts */
    IMAGE_KERNELS, /* from an .aicpu file */
    IMAGE_LIBRARY, /* from plain device code, whose symbols stay global for the library's link */
};

/* Adds the flags that the object must be compiled with. They go after the user's. */
void image_add_compile_flags(GPtrArray *command, enum image_kind kind, bool is_clang);

/* Returns the objcopy command that makes `image` from `object`. Returns null if that is not an ELF
 * file, or needs no change. Unless `facts` is null, that file is stored in the image. */
GPtrArray *image_command(const char *object, const char *image, enum image_kind kind,
                         const char *facts);

#endif
