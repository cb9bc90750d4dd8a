#include "support/explain.h"

#include <limits.h>
#include <string.h>

#include "support/names.h"

#define NAMESPACES "AscendC|matmul|matmul_tiling|platform_ascendc|optiling|tiling|ge|gert|ops"

/* The patterns read an error after simplify(). The groups are NAME and, if the compiler has looked
 * for the name in a class or a namespace, SCOPE. */
#define NAME "'(?:struct |enum )?(?:::)?(?:(?<scope>[\\w:]+)::)?(?<name>\\w+)'"
#define MEMBER "'(?<name>\\w+)'"
#define SCOPE "'(?:using \\w+ = |const |class |struct |enum )*(?<scope>[\\w:]+)'"

static const char *const undeclared_patterns[] = {
    /* g++ and gcc */
    "^" MEMBER " (?:is not a member of|in (?:namespace )?) ?" SCOPE,
    "^" SCOPE "(?: {aka '[^']*'})? has no member named " MEMBER,
    "^" MEMBER " has not been declared in " SCOPE,
    "^" NAME " (?:was not declared|has not been declared|does not name a|undeclared"
    "|is not a namespace-name)",
    "^there are no arguments to " NAME,
    /* clang */
    "^no (?:member|type|template) named " MEMBER " in (?:namespace )?" SCOPE,
    "^no (?:member|type|template) named " MEMBER "(?:$|;| in the global namespace)",
    "^(?:use of undeclared identifier|unknown type name|implicit declaration of function) " NAME,
    /* the linkers */
    "^undefined (?:reference to [`']|symbol: )(?<name>acl\\w+)(?:'|$)",
};

/* The first group of the first match, or null. */
static char *capture(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return text && g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

static unsigned count_lines(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    unsigned count = 0;
    for (char **line = lines; *line; line++)
        count += g_regex_match(regex, *line, 0, NULL) ? 1 : 0;
    return count;
}

/* Makes the quotation marks plain, and removes template arguments. */
static char *simplify(const char *message)
{
    g_autoptr(GString) quoted = g_string_new(message);
    g_string_replace(quoted, "\u2018", "'", 0);
    g_string_replace(quoted, "\u2019", "'", 0);
    g_string_replace(quoted, "<brace-enclosed initializer list>", "list", 0);
    GString *text = g_string_new(NULL);
    unsigned depth = 0;
    for (const char *at = quoted->str; *at; at++) {
        if (*at == '\'')
            depth = 0;
        if (*at == '<')
            depth++;
        else if (*at == '>' && depth)
            depth--;
        else if (!depth)
            g_string_append_c(text, *at);
    }
    return g_string_free(text, false);
}

static char *describe(const char *what, const struct aicpu_vendor_name *name)
{
    if (!name || name->is_present)
        return NULL;
    if (name->reason)
        return g_strdup_printf("aicpu lacks %s (%s), and will not get it: %s", what, name->area,
                               name->reason);
    return g_strdup_printf("aicpu lacks %s (%s)", what, name->area);
}

static char *explain_header(const char *message)
{
    g_autofree char *path = capture("^(?|'(.+)' file not found|(.+): No such file or)", message);
    if (!path)
        return NULL;
    g_autofree char *name = g_strdup_printf("<%s>", path);
    g_autofree char *what = g_strdup_printf("the header %s", name);
    return describe(what, aicpu_vendor_name_find(name));
}

static char *explain_name(const char *scope, const char *name, bool is_ascend_c)
{
    /* Outside Ascend C, a word such as Sum or min is far more likely to be the user's own. */
    if (!*scope && !is_ascend_c && !matches("^acl|^rt[A-Z]|_", name))
        return NULL;
    if (!*scope || matches("^(?:(?:" NAMESPACES ")(?:::|$))+$", scope))
        return describe(name, aicpu_vendor_name_find(name));
    /* The vendor's global enumerations end in _t. */
    if (!matches("^(?:" NAMESPACES "|aicpu_\\w+)::|^\\w+_t$", scope))
        return NULL;
    const char *colon = strrchr(scope, ':');
    const char *owner = colon ? colon + 1 : scope;
    g_autofree char *what = g_strconcat(owner, "::", name, NULL);
    return describe(what, aicpu_vendor_member_find(owner, name));
}

static void *compile_patterns(G_GNUC_UNUSED void *unused)
{
    static GRegex *regexes[G_N_ELEMENTS(undeclared_patterns) + 1];
    for (size_t i = 0; i < G_N_ELEMENTS(undeclared_patterns); i++)
        regexes[i] = g_regex_new(undeclared_patterns[i], G_REGEX_RAW, 0, NULL);
    return regexes;
}

static char *explain_undeclared(const char *message, bool is_ascend_c)
{
    static GOnce once = G_ONCE_INIT;
    for (GRegex **regex = g_once(&once, compile_patterns, NULL); *regex; regex++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(*regex, message, 0, &match))
            continue;
        g_autofree char *name = g_match_info_fetch_named(match, "name");
        g_autofree char *scope = g_match_info_fetch_named(match, "scope");
        return explain_name(scope ? scope : "", name, is_ascend_c);
    }
    return NULL;
}

