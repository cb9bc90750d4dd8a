#include "frontend/flags.h"

#include <string.h>

#define ROW(text, shape, way, ...)                                                                 \
    {                                                                                              \
        .name = (text), .form = AICPU_FORM_##shape, .route = AICPU_ROUTE_##way, __VA_ARGS__        \
    }
#define DOES(what) .effect = AICPU_EFFECT_##what
#define ONLY DOES(NONE)
#define SETS(field) DOES(SWITCH), .detail = offsetof(struct aicpu_options, field)
#define STORES(field) DOES(STRING), .detail = offsetof(struct aicpu_options, field)
#define LISTS(field) DOES(LIST), .detail = offsetof(struct aicpu_options, field)
#define GOAL(goal) DOES(GOAL), .detail = AICPU_GOAL_##goal
#define WARNS(reason) DOES(WARNING), .note = (reason)
#define FOLDER(kind) DOES(FOLDER), .detail = AICPU_FOLDER_##kind

/* The first match wins. */
static const struct aicpu_flag flags[] = {
    ROW("-c", ALONE, NOWHERE, GOAL(OBJECT)),
    ROW("-S", ALONE, NOWHERE, GOAL(ASSEMBLY)),
    ROW("-E", ALONE, NOWHERE, GOAL(PREPROCESS)),
    ROW("-fsyntax-only", ALONE, NOWHERE, GOAL(SYNTAX)),
    ROW("-lib", ALONE, NOWHERE, GOAL(ARCHIVE)),
    ROW("-h", ALONE, NOWHERE, GOAL(HELP)),
    ROW("-help", ALONE, NOWHERE, GOAL(HELP)),
    ROW("--help", ALONE, NOWHERE, GOAL(HELP)),
    ROW("--version", ALONE, NOWHERE, GOAL(VERSION)),
    ROW("--check", ALONE, NOWHERE, SETS(checks)),
    ROW("--no-lint", ALONE, NOWHERE, SETS(skips_rules)),
    ROW("--device-code", ALONE, NOWHERE, SETS(compiles_device_code)),
    ROW("--driver-mode=g++", ALONE, NOWHERE, SETS(reads_c_as_cxx)),
    ROW("--launcher", EQUALS, NOWHERE, STORES(launcher)),
    ROW("--record-command", EQUALS, NOWHERE, STORES(database_folder)),
    ROW("-o", EITHER, NOWHERE, STORES(output)),
    ROW("--output", EQUALS, NOWHERE, STORES(output)),
    ROW("-x", EITHER, NOWHERE, DOES(LANGUAGE)),
    ROW("-std=", JOINED, NOWHERE, DOES(STANDARD)),
    ROW("--std", EQUALS, NOWHERE, DOES(STANDARD)),

    /* The flags of the vendor's compiler. */
    ROW("--npu-arch", EQUALS, NOWHERE, DOES(ARCH)),
    ROW("--npu-soc", EQUALS, NOWHERE, STORES(npu_soc)),
    ROW("--run-mode", EQUALS, NOWHERE, DOES(RUN_MODE)),
    /* Here a function or a variable can always be used from another file, so -dc is the same as -c.
     */
    ROW("-dc", ALONE, NOWHERE, GOAL(OBJECT)),
    ROW("--cce-build-static-lib", ALONE, NOWHERE, GOAL(ARCHIVE)),
    ROW("--asc-aicore-lang", ALONE, NOWHERE, SETS(reads_cxx_as_asc)),
    ROW("--sanitizer", ALONE, NOWHERE, SETS(checks)),
    ROW("-lineinfo", ALONE, NOWHERE, ONLY),
    ROW("--enable-simt", ALONE, NOWHERE, SETS(asks_for_simt)),
    ROW("--cce-aicpu-launch-with-interface", ALONE, NOWHERE, SETS(launches_by_value)),
    ROW("--cce-no-dcache-flush", ALONE, NOWHERE, SETS(skips_cache_flush)),
    ROW("--cce-aicpu-L", JOINED, NOWHERE, ONLY),
    ROW("--cce-aicpu-laicpu_api", ALONE, NOWHERE, ONLY),
    ROW("--cce-aicpu-l", JOINED, NOWHERE,
        WARNS("aicpu cannot load a device's library; link a build for this machine with -l")),
    ROW("--cce-aicpu-toolkit-path", EQUALS, NOWHERE, ONLY),
    ROW("--cce-aicpu-sysroot", EQUALS, NOWHERE, ONLY),
    ROW("--cce-aicpu-no-firmware", ALONE, NOWHERE, ONLY),
    ROW("--cce-auto-infer-kernel-type", JOINED, NOWHERE, ONLY),
    ROW("--cce-auto-sync-log=", JOINED, NOWHERE,
        WARNS("aicpu inserts no synchronisation, and so writes no log of it")),
    ROW("--cce-auto-sync", JOINED, NOWHERE, DOES(AUTO_SYNC)),
    ROW("--cce-disable-asc-reserved-ubuf", ALONE, NOWHERE, ONLY),
    ROW("--cce-disable-vf-stack-reserved-ubuf", ALONE, NOWHERE, ONLY),
    ROW("--cce-res-usage", ALONE, NOWHERE, ONLY),
    ROW("--cce-simd-vf-fusion", JOINED, NOWHERE, ONLY),
    ROW("--gcc-toolchain", EQUALS, NOWHERE, ONLY),
    ROW("--cce-", JOINED, NOWHERE, WARNS(NULL)),

    /* Flags of clang that only affect messages, and that g++ would refuse. */
    ROW("-fcolor-diagnostics", ALONE, NOWHERE, ONLY),
    ROW("-fno-color-diagnostics", ALONE, NOWHERE, ONLY),
    ROW("-ferror-limit=", JOINED, NOWHERE, ONLY),
    ROW("-Qunused-arguments", ALONE, NOWHERE, ONLY),

    /* Preprocessing. */
    ROW("-iquote", EITHER, NOWHERE, FOLDER(QUOTE)),
    ROW("-I", EITHER, NOWHERE, FOLDER(PLAIN)),
    ROW("-isystem", EITHER, NOWHERE, FOLDER(SYSTEM)),
    ROW("-idirafter", EITHER, NOWHERE, FOLDER(AFTER)),
    ROW("-include-pch", SEPARATE, COMPILE, ONLY),
    ROW("-include", EITHER, NOWHERE, LISTS(forced_includes)),
    ROW("--include", EQUALS, NOWHERE, LISTS(forced_includes)),
    ROW("-imacros", EITHER, COMPILE, ONLY),
    ROW("-isysroot", EITHER, COMPILE, ONLY),
    ROW("-nostdinc", JOINED, COMPILE, ONLY),
    ROW("-D", EITHER, COMPILE, LISTS(definitions)),
    ROW("-U", EITHER, COMPILE, ONLY),

    /* Dependency files. */
    ROW("-M", ALONE, COMPILE, GOAL(PREPROCESS)),
    ROW("-MM", ALONE, COMPILE, GOAL(PREPROCESS)),
    ROW("-MD", ALONE, COMPILE, SETS(writes_dependencies)),
    ROW("-MMD", ALONE, COMPILE, SETS(writes_dependencies)),
    ROW("-MF", EITHER, NOWHERE, STORES(dependency_file)),
    ROW("-MT", EITHER, COMPILE, SETS(names_dependency_target)),
    ROW("-MQ", EITHER, COMPILE, SETS(names_dependency_target)),
    ROW("-MJ", EITHER, COMPILE, ONLY),
    ROW("-M", JOINED, COMPILE, ONLY),
    ROW("-Wp,-MD,", JOINED, NOWHERE, DOES(DEPENDENCIES)),
    ROW("-Wp,-MMD,", JOINED, NOWHERE, DOES(DEPENDENCIES)),

    /* Linking. */
    ROW("-l", EITHER, LINK, ONLY),
    ROW("-L", EITHER, LINK, LISTS(library_folders)),
    ROW("-Wl,", JOINED, LINK, ONLY),
    ROW("-Xlinker", SEPARATE, LINK, ONLY),
    ROW("-T", EITHER, LINK, ONLY),
    ROW("-z", EITHER, LINK, ONLY),
    ROW("-u", SEPARATE, LINK, ONLY),
    ROW("-e", SEPARATE, LINK, ONLY),
    ROW("-r", ALONE, LINK, SETS(links_partially)),
    ROW("-s", ALONE, LINK, ONLY),
    ROW("-static", ALONE, LINK, SETS(links_statically)),
    ROW("-static-pie", ALONE, LINK, SETS(links_statically)),
    ROW("-static-", JOINED, LINK, ONLY),
    ROW("-shared", ALONE, LINK, SETS(makes_library)),
    ROW("--shared", ALONE, LINK, SETS(makes_library)),
    ROW("-shared-", JOINED, LINK, ONLY),
    ROW("-rdynamic", ALONE, LINK, ONLY),
    ROW("-pie", ALONE, LINK, ONLY),
    ROW("-no-pie", ALONE, LINK, ONLY),
    ROW("-fuse-ld=", JOINED, LINK, ONLY),
    ROW("-nostdlib", JOINED, LINK, ONLY),
    ROW("-nostartfiles", ALONE, LINK, ONLY),
    ROW("-nodefaultlibs", ALONE, LINK, ONLY),

    /* Compiling. */
    ROW("-w", ALONE, COMPILE, SETS(hides_warnings)),
    ROW("-W", JOINED, COMPILE, ONLY),
    ROW("-Xclang", SEPARATE, COMPILE, ONLY),
    ROW("-Xassembler", SEPARATE, COMPILE, ONLY),
    ROW("-Xpreprocessor", SEPARATE, COMPILE, ONLY),
    ROW("-mllvm", SEPARATE, COMPILE, ONLY),
    ROW("-fsanitize=", JOINED, BOTH, DOES(SANITIZE)),
    ROW("--coverage", ALONE, BOTH, SETS(writes_side_files)),
    ROW("-coverage", ALONE, BOTH, SETS(writes_side_files)),
    ROW("-ftest-coverage", ALONE, BOTH, SETS(writes_side_files)),
    ROW("-fprofile-arcs", ALONE, BOTH, SETS(writes_side_files)),
    ROW("-fstack-usage", ALONE, BOTH, SETS(writes_side_files)),
    ROW("-gsplit-dwarf", JOINED, BOTH, SETS(writes_side_files)),
    ROW("-g", JOINED, BOTH, SETS(sets_debug_level)),
    ROW("-B", EITHER, BOTH, ONLY),
    ROW("-target", SEPARATE, BOTH, ONLY),
    ROW("--sysroot", EQUALS, BOTH, ONLY),
    ROW("--param", EQUALS, BOTH, ONLY),

    ROW("-###", ALONE, BOTH, SETS(is_dry_run)),
    ROW("-v", ALONE, BOTH, SETS(queries_back_end)),
    ROW("-dumpmachine", ALONE, BOTH, SETS(queries_back_end)),
    ROW("-dumpversion", ALONE, BOTH, SETS(queries_back_end)),
    ROW("-dumpfullversion", ALONE, BOTH, SETS(queries_back_end)),
    ROW("-print-", JOINED, BOTH, SETS(queries_back_end)),
};

