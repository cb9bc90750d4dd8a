/* aicore.h: the state of one AI Core, and how a call from a kernel begins and fails.
 *
 * Every function that a kernel calls has the same shape:
 *
 *     struct aicore *core = AICORE_ENTER("Add");
 *     AICORE_REQUIRE(count >= 0, "the count is %d", count);
 *     ...
 *     if (aicore_issue(core, &instruction))
 *         ...
 *
 * It does all its work before it returns. So a core's calls take effect in program order, although
 * on the device they would run on several pipes at once. Only the core's own thread uses its state.
 */
#ifndef AICPU_AICORE_STATE_AICORE_H
#define AICPU_AICORE_STATE_AICORE_H

#include <aicpu/aicore/dma_abi.h>
#include <inttypes.h>

#include "aicore/state/control.h"
#include "aicore/state/cube_registers.h"
#include "aicore/state/launch.h"
#include "aicore/state/pipe.h"
#include "aicore/state/results.h"

/* The vendor's "data block": the unit in which local memory is aligned and copied. */
#define DATA_BLOCK_BYTES 32

/* The ids that each event between two pipes has. */
#define EVENT_IDS 8

/* Global memory, and then the buffers that each core has for itself. */
enum aicore_buffer {
    BUFFER_GM,
    BUFFER_UB,  /* the unified buffer, which holds the vector unit's operands */
    BUFFER_L1,  /* holds matrices on their way to L0A and L0B */
    BUFFER_L0A, /* the cube unit's left input */
    BUFFER_L0B, /* its right input */
    BUFFER_L0C, /* its result */
    BUFFER_BT,  /* the bias table */
    BUFFER_FB,  /* the Fixpipe buffer */
    BUFFER_KINDS
};

/* What the core's TPipe has given out. */
struct tpipe_state {
    void *owner;                      /* the TPipe object, or NULL if there is none */
    uint32_t next[BUFFER_KINDS];      /* the first free address in each buffer */
    uint32_t buffers;                 /* of all its queues and TBufs */
    uint8_t taken_ids[AICORE_EVENTS]; /* a bit for each id that AllocEventID gave */
    struct aicore_tensor_view spm;    /* it has no memory before InitSpmBuffer */

    /* How many buffers of the queues at each position are taken, and used. See aicore_queue. */
    struct buffer_counts {
        uint16_t taken, used;
    } queues[AICORE_POSITIONS];
};

/* A part of local memory that has been handed out. See memory/claims.h. */
struct claim {
    uint32_t start, end;
    enum aicore_buffer buffer;
};

#define MAX_CLAIMS 96

struct claims {
    unsigned count;
    struct claim list[MAX_CLAIMS];
};

/* Chooses the lanes of the vector unit's calls. See vector/mask.h. */
struct mask_register {
    bool is_counter;
    uint64_t words[2]; /* the low one first */
};

#define DEFAULT_MASK ((struct mask_register){ false, { UINT64_MAX, UINT64_MAX } })

/* What GetMrgSortResult reads: how many records the latest MrgSort took from each list. */
struct merge_register {
    bool is_valid; /* the device defines it only after a merge that stops at a list's end */
    uint16_t taken[4];
};

/* The register that SetDeqScale writes. See vector/cast_dequant.c. */
struct deq_scale {
    enum deq_form {
        DEQ_UNSET,
        DEQ_HALF,
        DEQ_ENTRY,
        DEQ_TABLE
    } form;
    uint64_t bits;
    struct aicore_tensor_view table;
};

/* The running call on a Matmul object, and what ends its work on the device. */
struct product_call {
    const struct aicore_matmul *object;
    enum product_end {
        PRODUCT_RETURNS,   /* it is synchronous */
        PRODUCT_AWAITED,   /* WaitIterateAll */
        PRODUCT_UNAWAITED, /* a later call, or a wait for another core */
        PRODUCT_FETCHED,   /* GetTensorC */
    } end;
};

#define RECENT_REFERENCES 16

/* What the checker needs to know of the elements that the kernel has been given. See
 * scalar/element.c. */
struct references {
    const char *ub;        /* NULL until operator() of a local tensor is called */
    const void *issued[2]; /* the element that a GetValue, or a SetValue, is about to access */
    const void *global[RECENT_REFERENCES]; /* from the latest calls of a global operator() */
    unsigned global_count;
};

struct instruction;

struct aicore {
    struct aicore_launch *launch;
    uint32_t run; /* as launch.h numbers them, or AICPU_PROBE */
    enum aicore_unit unit;
    uint32_t index; /* what GetBlockIdx() returns */
    unsigned arch;  /* the kernel's __NPU_ARCH__ */

    /* The call that is running, for error messages and for the checker. */
    const char *call;
    uintptr_t caller;            /* its return address in the kernel */
    uint64_t first_tick_of_call; /* 0 until the checker has seen an instruction of it */

