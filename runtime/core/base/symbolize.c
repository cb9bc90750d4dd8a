#include "core/base/symbolize.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Dwfl *modules;

/* Only what a module holds itself counts: libdw's own search may go out to the network. */
static int find_no_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                              const char *file, const char *link, GElf_Word checksum, char **found)
{
    (void)module, (void)data, (void)name, (void)base, (void)file, (void)link, (void)checksum;
    *found = NULL;
    return -1;
}

/* A library that was loaded from memory has no path, but this process keeps its file open. */
static int open_memory_file(const char *name)
{
    glob_t links;
    if (glob("/proc/self/fd/*", GLOB_NOSORT, NULL, &links) != 0)
        return -1;
    int file = -1;
    for (size_t i = 0; i < links.gl_pathc && file < 0; i++) {
        char target[PATH_MAX] = "";
        if (readlink(links.gl_pathv[i], target, sizeof target - 1) > 0 && strcmp(target, name) == 0)
            file = open(links.gl_pathv[i], O_RDONLY | O_CLOEXEC);
    }
    globfree(&links);
    return file;
}

static int find_elf(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                    char **path, Elf **elf)
{
    const int file = strncmp(name, "/memfd:", strlen("/memfd:")) == 0
                         ? open_memory_file(name)
                         : dwfl_linux_proc_find_elf(module, data, name, base, path, elf);
    /* libdw would map the file. That mapping may land next to the module itself, and the next list
     * of modules would then take the two for one. */
    if (file >= 0 && !*elf)
        *elf = elf_begin(file, ELF_C_READ, NULL);
    return file;
}

/* Libraries come and go, so each search starts with this. Modules that have stayed keep their data.
 */
static void list_modules(void)
{
    static const Dwfl_Callbacks callbacks = { .find_elf = find_elf,
                                              .find_debuginfo = find_no_debug_file };
    if (!modules)
        modules = dwfl_begin(&callbacks);
    if (modules) {
        dwfl_report_begin(modules);
        dwfl_linux_proc_report(modules, getpid());
        dwfl_report_end(modules, NULL, NULL);
    }
}

/* Writes the place if it is the user's, with the path as the compiler was given it. */
static bool accept(char *place, Dwarf_Die *unit, const char *file, Dwarf_Word line)
{
    if (!file || !line || strncmp(file, "/usr/include/", strlen("/usr/include/")) == 0 ||
        strstr(file, "/lib/gcc/") || strstr(file, "/include/c++/") ||
        strstr(file, "/include/aicpu/") || strstr(file, "/aicpu_common/context/"))
        return false;
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    if (folder && strncmp(file, folder, strlen(folder)) == 0 && file[strlen(folder)] == '/')
        file += strlen(folder) + 1;
    (void)snprintf(place, AICPU_PLACE_SIZE, "%s:%ju", file, (uintmax_t)line);
    return true;
}

static bool accept_call(char *place, Dwarf_Die *unit, Dwarf_Die *inlined)
{
    Dwarf_Attribute attribute;
    Dwarf_Word file;
    Dwarf_Word line;
    Dwarf_Files *files;
    return dwarf_formudata(dwarf_attr(inlined, DW_AT_call_file, &attribute), &file) == 0 &&
           dwarf_formudata(dwarf_attr(inlined, DW_AT_call_line, &attribute), &line) == 0 &&
           dwarf_getsrcfiles(unit, &files, NULL) == 0 &&
           accept(place, unit, dwarf_filesrc(files, file, NULL, NULL), line);
}

/* Tries the inlined calls around the address, from the innermost out. */
static bool find_inlined_call(char *place, Dwarf_Die *unit, Dwarf_Die *scope, Dwarf_Addr address)
{
    Dwarf_Die child;
    for (int end = dwarf_child(scope, &child); !end; end = dwarf_siblingof(&child, &child)) {
        const bool holds = dwarf_haspc(&child, address) == 1;
        if ((holds || dwarf_tag(&child) == DW_TAG_namespace) &&
            find_inlined_call(place, unit, &child, address))
            return true;
        if (holds && accept_call(place, unit, &child))
            return true;
    }
    return false;
}

