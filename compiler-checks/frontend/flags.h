/* flags.h: the table of the flags that the driver must understand. Any other flag is passed on to
 * the compiler unchanged. */
#ifndef AICPU_FRONTEND_FLAGS_H
#define AICPU_FRONTEND_FLAGS_H

#include "frontend/options.h"

enum aicpu_flag_form {
    AICPU_FORM_ALONE,    /* -c */
    AICPU_FORM_JOINED,   /* -Wall */
    AICPU_FORM_SEPARATE, /* -Xlinker x */
    AICPU_FORM_EITHER,   /* -Idir, -I dir */
    AICPU_FORM_EQUALS,   /* --std=c++17, --std c++17 */
};

/* Which commands get the flag. */
enum aicpu_flag_route {
    AICPU_ROUTE_NOWHERE,
    AICPU_ROUTE_COMPILE,
    AICPU_ROUTE_LINK,
    AICPU_ROUTE_BOTH,
};

/* What the flag does to struct aicpu_options. */
enum aicpu_flag_effect {
    AICPU_EFFECT_NONE,
    AICPU_EFFECT_SWITCH, /* `detail` is the offset of a bool in the options */
    AICPU_EFFECT_STRING, /* ... of a string */
    AICPU_EFFECT_LIST,   /* ... of a list of strings */
    AICPU_EFFECT_GOAL,   /* `detail` is the goal */
    AICPU_EFFECT_FOLDER, /* `detail` is the folder's kind */
    AICPU_EFFECT_LANGUAGE,
    AICPU_EFFECT_STANDARD,
    AICPU_EFFECT_SANITIZE,
    AICPU_EFFECT_DEPENDENCIES,
    AICPU_EFFECT_ARCH,
    AICPU_EFFECT_RUN_MODE,
    AICPU_EFFECT_AUTO_SYNC,
    AICPU_EFFECT_WARNING, /* `note` says why the flag is ignored, or is null for an unknown one */
};

struct aicpu_flag {
    const char *name;
    enum aicpu_flag_form form;
    enum aicpu_flag_route route;
    enum aicpu_flag_effect effect;
    size_t detail;
    const char *note;
};

/* Returns the table's row for an argument that starts with a dash. An unknown flag gets a default
 * row. */
const struct aicpu_flag *aicpu_flag_find(const char *word);

/* Whether the flag's value is a word of its own. */
bool aicpu_flag_takes_next_word(const char *word);

/* `language` is the value of the -x in force, or null to go by the file's suffix. */
struct aicpu_input aicpu_input_classify(const char *path, const char *language);

#endif
