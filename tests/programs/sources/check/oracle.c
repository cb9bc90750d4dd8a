/* oracle.c FIRST_SEED COUNT: runs random stream programs under the checker, and compares its
 * verdicts with the transitive closure of each program's order, which is worked out here.
 *
 * Half of the programs are right. The others are a right one less one synchronisation, and so are
 * either barely wrong, or right by some other path.
 */
#include <aicpu/aicpu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define STREAMS 4
#define HOST STREAMS
#define STEPS 48
#define SIZE 48

#define OK(call) ((call) ? (fprintf(stderr, "%s failed\n", #call), _exit(1)) : (void)0)

enum {
    DEVICE_0,
    DEVICE_1,
    PINNED,
    BUFFERS
};

enum op {
    KERNEL,
    COPY,
    BLOCKING_COPY,
    HOST_ACCESS,
    CALLBACK,
    RECORD,
    WAIT,
    SYNC_EVENT,
    QUERY_EVENT,
    NOTIFY,
    AWAIT_NOTIFY,
    VALUE_WRITE,
    VALUE_WAIT,
    SYNC_STREAM,
    QUERY_STREAM,
    SYNC_DEVICE,
    NOTHING
};

struct range {
    int buffer, start, size;
};

struct step {
    enum op op;
    int stream;
    int blocks;
    int signal; /* the step that it waits for */
    struct range read, write;
};

struct program {
    int count;
    struct step steps[STEPS];
};

static uint64_t state;

static int below(int limit)
{
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int)(state >> 33) % limit;
}

/* The oracle. */

static bool is_on_host(enum op op)
{
    return op == BLOCKING_COPY || op == HOST_ACCESS || op == SYNC_EVENT || op == QUERY_EVENT ||
           op >= SYNC_STREAM;
}

static bool overlap(struct range a, struct range b)
{
    return a.size && b.size && a.buffer == b.buffer && a.start < b.start + b.size &&
           b.start < a.start + a.size;
}

/* Sets of steps, as bits: for each step, those that have ended before it begins. */
static void find_pasts(const struct program *program, uint64_t *pasts)
{
    uint64_t done[STREAMS + 1] = { 0 };
    for (int i = 0; i < program->count; i++) {
        const struct step *step = &program->steps[i];
        const int lane = is_on_host(step->op) ? HOST : step->stream;
        pasts[i] = done[HOST] | done[lane];
        if (step->signal >= 0 && step->op != NOTHING)
            pasts[i] |= pasts[step->signal];
        for (int stream = 0; stream < STREAMS; stream++)
            if (step->op == SYNC_DEVICE ||
                ((step->op == SYNC_STREAM || step->op == QUERY_STREAM) && step->stream == stream))
                pasts[i] |= done[stream];
        done[lane] = pasts[i] | UINT64_C(1) << i;
    }
}

static bool race(const struct program *program, const uint64_t *pasts, int early, int late)
{
    const struct step *a = &program->steps[early];
    const struct step *b = &program->steps[late];
    return (early == late ? a->blocks > 1 : !(pasts[late] >> early & 1)) &&
           (overlap(a->write, b->write) || overlap(a->write, b->read) ||
            overlap(a->read, b->write));
}

/* Returns a step that races with `late`, or -1. */
static int find_rival(const struct program *program, int late)
{
    uint64_t pasts[STEPS];
    find_pasts(program, pasts);
    for (int early = late; early >= 0; early--)
        if (race(program, pasts, early, late))
            return early;
    return -1;
}

/* The generator. */

static struct range any_range(int buffer, int size)
{
    return (struct range){ buffer, below(SIZE - size + 1), size };
}

static struct step any_access(void)
{
    struct step step = { below(2) ? KERNEL : below(CALLBACK + 1), below(STREAMS), 1, -1 };
    const int size = 1 + below(20);
    if (step.op == COPY || step.op == BLOCKING_COPY) {
        const int from = below(BUFFERS);
        step.read = any_range(from, size);
        step.write = any_range((from + 1 + below(BUFFERS - 1)) % BUFFERS, size);
        return step;
    }
    step.read = any_range(step.op == KERNEL ? below(2) : PINNED, below(20));
    step.write = any_range(step.op == KERNEL ? below(2) : PINNED, below(3) ? size : 0);
    if (step.op == KERNEL && !step.write.size)
        step.blocks += below(6);
    return step;
}

