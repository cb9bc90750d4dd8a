#include "driver/elf/object.h"

#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

#include "findings/facts.h"

static void free_object(void *pointer)
{
    struct object *object = pointer;
    g_hash_table_unref(object->exported);
    g_hash_table_unref(object->kernels);
    g_hash_table_unref(object->local);
    g_hash_table_unref(object->undefined);
    g_hash_table_unref(object->sections);
    g_array_unref(object->facts);
    g_free(object);
}

GPtrArray *objects_new(void)
{
    return g_ptr_array_new_with_free_func(free_object);
}

static void read_symbols(struct object *object, Elf *elf, Elf_Data *table, size_t names)
{
    GElf_Sym symbol;
    for (int i = 1; gelf_getsym(table, i, &symbol); i++) {
        void *name = (void *)g_intern_string(elf_strptr(elf, names, symbol.st_name));
        if (symbol.st_shndx == SHN_UNDEF)
            g_hash_table_add(object->undefined, name);
        else if (GELF_ST_BIND(symbol.st_info) == STB_LOCAL)
            g_hash_table_add(object->local, name);
        else
            g_hash_table_add(object->exported, name);
        if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF &&
            GELF_ST_VISIBILITY(symbol.st_other) == STV_PROTECTED)
            g_hash_table_add(object->kernels, name);
    }
}

static void read_object(GPtrArray *objects, Elf *elf, const char *path, bool is_member)
{
    GElf_Ehdr file;
    size_t section_names;
    if (!gelf_getehdr(elf, &file) || elf_getshdrstrndx(elf, &section_names))
        return;
    struct object *object = g_new(struct object, 1);
    *object = (struct object){ .path = g_intern_string(path),
                               .is_member = is_member,
                               .is_shared = file.e_type == ET_DYN,
                               .exported = g_hash_table_new(NULL, NULL),
                               .kernels = g_hash_table_new(NULL, NULL),
                               .local = g_hash_table_new(NULL, NULL),
                               .undefined = g_hash_table_new(NULL, NULL),
                               .sections = g_hash_table_new(NULL, NULL),
                               .facts = aicpu_facts_new() };
    g_ptr_array_add(objects, object);

    GElf_Shdr header;
    for (Elf_Scn *section = NULL;
         (section = elf_nextscn(elf, section)) && gelf_getshdr(section, &header);) {
        if (header.sh_flags & SHF_ALLOC)
            g_hash_table_add(object->sections, (void *)g_intern_string(
                                                   elf_strptr(elf, section_names, header.sh_name)));
        if (header.sh_type == (object->is_shared ? SHT_DYNSYM : SHT_SYMTAB)) {
            read_symbols(object, elf, elf_getdata(section, NULL), header.sh_link);
        } else if (!g_strcmp0(elf_strptr(elf, section_names, header.sh_name), FACTS_SECTION)) {
            const Elf_Data *data = elf_getdata(section, NULL);
            if (data && data->d_buf)
                aicpu_facts_decode(object->facts, data->d_buf, data->d_size, object);
        }
    }
}

void objects_read(GPtrArray *objects, const char *path)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    if (elf_kind(elf) == ELF_K_AR) {
        Elf *member;
        for (Elf_Cmd next = ELF_C_READ_MMAP; (member = elf_begin(file, next, elf));
             elf_end(member)) {
            read_object(objects, member, path, true);
            next = elf_next(member);
        }
    } else {
        read_object(objects, elf, path, false);
    }
    elf_end(elf);
    close(file);
}

bool object_is_checked(const struct object *object)
{
    return g_hash_table_contains(object->undefined, g_intern_static_string("aicpu_abi_check_own"));
}