    struct local_memory *memory; /* NULL until a buffer is used */
    struct tpipe_state tpipe;
    struct claims claims;
    struct result_registers results;
    uint32_t allocations; /* how often it has called AllocTensor */
    unsigned tags;        /* how many memory/tag.c keeps */
    struct mask_register mask;
    struct merge_register merge;
    bool has_set_mask; /* whether the kernel has ever written the mask register itself */
    uint64_t control;  /* see state/control.h */
    uint8_t set_flags[AICORE_EVENTS]; /* a bit for each id that is set and not yet waited for */
    uint8_t extra_sets[AICORE_EVENTS][EVENT_IDS]; /* how often such a flag has been set again */
    unsigned all_extra_sets;
    enum aicore_atomic atomic; /* how DMA stores to global memory */
    enum aicore_dtype atomic_dtype;
    bool has_pad_value;   /* whether SetPadValue has been called */
    uint64_t pad_pattern; /* its value, as dma_pattern() repeats it */
    struct load3d_registers load3d;
    struct mmad_registers mmad;
    struct fixpipe_registers fixpipe;
    struct aicore_image image; /* what SetAippFunctions has set */
    struct deq_scale deq_scale;
    uint8_t *system_workspace; /* NULL until the kernel names one */
    bool has_matmul;           /* whether this core does the work of a Matmul object */
    bool is_in_callback;       /* of such an object; the device runs those on the cube core */
    uint32_t matmuls;          /* how many such objects it has initialised */

    /* Only the checker uses these. The counts are those of arrays in scratch memory. */
    const struct aicore_matmul *open_matmul; /* it has computed, and has not had its End */
    struct product_call product;             /* see issue/running_products.h */
    unsigned running_accesses;
    uint64_t product_sources; /* a hash; see issue/shared_product.c */
    bool has_stored_product;
    unsigned lifetimes;                /* see memory/lifetime.h */
    struct own_accesses *own_accesses; /* see issue/withheld.h */
    unsigned collected_accesses;
    const struct check_origin *atomic_origin, *counter_origin; /* see sync/leftovers.h */

    /* These are NULL without the checker. */
    struct pipe_clocks *clocks; /* see order/clocks.h */
    struct hazards *hazards;    /* see hazard/hazards.h */
    void (*check_hazards)(struct aicore *core, const struct instruction *instruction);

    struct references references;

    /* See issue/watch.h. The second field joins the accesses of all four. */
    struct aicore_watch watches[AICORE_WATCHES];
    uint32_t watched_accesses;

    /* See issue/trace.h. Only tests set it. */
    void (*tracer)(const char *data, int64_t first_bit, size_t bits, unsigned access);

    /* A cache for issue/bounds.c, since finding an allocation takes a lock. */
    struct aicpu_allocation recent_allocations[4];
    unsigned allocation_lookups;
    char *ub;        /* it also keeps where UB is, and how much of it the core has reached */
    size_t ub_bytes; /* 0 until then */

    /* For sync/blocking.c, which notices when the core waits for another one. */
    unsigned polls;
    const void *last_polled;
    unsigned repeated_polls; /* of that address, in a row */
    unsigned refused_yields; /* how often no thread could be started for another core */
    const char *last_copied; /* the source of the latest copy from global memory */
    const char *unread_copy; /* where the checker's latest fetch went, until a scalar read of UB */
    bool is_blocking;        /* the pool has been told that this worker waits */

    /* See undefined/flow.h. aicore_issue() lies in a lower layer, so it calls through a pointer. */
    void (*follow_undefined)(struct aicore *core, const struct instruction *instruction);
    struct undefined_shadow *undefined; /* NULL until the checker needs it */

    bool is_deadlocked; /* makes the core's failure a deadlock report */
};

/* The core that this thread is running, or NULL outside an AI Core kernel. */
extern _Thread_local struct aicore *aicore_current;

/* Records which call is running, and returns the core. Use it in the exported function itself, so
 * that the return address is in the kernel. Outside a kernel, it aborts the program. */
#define AICORE_ENTER(call) aicore_enter(call, (uintptr_t)__builtin_return_address(0))
struct aicore *aicore_enter(const char *call, uintptr_t caller);

/* Fails the task, and leaves the kernel with a long jump. The message gets the call's name. */
__attribute__((format(printf, 1, 2))) _Noreturn void aicore_fail(const char *format, ...);

#define AICORE_REQUIRE(condition, ...) ((condition) ? (void)0 : aicore_fail(__VA_ARGS__))

/* For a kernel that did not begin by calling aicpu_abi_core_begin(). */
_Noreturn void aicore_fail_missing_prologue(void);

/* Whether this core has the unit that a call needs. Both kinds of core in a mixed kernel run the
 * same code, and each skips the other's calls. If no core has the unit, this fails the task. */
bool aicore_has_unit(const struct aicore *core, enum aicore_unit unit);

#endif
