#include "driver/mirror/ccache.h"

#include <string.h>

void ccache_keep_paths(struct workspace *workspace)
{
    workspace->environment = g_environ_setenv(workspace->environment, "CCACHE_BASEDIR", "", true);
}

static void add_text(GChecksum *sum, const char *text)
{
    g_checksum_update(sum, (const guchar *)(text ? text : ""), text ? (gssize)strlen(text) + 1 : 1);
}

void ccache_complete_key(GString *preprocessed, const struct build *build, const struct job *job)
{
    /* ccache sets this for a compiler whose result it may store. */
    if (!g_getenv("UNCACHED_ERR_FD"))
        return;

    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_text(sum, g_getenv("AICPU_CC_FLAGS"));
    add_text(sum, g_getenv("AICPU_CXX"));
    add_text(sum, build->back_ends.version);
    add_text(sum, build->back_ends.clang_obstacle);
    /* An @FILE in AICPU_CC_FLAGS is one that ccache never reads. */
    for (guint i = 0; i < build->options->common_flags->len; i++)
        add_text(sum, build->options->common_flags->pdata[i]);
    /* The rules read comments, and the facts quote whole lines. */
    for (guint i = 0; job->unit && i < job->unit->sources->len; i++)
        add_text(sum, ((const struct aicpu_source *)job->unit->sources->pdata[i])->text);

    /* A header that does not exist turns off ccache's direct mode, in which it would answer
     * without calling the driver, and so without a look at any of this. */
    g_string_append_printf(preprocessed, "# 1 \"aicpu-settings-%s\"\n", g_checksum_get_string(sum));
}