/* clang gives line 0 to code that it has moved, as out of a loop. The code before it is then the
 * best guide. */
static Dwarf_Line *find_entry(Dwarf_Die *unit, Dwarf_Addr address)
{
    Dwarf_Line *entry = dwarf_getsrc_die(unit, address);
    int line;
    while (dwarf_lineno(entry, &line) == 0 && line == 0 && dwarf_lineaddr(entry, &address) == 0)
        entry = dwarf_getsrc_die(unit, address - 1);
    return entry;
}

/* Walks the units, because clang writes no table of their addresses. Makes the address relative. */
static Dwarf_Die *find_unit(Dwarf_Addr *address)
{
    Dwfl_Module *module = dwfl_addrmodule(modules, *address);
    const char *name = dwfl_module_info(module, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
    if (!name || aicpu_is_own_library(name))
        return NULL;
    Dwarf_Addr bias;
    for (Dwarf_Die *unit = NULL; (unit = dwfl_module_nextcu(module, unit, &bias));) {
        if (dwarf_haspc(unit, *address - bias) == 1) {
            *address -= bias;
            return unit;
        }
    }
    return NULL;
}

static bool find_line(char *place, Dwarf_Addr address)
{
    Dwarf_Die *unit = find_unit(&address);
    if (!unit)
        return false;
    Dwarf_Line *entry = find_entry(unit, address);
    int line = 0;
    dwarf_lineno(entry, &line);
    return accept(place, unit, dwarf_linesrc(entry, NULL, NULL), (Dwarf_Word)line) ||
           find_inlined_call(place, unit, unit, address);
}

/* A relative name is relative to the compiler's folder, or else to ours. */
static FILE *open_source(Dwarf_Die *unit, const char *name)
{
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s", *name == '/' ? "" : folder ? folder : ".", name);
    return fopen(path, "re");
}

static bool is_at_equals_sign(Dwarf_Die *unit, Dwarf_Line *entry)
{
    int line = 0;
    int column = 0;
    const char *name = dwarf_linesrc(entry, NULL, NULL);
    if (!name || dwarf_lineno(entry, &line) || dwarf_linecol(entry, &column) || !line || !column)
        return false;
    FILE *file = open_source(unit, name);
    if (!file)
        return false;
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length = 0;
    while (line-- && length >= 0)
        length = getline(&text, &capacity, file);
    const bool is_found = column <= length && text[column - 1] == '=' && text[column] != '=';
    free(text);
    fclose(file);
    return is_found;
}

bool aicpu_source_is_assignment(uintptr_t address)
{
    pthread_mutex_lock(&lock);
    list_modules();
    Dwarf_Addr offset = address;
    Dwarf_Die *unit = find_unit(&offset);
    Dwarf_Attribute attribute;
    const char *compiler = dwarf_formstring(dwarf_attr(unit, DW_AT_producer, &attribute));
    const bool is_found =
        compiler && strstr(compiler, "clang") && is_at_equals_sign(unit, find_entry(unit, offset));
    pthread_mutex_unlock(&lock);
    return is_found;
}

bool aicpu_symbolize(char place[AICPU_PLACE_SIZE], const uintptr_t *addresses, size_t count)
{
    pthread_mutex_lock(&lock);
    list_modules();
    bool is_found = false;
    for (size_t i = 0; i < count && !is_found; i++)
        is_found = find_line(place, addresses[i]);
    if (!is_found) {
        const uintptr_t address = count ? addresses[0] : 0;
        Dwarf_Addr base = 0;
        const char *name = dwfl_module_info(dwfl_addrmodule(modules, address), NULL, &base, NULL,
                                            NULL, NULL, NULL, NULL);
        (void)snprintf(place, AICPU_PLACE_SIZE, "%s+0x%jx (no line: build it with -g)",
                       name ? basename(name) : "?", (uintmax_t)(address - base));
    }
    pthread_mutex_unlock(&lock);
    return is_found;
}
