/* tsan_access.c: the functions that code compiled with -fsanitize=thread calls before each load and
 * store. The compilers fix their names.
 *
 * This is the checker's hot path. The common case, a scalar access whose transition is cached, is
 * inlined into each hook, and makes no call and takes no lock.
 */
#include "check/detect/access.h"
#include "check/detect/sync.h"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* For an address outside the arena: a quick test that the access needs no check. */
ALWAYS_INLINE bool is_private(uintptr_t address)
{
    if (!check_self.is_kernel)
        return !atomic_load_explicit(&check_tracks_host_memory, memory_order_relaxed);
    return address - check_self.stack < check_self.stack_size ||
           (check_is_kernel_owned(address) && !check_self.range &&
            address - check_self.ub >= check_self.ub_size);
}

static bool has_tsan_hook(size_t size)
{
    return size <= 16 && !(size & (size - 1));
}

__attribute__((noinline)) static void slow_path(uintptr_t address, size_t size,
                                                enum check_kind kind, uintptr_t code)
{
    const struct check_access access = { address, size, kind, .code = code };
    if (kind == CHECK_READ)
        check_scalar(&access);
    else
        check_range(&access);
}

ALWAYS_INLINE void scalar(uintptr_t address, size_t size, enum check_kind kind, uintptr_t code)
{
    struct check_thread *thread = check_self.thread;
    if (!check_in_arena(address)) {
        if (is_private(address))
            return;
    } else if (address % size == 0 && thread && thread->actor && !check_self.has_partial_tensors) {
        check_cell *cell = check_arena_cell(address);
        const check_cell old = __atomic_load_n(cell, __ATOMIC_RELAXED);
        const unsigned bytes =
            size < CHECK_WORD ? ((1U << size) - 1) << address % CHECK_WORD : CHECK_ALL_BYTES;
        if ((size <= CHECK_WORD || __atomic_load_n(cell + 1, __ATOMIC_RELAXED) == old) &&
            (kind != CHECK_READ || !(old & bytes)) &&
            check_try_cached_transition(thread, check_transition_key(thread, code, kind, bytes),
                                        cell, old, kind == CHECK_READ ? 0 : bytes,
                                        size > CHECK_WORD))
            return;
    }
    slow_path(address, size, kind, code);
}

/* The compiler shows the copy of a struct as a read and a write of the same size, one directly
 * after the other and in either order. Pair them, to pass unwritten bytes on as memcpy does. */
static void aggregate(uintptr_t address, size_t size, bool is_write, uintptr_t code)
{
    struct check_thread *thread = check_self.thread;
    check_self.last_load = is_write ? 0 : address;
    if (check_in_arena(address) || !is_private(address))
        check_range(&(struct check_access){ address, size, is_write ? CHECK_WRITE : CHECK_READ,
                                            .code = code });
    if (!thread)
        return;
    const struct check_half_copy other = thread->half_copy;
    const bool is_second = other.size == size && other.is_write != is_write;
    thread->half_copy = (struct check_half_copy){ address, is_second ? 0 : size, is_write };
    if (is_second && check_in_arena(address) && check_in_arena(other.address))
        check_carry(is_write ? address : other.address, is_write ? other.address : address, size);
}

static void volatile_load(uintptr_t address, size_t size, uintptr_t code)
{
    check_self.last_load = address;
    if (address - check_self.stack < check_self.stack_size)
        return;
    if (!check_self.is_aicore)
        check_poll(address);
    if (check_in_arena(address) || !is_private(address))
        check_scalar(&(struct check_access){ address, size, CHECK_FLAG_LOAD, .code = code });
}

static void volatile_store(uintptr_t address, size_t size, uintptr_t code)
{
    if (address - check_self.stack < check_self.stack_size)
        return;
    if (check_self.is_aicore) {
        slow_path(address, size, CHECK_WRITE, code);
        return;
    }
    const bool is_bare = check_self.is_kernel && !check_self.thread->actor->has_had_barrier;
    const struct check_access access = { address, size,
                                         is_bare ? CHECK_BARE_STORE : CHECK_FLAG_STORE,
                                         .code = code };
    check_range(&access);
    check_flag_store(&access);
}

