/* intern.h: adds an object to a search tree that lasts as long as the process. */
#ifndef AICPU_CORE_BASE_INTERN_H
#define AICPU_CORE_BASE_INTERN_H

#include <search.h>

/* tsearch(). The C library tags its pointers to nodes, so leak checkers are shown a plain one. */
void *aicpu_intern(const void *key, void **root, int (*compare)(const void *, const void *));

#endif