/* Some errors about the syntax do not name what is unknown. They come from a macro or a qualifier
 * at the start of a declaration, from a using-directive, and from a base class. */
static char *explain_syntax(const char *message, const char *source, bool is_ascend_c)
{
    g_autofree char *name = NULL;
    if (matches("^expected namespace name", message))
        name = capture("namespace\\s+(?:AscendC::)?(\\w+)", source);
    else if (matches("^expected (?:class.name|template-name)", message))
        name = capture("\\bpublic\\s+(?:\\w+::)*(\\w+)", source);
    else if (matches("^expected |requires a type specifier|with no type|not refer to a value",
                     message))
        name = capture("^\\s*([A-Z]+_[A-Z_]+|__\\w+__)\\b", source);
    return name
               ? describe(name, is_ascend_c || g_ascii_isupper(*name) ? aicpu_vendor_name_find(name)
                                                                      : NULL)
               : NULL;
}

/* `list` is what stands between the parentheses of a signature. */
static unsigned count_arguments(const char *list)
{
    unsigned count = *list ? 1 : 0;
    for (int depth = 0; *list; list++) {
        depth += (*list == '(') - (*list == ')');
        count += *list == ',' && !depth;
    }
    return count;
}

/* Whether every candidate was refused for the number of its arguments or template arguments. If one
 * was refused for a type, the call may as well be the user's mistake. */
static bool no_candidate_has_this_shape(const char *notes)
{
    return count_lines("note: candidate(?::| function| template)", notes) ==
           count_lines("candidate expects |(?:was|were) provided|wrong number of template", notes);
}

/* An overload is lacking if the vendor has one with this many arguments, and aicpu has none. */
static char *explain_overload(const char *message, const char *notes, const char *source)
{
    /* The installed headers are always below a folder of this name. */
    if (!notes || !matches("^no matching |^too (many|few) arguments", message) ||
        !matches("/aicpu/[^\\n]*note: ", notes))
        return NULL;
    g_autofree char *name = capture("(\\w+)(?:\\(.*\\)[^']*)?'", message);
    if (!name)
        name = capture("note: '(\\w+)[^']*' declared here", notes);
    g_autofree char *list = capture("\\w\\((.*)\\)[^']*'", message);
    g_autofree char *given = capture(", have (\\d+)", message);
    if (!given)
        given = capture("but (\\d+) (?:was|were) provided", notes);
    if (!given && matches("but no arguments were provided", notes))
        given = g_strdup("0");
    if (!name || (!list && !given) || !no_candidate_has_this_shape(notes))
        return NULL;
    /* After an unknown name, clang goes on with a similar one, which the program never called. */
    if (source && matches("^no matching function for call to '\\w+'", message) &&
        !strstr(source, name) && !strstr(notes, "expanded from macro"))
        return NULL;

    const unsigned count =
        list ? count_arguments(list) : (unsigned)g_ascii_strtoull(given, NULL, 10);
    /* For a function without overloads, g++ shows the parameters and not the arguments. */
    if (list && g_str_has_prefix(message, "too "))
        return g_str_has_prefix(message, "too many") &&
                       aicpu_vendor_call_takes(name, count + 1, UINT_MAX)
                   ? g_strdup_printf("aicpu lacks the form of %s with more arguments", name)
                   : NULL;
    return aicpu_vendor_call_takes(name, count, count)
               ? g_strdup_printf("aicpu lacks the form of %s that takes %u argument%s", name, count,
                                 count == 1 ? "" : "s")
               : NULL;
}

char *aicpu_explain_error(const struct aicpu_compile_error *error)
{
    g_autofree char *message = simplify(error->message);
    char *explanation = explain_undeclared(message, error->is_ascend_c);
    if (!explanation)
        explanation = explain_header(message);
    if (!explanation)
        explanation = explain_overload(message, error->notes, error->source);
    return explanation ? explanation : explain_syntax(message, error->source, error->is_ascend_c);
}
