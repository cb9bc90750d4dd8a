/* printf, DumpTensor and Trap. */
#include <stdio.h>

#include "runtime/aicore/fixture/calls.h"

static void assert_prints(struct kernel kernel, const char *expected)
{
    char text[1024];
    cr_redirect_stdout();
    run_kernel(kernel);
    text[fread(text, 1, sizeof text - 1, cr_get_redirected_stdout())] = '\0';
    cr_assert_str_eq(text, expected);
}

static void print_in_pieces(void)
{
    aicpu_abi_printf("one ", NULL, 0);
    aicpu_abi_printf("line\n", NULL, 0);
    if (is_cube_core() && core_index() == 1)
        aicpu_abi_printf("no end", NULL, 0);
}

HostTest(print, cube_cores_come_first_and_each_line_names_its_core)
{
    assert_prints((struct kernel){ print_in_pieces, MIX_1_2, .blocks = 2 },
                  "[AIC Block 0/2] one line\n"
                  "[AIC Block 1/2] one line\n"
                  "[AIC Block 1/2] no end\n"
                  "[AIV Block 0/4] one line\n"
                  "[AIV Block 1/4] one line\n"
                  "[AIV Block 2/4] one line\n"
                  "[AIV Block 3/4] one line\n");
}

HostTest(print, it_can_be_turned_off)
{
    assert_prints((struct kernel){ print_in_pieces, .cannot_print = true }, "");
}

static void print_too_much(void)
{
    aicpu_abi_printf("%30721d", &(struct aicpu_abi_value){ AICPU_ABI_SIGNED, sizeof(int) }, 1);
}

HostTest(print, one_call_prints_at_most_30_kib)
{
    assert_prints((struct kernel){ print_too_much, .warning = "more than 30 KiB prints nothing" },
                  "");
}

static void dump(struct tensor tensor, uint32_t count)
{
    aicpu_abi_core_dump(&tensor.view, tensor.dtype, 5, count);
}

static void dump_two_tensors(void)
{
    expect_failure("DumpTensor: it cannot read L0A", dump(reserve(L0A, F16, 2), 2));
    dump(holding(UB, F16, 1.5, -2), 2);
    dump(holding(UB, I4, -8, 7, 1), 3);
}

HostTest(print, dump_tensor_shows_the_type_the_place_and_the_values)
{
    assert_prints((struct kernel){ dump_two_tensors },
                  "DumpTensor: desc=5, addr=0, data_type=float16, position=UB, dump_size=2\n"
                  "[1.500000, -2.000000]\n"
                  "DumpTensor: desc=5, addr=40, data_type=int4, position=UB, dump_size=3\n"
                  "[-8, 7, 1]\n");
}

KernelTest(print, trap_and_assert_fail_the_task)
{
    expect_failure("Trap: the kernel stopped itself", aicpu_abi_core_stop(NULL));
    expect_failure("assert: x > 0 is false", aicpu_abi_core_stop("x > 0"));
}

KernelTest(print, dump_tensor_warns_of_an_overrun)
{
    expect_warning("DumpTensor: the tensor runs past its declared size",
                   dump(reserve(UB, F16, 16), 17));
}