static void add(struct program *program, enum op op, int stream, int signal)
{
    program->steps[program->count++] = (struct step){ op, stream, 1, signal };
}

static void add_order(struct program *program, int from, const struct step *to)
{
    const int signal = program->count;
    const int way = below(is_on_host(to->op) ? 5 : 20);
    if (way < 3) {
        add(program, SYNC_STREAM + way, from, -1);
    } else if (way < 5) {
        add(program, RECORD, from, -1);
        add(program, way == 3 ? SYNC_EVENT : QUERY_EVENT, from, signal);
    } else {
        const enum op kind = (enum op[]){ RECORD, NOTIFY, VALUE_WRITE }[way % 3];
        add(program, kind, from, -1);
        add(program, kind + 1, below(4) ? to->stream : below(STREAMS), signal);
    }
}

static struct program generate(void)
{
    struct program program = { 0 };
    for (const int length = 8 + below(STEPS - 12); program.count < length;) {
        const struct step access = any_access();
        while (program.count < length) {
            program.steps[program.count++] = access;
            const int rival = find_rival(&program, program.count - 1);
            if (rival < 0)
                break;
            program.count--;
            add_order(&program, program.steps[rival].stream, &access);
        }
    }
    for (int tries = below(2) * 100; tries > 0; tries--) {
        struct step *step = &program.steps[below(program.count)];
        if (step->signal >= 0 || step->op >= SYNC_STREAM) {
            step->op = NOTHING;
            break;
        }
        if (step->op == KERNEL && below(10) == 0) {
            step->blocks++;
            break;
        }
    }
    return program;
}

/* The interpreter. */

struct touch {
    char *read, *write;
    int read_size, write_size;
};

static uint32_t touch(void *args)
{
    const struct touch *what = args;
    char sum = 0;
    for (int i = 0; i < what->read_size; i++)
        sum = (char)(sum + what->read[i]);
    __asm__ volatile("" : : "r"(sum));
    for (int i = 0; i < what->write_size; i++)
        what->write[i] = 1;
    return 0;
}

static void call_back(void *args)
{
    touch(args);
}

static aclrtStream streams[STREAMS];
static char *buffers[BUFFERS];
static uint64_t *words;

static void synchronize(const struct step *step, int index)
{
    static void *signals[STEPS];
    aclrtStream stream = streams[step->stream];
    aclrtStreamStatus status = ACL_STREAM_STATUS_NOT_READY;
    aclrtEventRecordedStatus recorded = ACL_EVENT_RECORDED_STATUS_NOT_READY;
    switch (step->op) {
    case RECORD:
        OK(aclrtCreateEvent(&signals[index]) || aclrtRecordEvent(signals[index], stream));
        break;
    case NOTIFY:
        OK(aclrtCreateNotify(&signals[index], 0) || aclrtRecordNotify(signals[index], stream));
        break;
    case VALUE_WRITE:
        OK(aclrtValueWrite(&words[index], 1, 0, stream));
        break;
    case WAIT:
        OK(aclrtStreamWaitEvent(stream, signals[step->signal]));
        break;
    case AWAIT_NOTIFY:
        OK(aclrtWaitAndResetNotify(signals[step->signal], stream, 0));
        break;
    case VALUE_WAIT:
        OK(aclrtValueWait(&words[step->signal], 1, ACL_STREAM_WAIT_VALUE_EQ, stream));
        break;
    case SYNC_EVENT:
        OK(aclrtSynchronizeEvent(signals[step->signal]));
        break;
    case QUERY_EVENT:
        while (recorded == ACL_EVENT_RECORDED_STATUS_NOT_READY)
            OK(aclrtQueryEventStatus(signals[step->signal], &recorded));
        break;
    case SYNC_STREAM:
        OK(aclrtSynchronizeStream(stream));
        break;
    case QUERY_STREAM:
        while (status == ACL_STREAM_STATUS_NOT_READY)
            OK(aclrtStreamQuery(stream, &status));
        break;
    case SYNC_DEVICE:
        OK(aclrtSynchronizeDevice());
        break;
    default:
        break;
    }
}

