/* image.c: aicpu_language.h marks kernels with protected visibility. Every other symbol is made
 * local, and the section groups go, through which the linker would merge inline functions and
 * their statics with the host's.
 *
 * Kernels stay protected, so that a shared library launches its own, whatever else is loaded.
 */
#include "driver/image.h"

#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

#include "frontend/error.h"
#include "frontend/words.h"

void image_add_compile_flags(GPtrArray *command, bool is_clang)
{
    aicpu_words_add(command, "-fno-lto", "-fvisibility=default");
    if (!is_clang)
        aicpu_words_add(command, "-fno-gnu-unique");
}

static void keep_kernels_of_table(GPtrArray *command, Elf *elf, Elf_Scn *table, size_t names)
{
    Elf_Data *data = elf_getdata(table, NULL);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(data, i, &symbol); i++) {
        const char *name = elf_strptr(elf, names, symbol.st_name);
        if (name && GELF_ST_TYPE(symbol.st_info) == STT_FUNC &&
            GELF_ST_VISIBILITY(symbol.st_other) == STV_PROTECTED)
            aicpu_words_add(command, "-G", name);
    }
}

static bool keep_kernels(GPtrArray *command, const char *object, GError **error)
{
    elf_version(EV_CURRENT);
    const int file = open(object, O_RDONLY | O_CLOEXEC);
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    const bool is_object = elf_kind(elf) == ELF_K_ELF;
    for (Elf_Scn *section = NULL; is_object && (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_SYMTAB)
            keep_kernels_of_table(command, elf, section, header.sh_link);
    }
    elf_end(elf);
    if (file >= 0)
        close(file);
    return is_object || aicpu_refuse(error, "the back end made no ELF object of a device file");
}

GPtrArray *image_command(const char *object, const char *image, GError **error)
{
    g_autoptr(GPtrArray) command = aicpu_words_new();
    /* The name that no symbol has keeps the list from being empty, which would keep them all.
     * clang's table of significant addresses holds symbol numbers, which objcopy changes. */
    aicpu_words_add(command, "objcopy", "-R", ".group", "-R", ".llvm_addrsig", "-G", "no kernel");
    if (!keep_kernels(command, object, error))
        return NULL;
    aicpu_words_add(command, "--", object, image);
    return g_steal_pointer(&command);
}
