/* object.h: reads the symbols and the facts of objects, archives and shared libraries. */
#ifndef AICPU_DRIVER_ELF_OBJECT_H
#define AICPU_DRIVER_ELF_OBJECT_H

#include <glib.h>
#include <stdbool.h>

/* Holds the facts of findings/facts.h. The linker drops it. */
#define FACTS_SECTION ".aicpu.facts"

/* The sets hold interned names. */
struct object {
    const char *path;
    bool is_member; /* of an archive */
    bool is_shared;
    GHashTable *exported;
    GHashTable *kernels; /* those of the exported that aicpu_language.h has marked */
    GHashTable *local;
    GHashTable *undefined;
    GHashTable *sections; /* the names of those that are loaded */
    GArray *facts;
};

GPtrArray *objects_new(void);

/* Adds a struct object for each one in the file. What is no ELF, such as bitcode, adds none. */
void objects_read(GPtrArray *objects, const char *path);

/* Whether a device file's object was compiled with --check. */
bool object_is_checked(const struct object *object);

#endif