#define SCALAR_HOOKS(size)                                                                         \
    CHECK_HOOK(void, __tsan_read##size, uintptr_t at)                                              \
    {                                                                                              \
        scalar(at, size, CHECK_READ, CHECK_CALLER);                                                \
    }                                                                                              \
    CHECK_HOOK(void, __tsan_write##size, uintptr_t at)                                             \
    {                                                                                              \
        scalar(at, size, CHECK_WRITE, CHECK_CALLER);                                               \
    }

#define AGGREGATE_HOOKS(prefix, size)                                                              \
    CHECK_HOOK(void, prefix##read##size, uintptr_t at)                                             \
    {                                                                                              \
        aggregate(at, size, false, CHECK_CALLER);                                                  \
    }                                                                                              \
    CHECK_HOOK(void, prefix##write##size, uintptr_t at)                                            \
    {                                                                                              \
        aggregate(at, size, true, CHECK_CALLER);                                                   \
    }

#define VOLATILE_HOOKS(prefix, size)                                                               \
    CHECK_HOOK(void, prefix##read##size, uintptr_t at)                                             \
    {                                                                                              \
        volatile_load(at, size, CHECK_CALLER);                                                     \
    }                                                                                              \
    CHECK_HOOK(void, prefix##write##size, uintptr_t at)                                            \
    {                                                                                              \
        volatile_store(at, size, CHECK_CALLER);                                                    \
    }

#define OTHER_HOOKS(size)                                                                          \
    AGGREGATE_HOOKS(__tsan_unaligned_, size)                                                       \
    VOLATILE_HOOKS(__tsan_volatile_, size)                                                         \
    VOLATILE_HOOKS(__tsan_unaligned_volatile_, size)

/* With clang, the driver adds a second hook to each access, for the sake of those that
 * ThreadSanitizer skips. They come to the two hooks at the end of this file, which take a size.
 * These have nothing left to do. An optimised file calls its own copies of them, from
 * aicpu_check.h, unless it was preprocessed without --check. */
#define SECOND_HOOKS(size)                                                                         \
    CHECK_HOOK(void, aicpu_abi_check_load##size, void) {}                                          \
    CHECK_HOOK(void, aicpu_abi_check_store##size, void) {}

// clang-format off
SCALAR_HOOKS(1) SCALAR_HOOKS(2) SCALAR_HOOKS(4) SCALAR_HOOKS(8) AGGREGATE_HOOKS(__tsan_, 16)
OTHER_HOOKS(1) OTHER_HOOKS(2) OTHER_HOOKS(4) OTHER_HOOKS(8) OTHER_HOOKS(16)
SECOND_HOOKS(1) SECOND_HOOKS(2) SECOND_HOOKS(4) SECOND_HOOKS(8) SECOND_HOOKS(16)

CHECK_HOOK(void, __tsan_read_range, uintptr_t at, size_t size) { aggregate(at, size, false, CHECK_CALLER); }
CHECK_HOOK(void, __tsan_write_range, uintptr_t at, size_t size) { aggregate(at, size, true, CHECK_CALLER); }
CHECK_HOOK(void, __tsan_vptr_read, uintptr_t at) { scalar(at, sizeof at, CHECK_READ, CHECK_CALLER); }
CHECK_HOOK(void, __tsan_vptr_update, uintptr_t at) { scalar(at, sizeof at, CHECK_WRITE, CHECK_CALLER); }
// clang-format on

/* A load of a usual size comes here if it is unaligned, and has then just been checked. But so does
 * a struct of that size that is passed on the stack, which has not. */
CHECK_HOOK(void, aicpu_abi_check_loadN, uintptr_t at, size_t size)
{
    const bool is_checked = has_tsan_hook(size) && check_self.last_load == at;
    if (!is_checked)
        aggregate(at, size, false, CHECK_CALLER);
    check_self.last_load = 0;
}

CHECK_HOOK(void, aicpu_abi_check_storeN, uintptr_t at, size_t size)
{
    if (!has_tsan_hook(size))
        aggregate(at, size, true, CHECK_CALLER);
}
// NOLINTEND(bugprone-macro-parentheses)
