/* ccache.h: keeps ccache's results correct, both when it runs the driver (ccache aicpu-cc) and when
 * the driver runs it (AICPU_CXX="ccache g++"). */
#ifndef AICPU_DRIVER_MIRROR_CCACHE_H
#define AICPU_DRIVER_MIRROR_CCACHE_H

#include "driver/base/job.h"

/* Stops a ccache that the driver runs from making paths relative. The driver would then not
 * recognise its temporary paths, and they would stay in objects and dependency files. */
void ccache_keep_paths(struct workspace *workspace);

/* A ccache that runs the driver computes its key from the preprocessed text. In that case, this
 * appends a hash of everything else that the object depends on. */
void ccache_complete_key(GString *preprocessed, const struct build *build, const struct job *job);

#endif
