/* sequence.c: puts flags, barriers and steps of queues between the random calls. Some order a call
 * on purpose, as often as the sequence's `care` says. The others fall where they may. */
#include "sequence.h"

#define PICK(least, most) between(sequence, least, most)
#define COUNT_OF(array) (int)(sizeof(array) / sizeof *(array))
#define ROUTE(source, target)                                                                      \
    {                                                                                              \
        AICORE_POSITION_##source, AICORE_POSITION_##target                                         \
    }

/* A queue whose two buffers nobody uses. Only the order that its steps give matters. */
struct queue {
    struct aicore_queue state;
    struct aicore_tensor_view tensors[2];
    unsigned done[4]; /* how often it has had AllocTensor, EnQue, DeQue and FreeTensor */
};

struct kernel {
    struct queue queues[3];
    bool is_set[AICORE_EVENTS];
    bool is_ahead[ALL][ALL]; /* the first pipe has work that the second has not waited for */
};

static enum pipe any_pipe(struct sequence *sequence)
{
    static const enum pipe on_vector[] = { S, V, V, MTE2, MTE3 };
    static const enum pipe on_cube[] = { S, M, M, M, MTE1, MTE1, MTE2, MTE2, FIX, FIX, MTE3 };
    /* dav-3510 has no copy from L1 to global memory. */
    return sequence->is_cube ? on_cube[PICK(0, COUNT_OF(on_cube) - 1 - (sequence->arch == 3510))]
                             : on_vector[PICK(0, COUNT_OF(on_vector) - 1)];
}

static void open_queues(struct sequence *sequence, struct kernel *kernel)
{
    static const struct aicore_route routes[2][3] = {
        { ROUTE(GM, VECIN), ROUTE(VECOUT, GM), ROUTE(VECIN, VECOUT) },
        { ROUTE(GM, A1), ROUTE(A1, A2), ROUTE(CO1, CO2) },
    };
    for (int i = 0; i < COUNT_OF(kernel->queues); i++) {
        struct aicore_queue *queue = &kernel->queues[i].state;
        *queue = (struct aicore_queue){ routes[sequence->is_cube][i], 2 };
        aicpu_abi_core_open_queue("InitBuffer", queue, 2);
        for (int j = 0; j < 2; j++)
            aicpu_abi_core_place_buffer("InitBuffer", queue, j, (56 + 2 * i + j) << 10, 1024);
    }
}

static void step_queue(struct queue *queue, int step)
{
    unsigned *done = queue->done;
    if (step ? done[step] == done[step - 1] : done[0] == done[3] + 2)
        return;
    struct aicore_tensor_view *tensor = &queue->tensors[done[step]++ % 2];
    if (step == 0)
        *tensor = aicpu_abi_core_alloc_tensor(&queue->state);
    else if (step == 1)
        aicpu_abi_core_enqueue(&queue->state, tensor, queue->state.route);
    else if (step == 2)
        aicpu_abi_core_dequeue(&queue->state, queue->state.route);
    else
        aicpu_abi_core_free_tensor(&queue->state, tensor);
}

/* Sets the flag, or waits for it if it is set. So other calls come between the two. */
static void toggle_flag(struct kernel *kernel, uint32_t event)
{
    if ((kernel->is_set[event] ^= true))
        aicpu_abi_core_set_flag(event, 1);
    else
        aicpu_abi_core_wait_flag(event, 1);
}

static void order_at_random(struct sequence *sequence, struct kernel *kernel)
{
    const enum pipe from = any_pipe(sequence), to = any_pipe(sequence);
    struct queue *queue = &kernel->queues[PICK(0, 2)];
    if (PICK(0, 1)) {
        for (int step = PICK(0, 3), count = PICK(1, 4); count--; step++)
            step_queue(queue, step % 4);
    } else if (oracle_has_event(sequence->is_cube, from, to)) {
        toggle_flag(kernel, 8 * from + to);
    } else if (from != S) {
        aicpu_abi_core_barrier(from);
    }
}

static void signal_pipe(enum pipe from, enum pipe to)
{
    aicpu_abi_core_set_flag(8 * from + to, 0);
    aicpu_abi_core_wait_flag(8 * from + to, 0);
}

static void order_on_purpose(struct sequence *sequence, enum pipe from, enum pipe to)
{
    const bool is_cube = sequence->is_cube;
    const enum pipe through = any_pipe(sequence);
    if (oracle_has_event(is_cube, from, through) && oracle_has_event(is_cube, through, to)) {
        signal_pipe(from, through);
        signal_pipe(through, to);
    } else if (oracle_has_event(is_cube, from, to)) {
        signal_pipe(from, to);
    } else if (from != S || to != S) {
        aicpu_abi_core_barrier(from == to ? from : ALL);
    }
}

void run_sequence(struct sequence *sequence)
{
    static const int percentages[] = { 0, 40, 70, 85, 95, 100 };
    const int care = percentages[PICK(0, COUNT_OF(percentages) - 1)];
    struct kernel kernel = { 0 };
    open_queues(sequence, &kernel);
    given_site = 1;
    for (int calls = PICK(4, 20); calls--;) {
        const enum pipe pipe = any_pipe(sequence);
        for (int count = PICK(0, 4); count--;)
            order_at_random(sequence, &kernel);
        for (enum pipe other = S; other < ALL; other++) {
            if (kernel.is_ahead[other][pipe] && PICK(1, 100) <= care) {
                order_on_purpose(sequence, other, pipe);
                kernel.is_ahead[other][pipe] = false;
            }
            kernel.is_ahead[pipe][other] = true;
        }
        given_site++;
        call_at_random(sequence, pipe);
        given_site++;
    }
    for (uint32_t event = 0; event < AICORE_EVENTS; event++)
        if (kernel.is_set[event])
            toggle_flag(&kernel, event);
}
