/* The names here are those that aicpu will never get, so the cases stay true as calls are added. */
#include "support/log.h"

#include <criterion/criterion.h>
#include <string.h>

#include "support/explain.h"

static void expect_lacking(const char *message, const char *notes, const char *source,
                           const char *what)
{
    const struct aicpu_compile_error error = { message, notes, source, true };
    g_autofree char *explanation = aicpu_explain_error(&error);
    g_autofree char *prefix = what ? g_strconcat("aicpu lacks ", what, NULL) : NULL;
    cr_expect(what ? explanation && g_str_has_prefix(explanation, prefix) : !explanation,
              "%s gave: %s", message, explanation ? explanation : "nothing");
}

Test(support, each_wording_of_an_unknown_name_is_understood)
{
    static const char *const messages[] = {
        "'Hccl' was not declared in this scope; did you mean 'ccl'?",
        "\u2018Hccl\u2019 is not a member of \u2018AscendC\u2019",
        "'Hccl' does not name a type",
        "'Hccl' in namespace 'AscendC' does not name a template type",
        "'Hccl' has not been declared",
        "'AscendC::Hccl' has not been declared",
        "'Hccl' has not been declared in 'AscendC'",
        "'::Hccl' has not been declared",
        "there are no arguments to 'Hccl' that depend on a template parameter",
        "use of undeclared identifier 'Hccl'",
        "unknown type name 'Hccl'",
        "no template named 'Hccl'",
        "no type named 'Hccl' in namespace 'AscendC'; did you mean 'half'?",
        "no member named 'Hccl' in the global namespace",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(messages); i++)
        expect_lacking(messages[i], NULL, NULL, "Hccl (HCCL), and will not get it: ");
}

Test(support, members_headers_and_families_are_found)
{
    expect_lacking("'class AscendC::Hccl<std::pair<a, b> >' has no member named 'Commit'", NULL,
                   NULL, "Hccl::Commit ");
    expect_lacking("no member named 'SetTensorScaleA' in 'AscendC::MatmulImpl<a<b>>'", NULL, NULL,
                   "MatmulImpl::SetTensorScaleA ");
    expect_lacking("c_api/asc_simd.h: No such file or directory", NULL, NULL,
                   "the header <c_api/asc_simd.h> ");
    expect_lacking("'simt_api/new.h' file not found", NULL, NULL, "the header <simt_api/new.h> ");
    expect_lacking("'aclblasGemmEx' undeclared", NULL, NULL, "aclblasGemmEx ");
    expect_lacking("expected namespace name", NULL, "using namespace AscendC::Reg;", "Reg ");
    expect_lacking("expected unqualified-id", NULL, "__simd_vf__ inline void f()", "__simd_vf__ ");
}

Test(support, the_users_own_mistakes_are_left_alone)
{
    static const char *const messages[] = {
        "'Hcl' is not a member of 'AscendC'",
        "'Hccl' is not a member of 'mine'",
        "'class Hccl' has no member named 'Commit'",
        "no member named 'Commit' in 'Mine<AscendC::Hccl<1>>'",
        "no member named 'Hccl' in 'AscendC::TPipe'",
        "'DataCopy' was not declared in this scope",
        "mine.h: No such file or directory",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(messages); i++)
        expect_lacking(messages[i], NULL, NULL, NULL);
    const struct aicpu_compile_error plain = { .message = "use of undeclared identifier 'Hccl'" };
    cr_expect_null(aicpu_explain_error(&plain));
}

Test(support, an_overload_is_lacking_only_if_no_candidate_takes_so_many_arguments)
{
    static const char gcc[] = "/aicpu/v.h:1:1: note: candidate: 'void Add(a, b, c, int)'\n"
                              "k.asc:1:1: note:   candidate expects 4 arguments, 6 provided\n";
    expect_lacking("no matching function for call to 'Add<a, b>(T<a, b>&, b, c, int, int, "
                   "<brace-enclosed initializer list>)'",
                   gcc, NULL, "the form of Add that takes 6 arguments");
    expect_lacking("no matching function for call to 'Add(a, b, c, d, e)'", gcc, NULL, NULL);

#define COUNT "note: candidate function not viable: requires 4 arguments, but 6 were provided\n"
    static const char clang[] = "no matching function for call to 'Add'";
    expect_lacking(clang, "/aicpu/v.h:1: " COUNT, NULL, "the form of Add that takes 6 arguments");
    expect_lacking(clang, "mine.h:1: " COUNT, NULL, NULL);
    expect_lacking(clang, "/aicpu/v.h:1: " COUNT "/aicpu/v.h:2: note: candidate template ignored\n",
                   NULL, NULL);
}

Test(support, what_is_lacking_comes_first_and_once)
{
    g_autoptr(GString) log = g_string_new(
        "k.asc:1:1: error: 'mine' does not name a type\n"
        "k.asc: In function 'void f()':\n"
        "k.asc:3:5: error: 'aclblasHgemm' was not declared in this scope; did you mean\n"
        "    3 |     aclblasHgemm<int>();\n"
        "      |     ^~~~\n"
        "      |     sqrt\n"
        "k.asc:3:18: error: expected primary-expression before 'int'\n"
        "k.asc:4:5: error: 'aclblasHgemm' was not declared in this scope\n");
    aicpu_explain_compiler_log(log, true);
    cr_expect_str_eq(log->str,
                     "k.asc: In function 'void f()':\n"
                     "k.asc:3:5: error: aicpu lacks aclblasHgemm (acl: operators and models)\n"
                     "    3 |     aclblasHgemm<int>();\n"
                     "      |     ^~~~\n"
                     "aicpu-cc: note: docs/support.md lists what aicpu has and lacks\n"
                     "aicpu-cc: note: the messages below may only follow from what is lacking\n"
                     "k.asc:1:1: error: 'mine' does not name a type\n");
}

Test(support, colours_and_odd_bytes_do_no_harm)
{
    static const char other[] = "\xff\xfe\n\n  from \nk.asc:1:1: error: 'x\xff' <<\n: error: ";
    g_autoptr(GString) log = g_string_new(other);
    aicpu_explain_compiler_log(log, true);
    cr_expect_str_eq(log->str, other);

    g_string_assign(log, "\033[01m\033[Kk.asc:1:1:\033[m\033[K \033[01;31m\033[Kerror: \033[m\033[K"
                         "'\033[01m\033[KHccl\033[m\033[K' does not name a type\n");
    aicpu_explain_compiler_log(log, true);
    cr_expect_not_null(strstr(log->str, "k.asc:1:1: \033[1;31merror:\033[0m aicpu lacks Hccl "));
}
