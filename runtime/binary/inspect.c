#include "binary/inspect.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

#include "core/state/error.h"

#if defined(__x86_64__)
#define OWN_MACHINE EM_X86_64
#else
#define OWN_MACHINE EM_AARCH64
#endif

#define BUILD_IT                                                                                   \
    "source aicpu's set_env.sh and build it again, so that aicpu's own "                           \
    "aarch64-target-linux-gnu-g++ compiles it for this machine"

static const char *name_of_machine(unsigned machine)
{
    return machine == EM_X86_64 ? "x86-64" : machine == EM_AARCH64 ? "AArch64" : "another CPU";
}

static bool is_whole(Elf *elf, const GElf_Ehdr *header, size_t size)
{
    for (int i = 0; i < header->e_phnum; i++) {
        GElf_Phdr segment;
        if (!gelf_getphdr(elf, i, &segment) || segment.p_offset > size ||
            segment.p_filesz > size - segment.p_offset)
            return false;
    }
    return true;
}

/* The advice differs from that for a library of AI CPU kernels. */
static aclError check_core_binary(Elf *elf, const char *name)
{
    GElf_Ehdr header;
    if (!gelf_getehdr(elf, &header))
        return aicpu_fail(ACL_ERROR_INVALID_FILE,
                          "%s is not an ELF file, and so no AI Core binary; for the JSON file of "
                          "AI CPU kernels, pass ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE",
                          name);
    if (header.e_machine != OWN_MACHINE)
        return aicpu_fail(ACL_ERROR_INVALID_FILE,
                          "%s holds code for an NPU or another processor (ELF machine %#x), which "
                          "aicpu cannot run; " AICPU_BUILD_CORE_BINARY,
                          name, header.e_machine);
    if (header.e_type != ET_DYN)
        return aicpu_fail(ACL_ERROR_INVALID_FILE,
                          "%s is a host's object or program, and no AI Core "
                          "binary; " AICPU_BUILD_CORE_BINARY,
                          name);
    return ACL_SUCCESS;
}

static aclError check_headers(Elf *elf, const struct aicpu_library_file *file, size_t size)
{
    const char *name = file->name;
    if (file->is_core_binary)
        AICPU_TRY(check_core_binary(elf, name));
    GElf_Ehdr header;
    if (!gelf_getehdr(elf, &header))
        return aicpu_fail(ACL_ERROR_INVALID_FILE,
                          "%s is not an ELF file; give a shared library, built with -shared -fPIC",
                          name);
    if (header.e_machine != OWN_MACHINE)
        return aicpu_fail(ACL_ERROR_INVALID_FILE,
                          "%s is built for %s, but kernels run here on %s; " BUILD_IT, name,
                          name_of_machine(header.e_machine), name_of_machine(OWN_MACHINE));
    if (header.e_type != ET_DYN)
        return aicpu_fail(ACL_ERROR_INVALID_FILE,
                          "%s is not a shared library; link it with -shared -fPIC", name);
    if (!is_whole(elf, &header, size))
        return aicpu_fail(ACL_ERROR_INVALID_FILE,
                          "%s is cut short after %zu bytes; give the whole library", name, size);
    return ACL_SUCCESS;
}

/* libelf takes NULL for a file that is no ELF file, and fails each question about it. */
static aclError open_elf(const struct aicpu_library_file *file, int *descriptor, Elf **elf)
{
    *descriptor = open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (*descriptor < 0)
        return aicpu_fail(ACL_ERROR_RT_FILE_OPEN, "cannot read %s: %s", file->name,
                          strerror(errno));
    elf_version(EV_CURRENT);
    *elf = elf_begin(*descriptor, ELF_C_READ, NULL);
    return ACL_SUCCESS;
}

aclError aicpu_inspect_library(const struct aicpu_library_file *file)
{
    int descriptor;
    Elf *elf = NULL;
    AICPU_TRY(open_elf(file, &descriptor, &elf));
    const aclError error = check_headers(elf, file, (size_t)lseek(descriptor, 0, SEEK_END));
    elf_end(elf);
    close(descriptor);
    return error;
}

aclError aicpu_inspect_needs(const struct aicpu_library_file *file,
                             aclError (*visit)(const char *name, const void *data),
                             const void *data)
{
    int descriptor;
    Elf *elf = NULL;
    AICPU_TRY(open_elf(file, &descriptor, &elf));
    aclError error = ACL_SUCCESS;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_DYNAMIC)
            continue;
        GElf_Dyn entry;
        for (int i = 0; !error && gelf_getdyn(elf_getdata(section, NULL), i, &entry); i++) {
            const char *name =
                entry.d_tag == DT_NEEDED ? elf_strptr(elf, header.sh_link, entry.d_un.d_val) : NULL;
            error = name ? visit(name, data) : ACL_SUCCESS;
        }
    }
    elf_end(elf);
    close(descriptor);
    return error;
}
