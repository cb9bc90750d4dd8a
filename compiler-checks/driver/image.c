/* image.c: aicpu_language.h marks kernels with protected visibility, and every other symbol is made
 * local. The section groups are removed too, because through them the linker would merge inline
 * functions and their static variables with the host's.
 *
 * Kernels stay protected, so that a shared library launches its own kernels, whatever else is
 * loaded.
 */
#include "driver/image.h"

#include "config.h"
#include "driver/elf/object.h"
#include "driver/instrument.h"
#include "frontend/string_list.h"

void image_add_compile_flags(GPtrArray *command, enum image_kind kind, bool is_clang)
{
    if (kind == IMAGE_HOST)
        return;
    aicpu_strings_add(command, "-fno-lto",
                      kind == IMAGE_KERNELS ? "-fvisibility=default" : "-fPIC");
    if (!is_clang)
        aicpu_strings_add(command, "-fno-gnu-unique");
}

static void hide_all_but_kernels(GPtrArray *command, const struct object *object)
{
    /* With no -G at all, objcopy would keep every symbol global. So one -G gives a name that no
     * symbol can have. */
    aicpu_strings_add(command, "-R", ".group", "-G", "no kernel");
    GHashTableIter kernels;
    g_hash_table_iter_init(&kernels, object->kernels);
    for (void *name; g_hash_table_iter_next(&kernels, &name, NULL);)
        aicpu_strings_add(command, "-G", name);
}

/* The runtime's own guards are released if a kernel faults while it initialises a static variable.
 */
static void replace_guards(GPtrArray *command)
{
    aicpu_strings_add(command, "--redefine-sym", "__cxa_guard_acquire=aicpu_abi_guard_acquire",
                      "--redefine-sym", "__cxa_guard_release=aicpu_abi_guard_release",
                      "--redefine-sym", "__cxa_guard_abort=aicpu_abi_guard_abort");
}

GPtrArray *image_command(const char *object, const char *image, enum image_kind kind,
                         const char *facts)
{
    if (kind == IMAGE_HOST && !facts)
        return NULL;
    g_autoptr(GPtrArray) objects = objects_new();
    objects_read(objects, object);
    const struct object *read = objects->len ? objects->pdata[0] : NULL;
    if (!read || (kind == IMAGE_LIBRARY && !object_is_checked(read) &&
                  !g_hash_table_contains(read->undefined, g_intern_string("__cxa_guard_acquire"))))
        return NULL;

    /* clang's table of significant addresses holds symbol numbers, which objcopy changes. */
    GPtrArray *command = aicpu_strings_new();
    aicpu_strings_add(command, AICPU_OBJCOPY, "-R", ".llvm_addrsig");
    if (kind == IMAGE_KERNELS)
        hide_all_but_kernels(command, read);
    if (kind != IMAGE_HOST)
        replace_guards(command);
    if (kind != IMAGE_HOST && object_is_checked(read))
        instrument_add_image_flags(command, read);
    if (facts) {
        g_autofree char *section = g_strconcat(FACTS_SECTION "=", facts, NULL);
        aicpu_strings_add(command, "--add-section", section, "--set-section-flags",
                          FACTS_SECTION "=contents,readonly,exclude");
    }
    aicpu_strings_add(command, "--", object, image);
    return command;
}