static bool matches(const struct aicpu_flag *flag, const char *word)
{
    if (!g_str_has_prefix(word, flag->name))
        return false;
    const char next = word[strlen(flag->name)];
    return !next || flag->form == AICPU_FORM_JOINED || flag->form == AICPU_FORM_EITHER ||
           (flag->form == AICPU_FORM_EQUALS && next == '=');
}

/* These choose or tune an ARM processor, and mean nothing on another. Flags that would change the
 * layout of data, such as -mbig-endian, are not among them, so the compiler refuses those. */
static bool is_only_for_arm(const char *word)
{
    static const char pattern[] =
        "^(-(Wa,-)?m(arch=armv|cpu=)|--target=aarch64"
        "|-mtune=(cortex|neoverse|tsv|hip|thunderx|octeontx|ampere|a64fx|emag|xgene|falkor|qdf"
        "|saphira|kryo|exynos|carmel|grace|apple|ares|zeus|generic-arm)"
        "|-m(abi=lp64|little-endian|fp16-format=ieee|cmodel=tiny|tls-dialect=(desc|trad))$"
        "|-m(branch-protection|sign-return-address|sve-vector-bits|override|tls-size)="
        "|-m(no-)?(outline-atomics|strict-align|unaligned-access|fix-cortex-|low-precision-"
        "|pc-relative-literal-loads|track-speculation))";
    return (g_str_has_prefix(word, "-m") || strstr(word, "-Wa,") || strstr(word, "--target")) &&
           g_regex_match_simple(pattern, word, G_REGEX_RAW, 0);
}

