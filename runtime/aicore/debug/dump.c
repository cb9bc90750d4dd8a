/* dump.c: DumpTensor, which prints a tensor's elements. */
#include <stdio.h>

#include "aicore/debug/print.h"
#include "aicore/dma/transfer.h"
#include "aicore/issue/require.h"
#include "aicore/simd/convert.h"

/* Works as snprintf() does. */
static size_t format_element(char *text, size_t size, const char *prefix, const void *array,
                             enum aicore_dtype dtype, size_t index)
{
    uint64_t bits = 0;
    element_copy(&bits, 0, array, index, dtype);
    if (dtype_is_floating(dtype)) {
        float real;
        convert_to_float(&real, &bits, dtype, 1);
        return (size_t)snprintf(text, size, "%s%f", prefix, real);
    }
    if (!dtype_infos[dtype].is_signed)
        return (size_t)snprintf(text, size, "%s%" PRIu64, prefix, bits);
    int64_t integer;
    convert(&integer, AICORE_DTYPE_INT64, &bits, dtype, AICORE_ROUND_NONE, 1);
    return (size_t)snprintf(text, size, "%s%" PRId64, prefix, integer);
}

void aicpu_abi_core_dump(const struct aicore_tensor_view *tensor, enum aicore_dtype dtype,
                         uint32_t description, uint32_t count)
{
    struct aicore *core = AICORE_ENTER("DumpTensor");
    const enum aicore_buffer buffer = buffer_of(tensor->position);
    AICORE_REQUIRE(buffer <= BUFFER_L1 || buffer == BUFFER_L0C, "it cannot read %s",
                   buffer_name(buffer));
    const size_t size = dtype_bytes(dtype, count);
    const char *data = tensor_require(core, tensor, "the tensor", size, 1);
    dma_observe(core, tensor, data, size, AICPU_DMA_READ);

    char text[256];
    aicore_services->cancel_disable();
    print_append(core, text,
                 (size_t)snprintf(text, sizeof text,
                                  "DumpTensor: desc=%" PRIu32 ", addr=%" PRIx64
                                  ", data_type=%s, position=%s, dump_size=%" PRIu32 "\n[",
                                  description, tensor->address, dtype_name(dtype),
                                  buffer_name(buffer), count),
                 false);
    for (uint32_t i = 0; i < count; i++)
        print_append(core, text, format_element(text, sizeof text, i ? ", " : "", data, dtype, i),
                     false);
    print_append(core, "]\n", 2, false);
    aicore_services->cancel_enable();
}
