/* The local buffers, and tensors that are made from an address in one. */
#include <stdio.h>
#include <stdlib.h>

#include "runtime/aicore/fixture/calls.h"

static struct aicore_tensor_view local(enum aicore_position position, uint64_t address,
                                       uint64_t size)
{
    return aicpu_abi_core_local("LocalTensor", position, address, size);
}

static void expect_capacities(void)
{
    static const struct {
        enum aicore_position position;
        const char *name;
        unsigned kib_on_2201, kib_elsewhere;
    } buffers[] = {
        { UB, "UB", 192, 256 },
        { L1, "L1", 512, 512 },
        { L0A, "L0A", 64, 64 },
        { L0B, "L0B", 64, 64 },
        { L0C, "L0C", 128, 256 },
        { BT, "the bias table", 1, 4 },
        { AICORE_POSITION_C2PIPE2GM, "the Fixpipe buffer", 2, 4 },
    };
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        const unsigned size = 1024 * (this_kernel()->arch == 2201 ? buffers[i].kib_on_2201
                                                                  : buffers[i].kib_elsewhere);
        memset(data_of(local(buffers[i].position, 0, size)), 0, size);
        char text[80];
        snprintf(text, sizeof text, "LocalTensor: %s is full: it has %u bytes", buffers[i].name,
                 size);
        const bool is_fixpipe = buffers[i].position == AICORE_POSITION_C2PIPE2GM;
        expect_failure(text, local(buffers[i].position, 32, is_fixpipe ? 7 * 1024 : size));
    }
}

KernelTest(buffers, capacities_on_dav_2201)
{
    expect_capacities();
}

KernelTest(buffers, capacities_on_dav_3510, .arch = 3510)
{
    expect_capacities();
}

KernelTest(buffers, positions_share_their_buffer)
{
    expect(data_of(local(AICORE_POSITION_VECIN, 64, 32)) ==
           data_of(local(AICORE_POSITION_VECOUT, 64, 32)));
    expect(data_of(local(AICORE_POSITION_B1, 64, 32)) ==
           data_of(local(AICORE_POSITION_TSCM, 64, 32)));
    expect(data_of(local(L0A, 0, 32)) != data_of(local(L0B, 0, 32)));
}

KernelTest(buffers, each_running_core_has_its_own, .blocks = 8)
{
    const struct tensor own = filled(UB, I32, 8, core_index());
    aicpu_abi_core_sync_all(true);
    expect_equal(get(own, 7), core_index());
}

static void expect_position_map(void)
{
    const bool is_coupled = this_kernel()->arch <= 2002;
    expect(data_of(local(AICORE_POSITION_C1, 0, 32)) ==
           data_of(local(is_coupled ? UB : L1, 0, 32)));
    expect(data_of(local(BT, 0, 32)) != data_of(local(L0C, 0, 32)));
    if (!is_coupled)
        return;
    expect(data_of(local(AICORE_POSITION_CO2, 0, 32)) == data_of(local(UB, 0, 32)));
    expect(data_of(local(AICORE_POSITION_SPM, 0, 32)) == data_of(local(L1, 0, 32)));
}

HostTest(buffers, some_positions_differ_between_products)
{
    static const unsigned archs[] = { 1001, 2002, 2201, 3002, 3510 };
    for (size_t i = 0; i < COUNT_OF(archs); i++)
        run_kernel((struct kernel){ expect_position_map, .arch = archs[i] });
}

static uint8_t fresh_byte = 0xFF;

/* Touches memory in each way that the library must note: with a footprint, and inline. */
static void expect_fresh_and_spoil(void)
{
    static const enum aicore_position positions[] = { UB, L1, L0A, L0B, L0C, BT };
    const struct aicore_tensor_view ub = local(UB, 0, 192 << 10);
    aicpu_abi_core_element("SetValue", &ub, 5000, 1, true);
    expect(aicpu_abi_core_ub_size > 5000);
    expect_equal((uint8_t)aicpu_abi_core_ub[aicpu_abi_core_ub_size - 1], fresh_byte);
    memset(aicpu_abi_core_ub + 4096, 1, aicpu_abi_core_ub_size - 4096);
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        const struct aicore_tensor_view view = local(positions[i], 0, 1024);
        uint8_t *bytes = (uint8_t *)aicpu_abi_core_inspect("Print", &view, 1024);
        expect(bytes[0] == fresh_byte && bytes[1023] == fresh_byte);
        memset(bytes, 1, 1024);
    }
}

HostTest(buffers, each_core_finds_nans_whatever_ran_before_it)
{
    run_kernel((struct kernel){ expect_fresh_and_spoil, .blocks = 100 });
}

Test(buffers, a_setting_chooses_what_each_core_finds)
{
    start_bare();
    setenv("AICPU_FILL", "0x3c", 1);
    fresh_byte = 0x3C;
    cr_redirect_stderr();
    assert_ok(aclrtSetDevice(0));
    allocate_global_memory();
    run_kernel((struct kernel){ expect_fresh_and_spoil, .blocks = 100 });
}

KernelTest(buffers, a_tensor_has_an_aligned_address_and_whole_blocks)
{
    expect_equal(local(UB, 96, 33).address, 96);
    expect_equal(local(UB, 96, 33).bytes_left, 64);
    expect_failure("the address 48 is misaligned", local(UB, 48, 32));
    expect_failure("position 0 is not in a core's own memory", local(GM, 0, 32));
}

static void refuse_scalar(struct tensor tensor, uint64_t index)
{
    aicpu_abi_core_element("GetValue", &tensor.view, index, bytes_of(tensor.dtype, 1), false);
}

KernelTest(buffers, a_refused_scalar_access_gets_its_reason)
{
    expect_failure("GetValue: index -1 is out of range", refuse_scalar(reserve(UB, F32, 64), -1));
    expect_failure("runs past the end of UB", refuse_scalar(reserve(UB, F32, 64), 48 << 10));
    expect_warning("GetValue: the element runs past its declared size: it takes 260 bytes",
                   refuse_scalar(reserve(UB, F32, 64), 64));
    expect_failure("GetValue: the tensor has no memory", refuse_scalar(unset(GM, F32), 0));
    expect_failure("GetValue: L1 allows no scalar access", refuse_scalar(reserve(L1, F32, 8), 0));
}