const struct aicpu_flag *aicpu_flag_find(const char *word)
{
    static const struct aicpu_flag dropped = ROW("-", JOINED, NOWHERE, ONLY);
    static const struct aicpu_flag ordinary = ROW("-", JOINED, BOTH, ONLY);
    if (!AICPU_HOST_IS_ARM && is_only_for_arm(word))
        return &dropped;
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        if (matches(&flags[i], word))
            return &flags[i];
    return &ordinary;
}

bool aicpu_flag_takes_next_word(const char *word)
{
    const struct aicpu_flag *flag = aicpu_flag_find(word);
    return !word[strlen(flag->name)] && flag->form != AICPU_FORM_ALONE &&
           flag->form != AICPU_FORM_JOINED;
}

static const struct {
    const char *name;
    const char *suffixes[8];
    enum aicpu_language language;
} languages[] = {
    { "aicpu", { ".aicpu" }, AICPU_LANGUAGE_DEVICE },
    { "asc", { ".asc" }, AICPU_LANGUAGE_HOST },
    { "cce", { ".cce" }, AICPU_LANGUAGE_HOST },
    { "c++", { ".cpp", ".cc", ".cxx", ".c++", ".cp", ".C", ".CPP" }, AICPU_LANGUAGE_CXX },
    { "c++-header", { ".h", ".hpp", ".hh", ".hxx" }, AICPU_LANGUAGE_CXX },
    { "c++-cpp-output", { ".ii" }, AICPU_LANGUAGE_CXX },
    { "c", { ".c" }, AICPU_LANGUAGE_OTHER },
    { "assembler", { ".s" }, AICPU_LANGUAGE_OTHER },
    { "assembler-with-cpp", { ".S" }, AICPU_LANGUAGE_OTHER },
};

struct aicpu_input aicpu_input_classify(const char *path, const char *language)
{
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++) {
        if (language ? g_str_equal(language, languages[i].name)
                     : suffix && g_strv_contains(languages[i].suffixes, suffix)) {
            const bool is_dialect = aicpu_language_is_dialect(languages[i].language);
            return (struct aicpu_input){ path, languages[i].language,
                                         is_dialect ? "c++" : languages[i].name };
        }
    }
    return (struct aicpu_input){ path, language ? AICPU_LANGUAGE_OTHER : AICPU_LANGUAGE_LINK_FILE,
                                 language };
}
