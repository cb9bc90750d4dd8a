/* machine.h: the registers that a signal handler finds in its third argument. */
#ifndef AICPU_CORE_FAULT_MACHINE_H
#define AICPU_CORE_FAULT_MACHINE_H

#include <stddef.h>
#include <stdint.h>
#include <ucontext.h>

#if !defined(__x86_64__) && !defined(__aarch64__)
#error "aicpu supports x86-64 and AArch64"
#endif

static inline uintptr_t aicpu_program_counter(const ucontext_t *machine)
{
#if defined(__x86_64__)
    return (uintptr_t)machine->uc_mcontext.gregs[REG_RIP];
#else
    return (uintptr_t)machine->uc_mcontext.pc;
#endif
}

static inline uintptr_t aicpu_stack_pointer(const ucontext_t *machine)
{
#if defined(__x86_64__)
    return (uintptr_t)machine->uc_mcontext.gregs[REG_RSP];
#else
    return (uintptr_t)machine->uc_mcontext.sp;
#endif
}

/* The register that holds a return address, or NULL where calls put it on the stack. */
static inline uintptr_t *aicpu_link_register(ucontext_t *machine)
{
#if defined(__x86_64__)
    (void)machine;
    return NULL;
#else
    return (uintptr_t *)&machine->uc_mcontext.regs[30];
#endif
}

/* For a function that is entered by a return. On x86-64 that leaves the stack misaligned. */
#if defined(__x86_64__)
#define AICPU_RETURN_TARGET __attribute__((force_align_arg_pointer))
#else
#define AICPU_RETURN_TARGET
#endif

#endif
