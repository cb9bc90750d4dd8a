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

/* The last arguments may give a shape, and its number of dimensions. */
#define dump(tensor, ...) call_dump(tensor, (struct aicore_dump){ .count = __VA_ARGS__ })

static void call_dump(struct tensor tensor, struct aicore_dump call)
{
    call.call = "DumpTensor";
    call.tensor = &tensor.view;
    call.dtype = tensor.dtype;
    call.description = 5;
    aicpu_abi_core_dump(&call);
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

static void dump_in_shapes(void)
{
    const struct tensor x = counting(UB, I16, 8, 1);
    expect_failure("the shape must have from 1", dump(x, 8, (uint32_t[]){ 2, 0 }, 2));
    dump(x, 8, (uint32_t[]){ 2, 2, 2 }, 3);
    dump(x, 8, (uint32_t[]){ 2, 3 }, 2);
    dump(x, 3, (uint32_t[]){ 2, 2 }, 2);
}

HostTest(print, dump_tensor_follows_a_shape)
{
    assert_prints((struct kernel){ dump_in_shapes },
                  "DumpTensor: desc=5, addr=0, data_type=int16, position=UB, dump_size=8\n"
                  "[[[1,2],\n[3,4]],\n[[5,6],\n[7,8]]]\n"
                  "DumpTensor: desc=5, addr=0, data_type=int16, position=UB, dump_size=8\n"
                  "shape is [2, 3], dumpSize is 8, dumpSize is greater than shapeSize.\n"
                  "[[1,2,3],\n[4,5,6]]\n"
                  "DumpTensor: desc=5, addr=0, data_type=int16, position=UB, dump_size=3\n"
                  "shape is [2, 2], dumpSize is 3, data is not enough.\n"
                  "[[1,2],\n[3,-]]\n");
}

static void dump_on_both_kinds(void)
{
    dump(filled(UB, I8, 1, is_cube_core()), 1);
}

HostTest(print, only_a_core_that_has_the_buffer_dumps_it)
{
    assert_prints((struct kernel){ dump_on_both_kinds, MIX_1_1 },
                  "DumpTensor: desc=5, addr=0, data_type=int8, position=UB, dump_size=1\n[0]\n");
}

KernelTest(print, trap_and_assert_fail_the_task)
{
    expect_failure("Trap: the kernel stopped itself", aicpu_abi_core_stop(NULL));
    expect_failure("assert: x > 0 is false", aicpu_abi_core_stop("x > 0"));
}

static void dump_against_the_rules(void)
{
    expect_warning("the tensor is misaligned", dump(slice(reserve(UB, F16, 16), 1), 1));
    expect_warning("more than 30 KiB", dump(reserve(UB, I64, 3841), 3841));
    expect_warning("DumpTensor: the tensor runs past its declared size",
                   dump(reserve(UB, F16, 16), 17));
}

HostTest(print, dump_tensor_warns_of_broken_rules)
{
    cr_redirect_stdout();
    run_kernel((struct kernel){ dump_against_the_rules });
}
