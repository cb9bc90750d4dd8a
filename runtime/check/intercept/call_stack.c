/* call_stack.c: keeps each thread's call stack, from the hooks that instrumented code calls when a
 * function is entered and left. A report needs it when the access is inside a library's header. */
#include "check/intercept/got_patch.h"
#include "check/order/thread.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Inside a hook or a wrapper: the stack pointer of the function that called it. */
#define CALLERS_STACK ((uintptr_t)__builtin_dwarf_cfa())

__attribute__((noinline)) static struct check_thread *first_entry(void)
{
    CHECK_LOCKED
    check_this_thread();
    return check_self.thread;
}

ALWAYS_INLINE void enter(uintptr_t caller, uintptr_t stack)
{
    struct check_thread *thread = check_self.thread;
    if (!thread && !(thread = first_entry()))
        return;
    if (thread->depth++ >= CHECK_MAX_DEPTH)
        return;
    thread->frames[thread->depth - 1] =
        (struct check_frame){ caller, thread->context, stack, check_self.device_depth };
    const uint64_t hash = caller * CHECK_MIX;
    thread->context |= UINT64_C(1) << (hash >> 58) | UINT64_C(1) << (hash >> 52 & 63);
}

ALWAYS_INLINE void leave(void)
{
    struct check_thread *thread = check_self.thread;
    if (thread && thread->depth && --thread->depth < CHECK_MAX_DEPTH)
        thread->context = thread->frames[thread->depth].context;
}

CHECK_HOOK(void, __tsan_func_entry, uintptr_t caller)
{
    enter(caller, CALLERS_STACK);
}

CHECK_HOOK(void, __tsan_func_exit, void)
{
    leave();
}

/* The driver makes .aicpu files call these two instead. The constructors of their statics run on a
 * host thread, and `device_depth` is how the memory that those allocate is known to be the
 * kernels'. */
CHECK_HOOK(void, aicpu_abi_check_enter, uintptr_t caller)
{
    enter(caller, CALLERS_STACK);
    check_self.device_depth++;
    check_self.has_entered_device_file = true;
}

CHECK_HOOK(void, aicpu_abi_check_leave, void)
{
    check_self.device_depth--;
    leave();
}

void *cxa_begin_catch(void *exception) __asm__("__cxa_begin_catch");

/* In code from clang, a function that an exception leaves does not call its hook. This drops the
 * frames of such functions, which are those below the one that catches. */
static void *wrap_begin_catch(void *exception)
{
    struct check_thread *thread = check_self.thread;
    if (!thread)
        return cxa_begin_catch(exception);
    for (uint32_t depth = thread->depth < CHECK_MAX_DEPTH ? thread->depth : CHECK_MAX_DEPTH;
         depth && thread->frames[depth - 1].stack < CALLERS_STACK;) {
        thread->depth = --depth;
        thread->context = thread->frames[depth].context;
        check_self.device_depth = thread->frames[depth].device_depth;
    }
    return cxa_begin_catch(exception);
}

const struct check_wrapper check_exception_wrappers[] = {
    { "__cxa_begin_catch", (void (*)(void))wrap_begin_catch },
    { NULL, NULL },
};
