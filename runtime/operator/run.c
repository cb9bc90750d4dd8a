#include "operator/run.h"

#include <stdlib.h>

#include "operator/node.h"
#include "operator/types.h"

enum caller {
    A_STREAM,
    A_HOST_THREAD,
    A_KERNEL
};

/* What observers know of a run. It is on the heap, since a fault abandons the run's stack. */
struct observation {
    struct aicpu_operator_run run;
    struct aicpu_op_tensor **tensors;
    char **homes; /* where each tensor's data was before the observers could move it */
};

/* The bytes that the operator may use. A tensor that is made by hand may have only a shape. */
static size_t extent_of(const struct aicpu_op_tensor *tensor)
{
    if (!tensor->data || tensor->size)
        return tensor->data ? tensor->size : 0;
    const int64_t size = op_count_bytes(tensor->type, aicpu_abi_op_shape_elements(&tensor->shape));
    return size < 0 || tensor->shape.has_unknown_rank ? AICPU_UNKNOWN_SIZE : (size_t)size;
}

/* The operator may have pointed any tensor at any other's data. */
static void *home_of(const struct observation *observation, void *data)
{
    for (size_t i = 0; i < observation->run.tensor_count; i++) {
        const struct aicpu_tensor_run *moved = &observation->run.tensors[i];
        const size_t offset = (uintptr_t)data - (uintptr_t)moved->data;
        if (moved->data != observation->homes[i] && offset <= moved->size)
            return observation->homes[i] + offset;
    }
    return data;
}

static void end_observation(void *pointer)
{
    struct observation *observation = pointer;
    OP_OBSERVE(operator_ends, &observation->run);
    for (size_t i = 0; i < observation->run.tensor_count; i++) {
        struct aicpu_op_tensor *tensor = observation->tensors[i];
        void *home = home_of(observation, tensor->data);
        if (home != tensor->data)
            tensor->data = home;
        aicpu_abi_op_tensor_release(tensor);
    }
    free(observation->run.tensors);
    free(observation->tensors);
    free(observation->homes);
    free(observation);
}

static struct observation *begin_observation(const struct aicpu_op_node *node, enum caller caller)
{
    const size_t inputs = node->sides[AICPU_OP_INPUT].count;
    const size_t count = inputs + node->sides[AICPU_OP_OUTPUT].count;
    struct observation *observation = op_allocate(sizeof *observation);
    struct aicpu_tensor_run *shown = op_allocate(count * sizeof *shown);
    observation->run = (struct aicpu_operator_run){ caller == A_STREAM, caller == A_HOST_THREAD,
                                                    shown, count, NULL };
    observation->tensors = op_allocate(count * sizeof(struct aicpu_op_tensor *));
    observation->homes = op_allocate(count * sizeof *observation->homes);
    for (size_t i = 0; i < count; i++) {
        const bool is_output = i >= inputs;
        const uint32_t index = (uint32_t)(is_output ? i - inputs : i);
        struct aicpu_op_tensor *tensor = observation->tensors[i] =
            node->sides[is_output].tensors[index];
        aicpu_abi_op_tensor_retain(tensor);
        observation->homes[i] = tensor->data;
        shown[i] = (struct aicpu_tensor_run){ tensor->data, extent_of(tensor),
                                              aicpu_abi_op_tensor_name(tensor), index, is_output };
    }
    OP_OBSERVE(operator_begins, &observation->run);
    for (size_t i = 0; i < count; i++)
        if (shown[i].data != observation->homes[i])
            observation->tensors[i]->data = shown[i].data;
    return observation;
}

/* Runs a cleanup that has been pushed, exactly once. */
static void clean_up(void (*function)(void *), void *argument)
{
    op_begin_change();
    op_core()->run_pop_cleanup();
    function(argument);
    op_end_change();
}

/* Inside a run. */
static uint32_t compute(struct op_kernel kernel, struct aicpu_op_node *node, enum caller caller)
{
    if (!*op_services()->observers)
        return kernel.compute(kernel.creator, node);
    op_begin_change();
    struct observation *observation = begin_observation(node, caller);
    op_core()->run_push_cleanup(end_observation, observation);
    op_end_change();
    const uint32_t status = kernel.compute(kernel.creator, node);
    clean_up(end_observation, observation);
    return status;
}

struct direct_run {
    struct op_kernel kernel;
    struct aicpu_op_node *node;
    enum caller caller;
    uint32_t status;
};

static void run_directly(void *pointer)
{
    struct direct_run *run = pointer;
    run->status = compute(run->kernel, run->node, run->caller);
}

uint32_t aicpu_abi_op_run(struct aicpu_op_node *context)
{
    const char *type = aicpu_abi_op_node_type(context);
    struct direct_run run = { op_registry_find(type), context,
                              op_core()->run_current() ? A_KERNEL : A_HOST_THREAD, OP_INNER_ERROR };
    if (!run.kernel.compute) {
        op_core()->log_error("operator",
                             "no kernel is registered for \"%s\"; link the file that has its "
                             "REGISTER_CPU_KERNEL, with --whole-archive if it is in an archive, or "
                             "--no-as-needed if it is in a shared library",
                             type);
        return OP_INNER_ERROR;
    }
    const struct aicpu_host_call call = { type, __builtin_return_address(0),
                                          (aicpu_function)run.kernel.compute, run_directly, &run };
    return op_services()->host_run(&call) ? run.status : OP_INNER_ERROR;
}

/* The arguments of a launch. */
struct packet {
    void *creator;
    _Alignas(max_align_t) char node[];
};

static void free_node(void *node)
{
    aicpu_abi_op_node_free(node);
}

static int64_t run_packet(aicpu_function code, void *args)
{
    struct packet *packet = args;
    op_begin_change();
    struct aicpu_op_node *node = op_node_decode(packet->node);
    op_core()->run_push_cleanup(free_node, node);
    op_end_change();
    const uint32_t status =
        compute((struct op_kernel){ (aicpu_op_compute *)code, packet->creator }, node, A_STREAM);
    clean_up(free_node, node);
    return status;
}

aclError op_launch(struct op_kernel kernel, const struct aicpu_op_node *node, aclrtStream stream)
{
    const size_t size = sizeof(struct packet) + aicpu_abi_op_node_encode(node, NULL);
    struct packet *packet = op_allocate(size);
    packet->creator = kernel.creator;
    aicpu_abi_op_node_encode(node, packet->node);
    const aclError error =
        op_services()->launch(aicpu_abi_op_node_type(node), run_packet,
                              (aicpu_function)kernel.compute, stream, packet, size);
    free(packet);
    return error;
}

void aicpu_abi_op_uncaught_exception(const char *what)
{
    aicpu_abi_uncaught_exception(what);
}
