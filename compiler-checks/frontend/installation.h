/* installation.h: where the headers and the runtime are, and the flags that bring them in. */
#ifndef AICPU_FRONTEND_INSTALLATION_H
#define AICPU_FRONTEND_INSTALLATION_H

#include "frontend/options.h"

struct aicpu_installation {
    char *programs;
    char *headers;
    char *libraries;
};

/* Finds the folders relative to the running program, so that an installation may be moved. */
bool aicpu_installation_find(struct aicpu_installation *installation, GError **error);
void aicpu_installation_clear(struct aicpu_installation *installation);

/* Adds the command of the system's C++ compiler. AICPU_CXX is a program, whose path may hold
 * spaces, or a command such as "ccache g++". */
bool aicpu_add_system_compiler(GPtrArray *words, GError **error);

/* Adds what a compiler or libclang needs to read this input: its language, our include folders, and
 * the header that defines the qualifiers. The user's own flags go after these. */
void aicpu_add_language_flags(GPtrArray *words, const struct aicpu_installation *installation,
                              const struct aicpu_options *options, const struct aicpu_input *input);

/* The part of those flags that only code for the AI CPU gets. */
void aicpu_add_device_flags(GPtrArray *words, const struct aicpu_installation *installation,
                            const struct aicpu_input *input);

/* Adds the user's search path and -include flags, for a front end that reads the original files. */
void aicpu_add_search_flags(GPtrArray *words, const struct aicpu_options *options);

/* Adds the folders of operator classes and their wrappers. They hold headers with everyday names,
 * such as log.h, so these flags go after all of the user's. */
void aicpu_add_fallback_folders(GPtrArray *words, const struct aicpu_installation *installation);

#endif
