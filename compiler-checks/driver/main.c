/* main.c: aicpu-cc, which compiles and links AI CPU programs with the system's C++ compiler. */
#include <stdio.h>
#include <stdlib.h>

#include "config.h"
#include "driver/base/messages.h"
#include "driver/build.h"
#include "frontend/error.h"
#include "frontend/string_list.h"

static const char usage[] =
    "Usage: aicpu-cc [FLAG]... FILE...\n"
    "Compiles and links AI CPU programs, to run on this machine.\n"
    "\n"
    "  FILE.aicpu           device code: the kernels\n"
    "  FILE.asc, FILE.cce   host code, which launches them with <<<>>>\n"
    "  any other FILE       C, C++, assembly, objects and libraries, as they are\n"
    "\n"
    "  -o FILE              name the output\n"
    "  -c, -S, -E           stop at objects, at assembly, or after preprocessing\n"
    "  -shared, -lib        make a shared library, or a static one\n"
    "  -x aicpu|asc|cce     set the language of the files that follow\n"
    "  --cce-aicpu-launch-with-interface\n"
    "                       let kernels take any parameters, by value\n"
    "  --npu-arch=ARCH      the architecture (default dav-2201)\n"
    "  --device-code        compile C and C++ files for the AI CPU too\n"
    "  --check              find races and bad device pointers when the program runs\n"
    "  --no-lint            do not apply the rules of aicpu-lint\n"
    "  --launcher=PROGRAM   put a program such as ccache before each compile\n"
    "  -###                 show the compiler's commands, and run none\n"
    "  @FILE                read more flags from FILE\n"
    "  --help, --version\n"
    "\n"
    "Other flags go to the C++ compiler.\n"
    "\n"
    "Environment:\n"
    "  AICPU_CXX            the C++ compiler: g++ or clang++ (default c++,\n"
    "                       and clang for --check and for kernels that g++ refuses)\n"
    "  AICPU_CC_FLAGS       flags to append to every call\n";

static bool act(const struct aicpu_options *options, GError **error)
{
    for (guint i = 0; i < options->warnings->len; i++)
        report("warning", "%s", (const char *)options->warnings->pdata[i]);
    if (options->goal == AICPU_GOAL_HELP)
        return fputs(usage, stdout) >= 0;
    if (options->goal == AICPU_GOAL_VERSION)
        return puts("aicpu-cc " PACKAGE_VERSION) >= 0;
    if (options->asks_for_simt)
        return aicpu_refuse(error, "--enable-simt: aicpu lacks the SIMT programming model");
    return build_run(options, error);
}

int main(int argc, char **argv)
{
    g_set_prgname("aicpu-cc");
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) words = aicpu_strings_new();
    for (int i = 1; i < argc; i++)
        aicpu_strings_add(words, argv[i]);

    const char *appended = g_getenv("AICPU_CC_FLAGS");
    struct aicpu_options *options = NULL;
    if (!appended || aicpu_strings_split(words, appended, "AICPU_CC_FLAGS", &error))
        options = aicpu_options_parse(words, &error);
    const bool has_succeeded = options && act(options, &error);

    if (error)
        report("error", "%s", error->message);
    if (options)
        aicpu_options_free(options);
    return has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
