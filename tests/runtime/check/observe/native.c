/* Native tasks, and what the checker makes of the accesses that they declare. */
#include <aicpu/native.h>

#include "runtime/check/fixture.h"

/* Writes `to`, reads `from`, or computes the one from the other. */
static const char *compute(void *data)
{
    const struct operands *operands = data;
    uint16_t causes[SIZE] = { 0 };
    if (operands->from && aicpu_native_reads(operands->from, SIZE))
        aicpu_native_get_causes(causes, operands->from, SIZE);
    if (!operands->to)
        return NULL;
    aicpu_native_writes(operands->to, SIZE);
    memset(operands->to, 1, SIZE);
    aicpu_native_set_causes(operands->to, causes, SIZE);
    return NULL;
}

static const char *copy(void *data)
{
    const struct operands *operands = data;
    aicpu_native_copies(operands->to, operands->from, SIZE);
    memcpy(operands->to, operands->from, SIZE);
    return NULL;
}

static const char *release_memory(void *data)
{
    return aicpu_native_free(((struct operands *)data)->to) ? "cannot free" : NULL;
}

static void queue_native(const char *(*run)(void *), aclrtStream stream, int *to, int *from)
{
    struct operands *operands = malloc(sizeof *operands);
    operands->to = to;
    operands->from = from;
    assert_ok(aicpu_native_launch(&(aicpu_native_task){ "native", run, free, operands }, stream));
}

SCENARIO(native, accesses_in_order_are_clean)
{
    queue_native(compute, one, fresh, a);
    queue_native(compute, three, NULL, a);
    order(one, two);
    launch(sum, two, b, fresh, COUNT);
    queue_native(release_memory, two, fresh, NULL);
    assert_no_finding();
}

SCENARIO(native, a_read_races_with_a_kernel_on_another_stream)
{
    launch(fill, one, a, NULL, COUNT);
    queue_native(compute, two, NULL, a);
    assert_has(assert_error("race"), "native reads");
}

SCENARIO(native, a_free_races_with_an_earlier_use_on_another_stream)
{
    queue_native(compute, one, NULL, a);
    assert_ok(aicpu_stream_hold(two));
    queue_native(release_memory, two, a, NULL);
    await(one);
    assert_ok(aicpu_stream_release(two));
    assert_has(assert_error("race"), "native frees");
}

SCENARIO(native, a_copy_leaves_unwritten_bytes_unwritten)
{
    queue_native(copy, one, a, fresh);
    launch(sum, one, b, a, COUNT);
    assert_error("uninitialized-read");
}

SCENARIO(native, a_computation_passes_its_causes_on)
{
    queue_native(compute, one, a, fresh);
    launch(sum, one, b, a, COUNT);
    const char *text = assert_error("uninitialized-read");
    assert_has(text, "nothing had written when native read it");
    assert_has(text, "native stored it");
}

SCENARIO(native, the_host_may_copy_what_no_kernel_has_touched)
{
    queue_native(compute, one, a, fresh);
    download(one);
    assert_no_finding();
}
