/* dump.c: DumpTensor and DumpAccChkPoint, which print a tensor's elements. */
#include "aicore/debug/print.h"
#include "aicore/issue/instruction.h"
#include "aicore/memory/buffers.h"
#include "aicore/simd/convert.h"
#include "aicore/state/warning.h"

#define MAX_DIMENSIONS 8

/* A shape is filled up with dashes, so a wrong one could print without end. */
#define MAX_SHAPE_SIZE (1 << 24)

static void print_element(const struct aicore *core, const struct aicore_dump *dump,
                          const char *data, size_t index)
{
    if (index >= dump->count) {
        print_format(core, "-");
        return;
    }
    uint64_t bits = 0;
    element_copy(&bits, 0, data, index, dump->dtype);
    if (dtype_is_floating(dump->dtype)) {
        float real;
        convert_to_float(&real, &bits, dump->dtype, 1);
        print_format(core, "%f", real);
    } else if (dtype_infos[dump->dtype].is_signed) {
        int64_t integer;
        convert(&integer, AICORE_DTYPE_INT64, &bits, dump->dtype, AICORE_ROUND_NONE, 1);
        print_format(core, "%" PRId64, integer);
    } else {
        print_format(core, "%" PRIu64, bits);
    }
}

static void print_flat(const struct aicore *core, const struct aicore_dump *dump, const char *data)
{
    print_format(core, "[");
    for (uint32_t i = 0; i < dump->count; i++) {
        print_format(core, "%s", i ? ", " : "");
        print_element(core, dump, data, i);
    }
    print_format(core, "]\n");
}

static size_t shape_size(const struct aicore_dump *dump)
{
    AICORE_REQUIRE(dump->dimensions <= MAX_DIMENSIONS,
                   "the shape has %" PRIu32 " dimensions, and may have %d", dump->dimensions,
                   MAX_DIMENSIONS);
    size_t size = 1;
    for (uint32_t i = 0; i < dump->dimensions; i++) {
        size *= dump->shape[i];
        AICORE_REQUIRE(size && size <= MAX_SHAPE_SIZE, "the shape must have from 1 to %d elements",
                       MAX_SHAPE_SIZE);
    }
    return size;
}

/* How many of the nested lists start at this element. As many end just before it. */
static int lists_starting_at(const struct aicore_dump *dump, size_t index)
{
    int lists = 0;
    for (uint32_t i = dump->dimensions; i-- > 0 && index % dump->shape[i] == 0; lists++)
        index /= dump->shape[i];
    return lists;
}

static void print_shaped(const struct aicore *core, const struct aicore_dump *dump,
                         const char *data, size_t size)
{
    if (size != dump->count) {
        for (uint32_t i = 0; i < dump->dimensions; i++)
            print_format(core, "%s%" PRIu32, i ? ", " : "shape is [", dump->shape[i]);
        print_format(core, "], dumpSize is %" PRIu32 ", %s.\n", dump->count,
                     size < dump->count ? "dumpSize is greater than shapeSize"
                                        : "data is not enough");
    }
    for (size_t i = 0; i < size; i++) {
        print_format(core, "%.*s", lists_starting_at(dump, i), "[[[[[[[[");
        print_element(core, dump, data, i);
        const int ending = lists_starting_at(dump, i + 1);
        print_format(core, "%.*s%s%s", ending, "]]]]]]]]", i + 1 < size ? "," : "",
                     ending ? "\n" : "");
    }
}

static void check_rules(const struct aicore *core, const struct aicore_dump *dump,
                        enum aicore_buffer buffer)
{
    const bool is_table = buffer == BUFFER_BT || buffer == BUFFER_FB;
    AICORE_REQUIRE(buffer <= BUFFER_L1 || buffer == BUFFER_L0C || (is_table && core->arch == 3510),
                   "it cannot read %s", buffer_name(buffer));
    if (buffer != BUFFER_GM && dump->tensor->address % DATA_BLOCK_BYTES)
        aicore_warn(RISK_WRONG_RESULT, "the tensor is misaligned, which the device does not allow; "
                                       "start at a multiple of 32 bytes");
    if (dtype_bytes(dump->dtype, dump->count) > MAX_PRINT_BYTES)
        aicore_warn(RISK_NONE, "by default, the device prints nothing for more than 30 KiB of "
                               "data; dump the tensor in parts");
}

/* In a mixed kernel, a local buffer is printed only by the kind of core that has it. */
static enum aicore_unit unit_for(const struct aicore_launch *launch, enum aicore_buffer buffer)
{
    if (buffer == BUFFER_GM || !launch->cubes || !launch->vectors)
        return 0;
    return buffer == BUFFER_UB ? UNIT_VECTOR : UNIT_CUBE;
}

void aicpu_abi_core_dump(const struct aicore_dump *dump)
{
    struct aicore *core = AICORE_ENTER(dump->call);
    if (!core->launch->kernel.prints)
        return;
    const enum aicore_buffer buffer = buffer_of(dump->tensor->position);
    check_rules(core, dump, buffer);
    const size_t size = shape_size(dump);
    struct footprint tensor = { "the tensor",
                                dump->tensor,
                                ACCESS_READ,
                                .alignment = 1,
                                .bits = (uint16_t)dtype_bits(dump->dtype),
                                .run = dump->count };
    /* The vendor's examples dump a tensor right after a copy, with no flag between the two. */
    if (!aicore_issue(core, &(struct instruction){ PIPE_ALL, unit_for(core->launch, buffer),
                                                   .operands = &tensor, .operand_count = 1,
                                                   .timing = TIMING_BARRIER }))
        return;
    print_format(core,
                 "DumpTensor: desc=%" PRIu32 ", addr=%" PRIx64
                 ", data_type=%s, position=%s, dump_size=%" PRIu32 "\n",
                 dump->description, dump->tensor->address, dtype_name(dump->dtype),
                 buffer_name(buffer), dump->count);
    if (dump->dimensions)
        print_shaped(core, dump, tensor.data, size);
    else
        print_flat(core, dump, tensor.data);
}
