/* passes.h: the passes of a file with AI Core code, and the macros that each of them sees.
 *
 * The vendor compiles such a file three times: for the host, for cube cores and for vector cores. A
 * file can tell the passes apart only through a few names, such as __NPU_ARCH__ and g_coreType.
 * Passes that it cannot tell apart share one compile here, so most small files need only one.
 */
#ifndef AICPU_FRONTEND_PASSES_H
#define AICPU_FRONTEND_PASSES_H

#include "frontend/options.h"

/* The numbers are those of g_coreType. */
enum aicpu_pass {
    AICPU_PASS_HOST,
    AICPU_PASS_CUBE,
    AICPU_PASS_VECTOR,
    AICPU_PASSES
};

/* In what ways the passes may see one file differently. */
struct aicpu_views {
    bool has_aicore_code; /* if not, there is only the host's pass */
    bool asks_for_device; /* it names a macro that the host's pass lacks */
    bool asks_for_kind;   /* it names something in which the two device passes differ */
    bool has_kind_macros; /* the preprocessor can see that difference */
    /* It names a high-level call, or has failed to compile without those. Nothing looks for the
     * names unless the passes differ. */
    bool may_use_high_level;
};

/* Notes the names in a source, or in a definition on the command line. */
void aicpu_views_scan(struct aicpu_views *views, const char *text, size_t size);

/* Whether the source has a word that is the name of a high-level call, or of one of its types. */
bool aicpu_names_high_level_call(const char *text, size_t size);

/* Whether the line is under an #if, or its #else, whose condition names a macro of the device
 * passes. An #error under a test of __NPU_ARCH__ does not count: it refuses other architectures,
 * and was not written for the host. */
bool aicpu_line_depends_on_pass(const char *text, unsigned line);

/* The pass whose compile serves for this one. */
enum aicpu_pass aicpu_pass_for(const struct aicpu_views *views, enum aicpu_pass pass);

/* Whether the file needs more than one compile. */
static inline bool aicpu_views_differ(const struct aicpu_views *views)
{
    return views->has_aicore_code && (views->asks_for_device || views->asks_for_kind);
}

/* The high-level calls are a third of kernel_operator.h, which is too much to parse in vain for
 * each pass. So a file that needs several compiles, and names none of them, is first tried without.
 */
static inline bool aicpu_views_skip_high_level(const struct aicpu_views *views)
{
    return aicpu_views_differ(views) && !views->may_use_high_level;
}

/* Adds the macros of a pass that aicpu_pass_for() has returned. */
void aicpu_add_pass_flags(GPtrArray *words, const struct aicpu_options *options,
                          const struct aicpu_views *views, enum aicpu_pass pass);

#endif
