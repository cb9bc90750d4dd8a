#include "frontend/options.h"

#include <criterion/criterion.h>
#include <string.h>

#include "frontend/string_list.h"

static struct aicpu_options *parse(const char *line, GError **error)
{
    g_autoptr(GPtrArray) words = aicpu_strings_new();
    return aicpu_strings_split(words, line, "the line", error) ? aicpu_options_parse(words, error)
                                                               : NULL;
}

static void expect_refusal(const char *line, const char *part)
{
    g_autoptr(GError) error = NULL;
    cr_assert_null(parse(line, &error));
    cr_expect_not_null(strstr(error->message, part), "%s", error->message);
}

Test(options, a_language_lasts_until_the_next)
{
    struct aicpu_options *options =
        parse("a.aicpu b.cce c.cpp -xasc d.cpp -x aicpu e.cc f.c -x none g.c h.o", NULL);
    const enum aicpu_language expected[] = {
        AICPU_LANGUAGE_DEVICE, AICPU_LANGUAGE_HOST,      AICPU_LANGUAGE_CXX,
        AICPU_LANGUAGE_HOST,   AICPU_LANGUAGE_DEVICE,    AICPU_LANGUAGE_DEVICE,
        AICPU_LANGUAGE_OTHER,  AICPU_LANGUAGE_LINK_FILE,
    };
    cr_assert_eq(options->inputs->len, G_N_ELEMENTS(expected));
    for (guint i = 0; i < options->inputs->len; i++)
        cr_expect_eq(g_array_index(options->inputs, struct aicpu_input, i).language, expected[i]);
    aicpu_options_free(options);
}

Test(options, a_value_is_never_taken_for_a_file)
{
    struct aicpu_options *options =
        parse("-o out -D A=1 -I inc -MT t -MF d --std c++14 --npu-arch dav-3510 k.aicpu", NULL);
    cr_expect_eq(options->inputs->len, 1);
    cr_expect_str_eq(options->output, "out");
    cr_expect_str_eq(options->dependency_file, "d");
    cr_expect_str_eq(options->cxx_standard, "c++14");
    cr_expect_eq(options->npu_arch, 3510);
    aicpu_options_free(options);
}

Test(options, folders_come_in_the_order_of_the_search)
{
    struct aicpu_options *options = parse("-isystem d -Ib -iquote a -Ic", NULL);
    cr_assert_eq(options->folders->len, 4);
    for (guint i = 0; i < 4; i++)
        cr_expect_eq(g_array_index(options->folders, struct aicpu_folder, i).path[0], "abcd"[i]);
    aicpu_options_free(options);
}

Test(options, an_unknown_vendor_flag_warns_once)
{
    struct aicpu_options *options = parse("--cce-new --cce-new --cce-res-usage", NULL);
    cr_expect_eq(options->warnings->len, 1);
    cr_expect_eq(options->common_flags->len + options->compile_flags->len, 0);
    aicpu_options_free(options);
}

Test(options, nonsense_is_refused_by_name)
{
    expect_refusal("a.asc -o", "'-o' needs a value");
    expect_refusal("--npu-arch=dav-9", "dav-2201, dav-3510");
    expect_refusal("@no-such-file", "no-such-file");
    expect_refusal("'open", "unclosed quote");
}

Test(options, a_chip_stands_for_its_architecture)
{
    static const struct {
        const char *line;
        unsigned arch;
    } cases[] = {
        { "-c", 2201 },
        { "--npu-soc=Ascend910B4-1", 2201 },
        { "--npu-soc=Ascend910_9382", 2201 },
        { "--npu-soc Ascend950PR_9599", 3510 },
        { "--npu-soc=ascend310b1", 3002 },
        { "--npu-soc=Ascend310P3", 2002 },
        { "--npu-soc=Ascend910B", 1001 },
        { "--npu-arch=dav-3510 --npu-soc=Ascend310P3", 3510 },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct aicpu_options *options = parse(cases[i].line, NULL);
        cr_assert_not_null(options, "%s", cases[i].line);
        cr_expect_eq(options->npu_arch, cases[i].arch, "%s", cases[i].line);
        aicpu_options_free(options);
    }
    expect_refusal("--npu-soc=Pentium", "unknown chip 'Pentium'");
    expect_refusal("--run-mode=fast", "unknown mode 'fast'");
}

Test(options, flags_for_arm_reach_only_a_compiler_for_arm)
{
    struct aicpu_options *options = parse(
        "-march=armv8.2-a+fp16 -mcpu=tsv110 -mtune=cortex-a55 -mno-outline-atomics -mabi=lp64 "
        "-mbranch-protection=standard --target=aarch64-linux-gnu -target aarch64-linux-gnu "
        "-Wa,-march=armv8-a k.aicpu",
        NULL);
    cr_expect_eq(options->common_flags->len, AICPU_HOST_IS_ARM ? 9 : 0);
    cr_expect_eq(options->compile_flags->len, AICPU_HOST_IS_ARM ? 1 : 0);
    cr_expect_eq(options->inputs->len, 1);
    aicpu_options_free(options);

    options = parse("-march=native -mtune=haswell -mavx2 -mbig-endian -mabi=ilp32 k.aicpu", NULL);
    cr_expect_eq(options->common_flags->len, 5);
    aicpu_options_free(options);
}

Test(options, plain_files_are_device_code_only_with_the_flag)
{
    struct aicpu_options *with = parse("--device-code a.cpp b.c c.asc", NULL);
    struct aicpu_options *without = parse("a.cpp", NULL);
    const struct aicpu_input *inputs = (const void *)with->inputs->data;
    cr_expect(aicpu_input_is_device_code(with, &inputs[0]));
    cr_expect(aicpu_input_is_device_code(with, &inputs[1]));
    cr_expect_not(aicpu_input_is_device_code(with, &inputs[2]));
    cr_expect_not(aicpu_input_is_device_code(without, &inputs[0]));
    aicpu_options_free(with);
    aicpu_options_free(without);
}