/* A launch's line is the number of its step, plus 1. */
static void perform(const struct step *step, int index)
{
    static struct touch touches[STEPS];
    struct touch *what = &touches[index];
    *what = (struct touch){ buffers[step->read.buffer] + step->read.start,
                            buffers[step->write.buffer] + step->write.start, step->read.size,
                            step->write.size };
    aclrtStream stream = streams[step->stream];
    const size_t size = (size_t)step->write.size;
    if (step->op == KERNEL)
        OK(aicpu_launch_at("touch", "step", index + 1, touch, step->blocks, stream, what,
                           sizeof *what));
    else if (step->op == COPY)
        OK(aclrtMemcpyAsync(what->write, size, what->read, size, ACL_MEMCPY_DEFAULT, stream));
    else if (step->op == BLOCKING_COPY)
        OK(aclrtMemcpy(what->write, size, what->read, size, ACL_MEMCPY_DEFAULT));
    else if (step->op == HOST_ACCESS)
        touch(what);
    else if (step->op == CALLBACK)
        OK(aclrtLaunchHostFunc(stream, call_back, what));
    else
        synchronize(step, index);
}

static void interpret(const struct program *program)
{
    OK(aclrtSetDevice(0));
    for (int i = 0; i < STREAMS; i++)
        OK(aclrtCreateStream(&streams[i]));
    for (int i = 0; i < BUFFERS; i++) {
        void **buffer = (void **)&buffers[i];
        OK(i == PINNED ? aclrtMallocHost(buffer, SIZE) : aclrtMalloc(buffer, SIZE, 0));
        OK(aclrtMemset(*buffer, SIZE, 0, SIZE));
    }
    const size_t size = STEPS * sizeof *words;
    OK(aclrtMalloc((void **)&words, size, 0) || aclrtMemset(words, size, 0, size));
    for (int i = 0; i < program->count; i++)
        perform(&program->steps[i], i);
    OK(aclrtSynchronizeDevice());
}

/* The comparison. */

/* Every error must be a race, and where it names two launches, those must race. */
static bool reports_are_true(const struct program *program, FILE *reports, int *count)
{
    uint64_t pasts[STEPS];
    find_pasts(program, pasts);
    bool are_true = true;
    int first = -1;
    for (char line[512]; fgets(line, sizeof line, reports);) {
        const char *launch = strstr(line, "launched at step:");
        const int step = launch ? (int)strtol(strchr(launch, ':') + 1, NULL, 10) - 1 : -1;
        if (strstr(line, "aicpu: error: ")) {
            are_true &= strstr(line, ": race: ") != NULL;
            ++*count;
            first = -1;
        } else if (launch && first >= 0) {
            are_true &= race(program, pasts, first, step);
        } else if (launch) {
            first = step;
        }
    }
    return are_true;
}

static bool agrees(const struct program *program, long seed, bool is_wrong)
{
    FILE *reports = tmpfile();
    fflush(NULL);
    if (fork() == 0) {
        char schedule[32];
        snprintf(schedule, sizeof schedule, "random:%ld", seed);
        /* Under the other two, each query would wait for the clock. */
        bool polls = false;
        for (int i = 0; i < program->count; i++)
            polls |= program->steps[i].op == QUERY_EVENT || program->steps[i].op == QUERY_STREAM;
        setenv("AICPU_SCHEDULE",
               polls || seed % 3 == 0 ? "eager"
               : seed % 3 == 1        ? "lazy"
                                      : schedule,
               1);
        dup2(fileno(reports), STDERR_FILENO);
        interpret(program);
        exit(0);
    }
    int status;
    wait(&status);
    rewind(reports);
    int count = 0;
    const bool are_true = reports_are_true(program, reports, &count);
    fclose(reports);
    return are_true && WIFEXITED(status) && WEXITSTATUS(status) == (is_wrong ? 66 : 0) &&
           (count > 0) == is_wrong;
}

int main(int argc, char **argv)
{
    const long first = argc > 2 ? strtol(argv[1], NULL, 10) : 1;
    const long count = argc > 2 ? strtol(argv[2], NULL, 10) : 1000;
    long wrong = 0;
    long disagreements = 0;
    for (long seed = first; seed < first + count && disagreements < 10; seed++) {
        state = (uint64_t)seed * 0x9E3779B97F4A7C15U;
        const struct program program = generate();
        bool is_wrong = false;
        for (int i = 0; i < program.count; i++)
            is_wrong |= find_rival(&program, i) >= 0;
        wrong += is_wrong;
        if (!agrees(&program, seed, is_wrong)) {
            printf("seed %ld: the oracle says %s\n", seed, is_wrong ? "wrong" : "right");
            disagreements++;
        }
    }
    printf("%ld right, %ld wrong, %ld disagreements\n", count - wrong, wrong, disagreements);
    return disagreements || !wrong || wrong == count;
}
