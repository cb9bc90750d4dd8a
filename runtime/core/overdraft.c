#include "core/overdraft.h"

#include <gnu/libc-version.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <time.h>

#include "core/thread.h"
#include "core/tuning.h"

#define LOAN (AICPU_STACK_GUARD / 2)
#define LOOK_INTERVAL (20 * AICPU_US)

static uintptr_t library_start;
static uintptr_t library_size;

static AICPU_THREAD_LOCAL struct {
    char *loan; /* just below the stack */
    bool is_lent;
    timer_t timer;
} own;

static int find_library(struct dl_phdr_info *module, size_t size, void *unused)
{
    (void)size, (void)unused;
    for (size_t i = 0; i < module->dlpi_phnum; i++) {
        const uintptr_t start = module->dlpi_addr + module->dlpi_phdr[i].p_vaddr;
        if ((uintptr_t)gnu_get_libc_version - start < module->dlpi_phdr[i].p_memsz &&
            *module->dlpi_name) {
            library_start = start;
            library_size = module->dlpi_phdr[i].p_memsz;
        }
    }
    return library_size != 0;
}

__attribute__((constructor)) static void locate_library(void)
{
    dl_iterate_phdr(find_library, NULL);
}

void aicpu_overdraft_prepare(void)
{
    pthread_attr_t attributes;
    void *lowest;
    if (pthread_getattr_np(pthread_self(), &attributes))
        return;
    pthread_attr_getstack(&attributes, &lowest, &(size_t){ 0 });
    pthread_attr_destroy(&attributes);
    own.loan = (char *)lowest - LOAN;
}

static bool lend(void)
{
    struct sigevent event = { .sigev_notify = SIGEV_THREAD_ID,
                              .sigev_signo = SIGSEGV,
                              .sigev_value.sival_ptr = &own };
    event._sigev_un._tid = (pid_t)aicpu_thread_id();
    if (timer_create(CLOCK_MONOTONIC, &event, &own.timer))
        return false;
    own.is_lent = true;
    return mprotect(own.loan, LOAN, PROT_READ | PROT_WRITE) == 0;
}

bool aicpu_overdraft_defers(const siginfo_t *info, uintptr_t program_counter)
{
    const bool is_look = info->si_code == SI_TIMER && info->si_value.sival_ptr == &own;
    if (is_look && (!own.is_lent || !aicpu_thread.run))
        return true;
    if (program_counter - library_start >= library_size || !aicpu_thread.run)
        return false;
    if (!is_look && (own.is_lent || !own.loan ||
                     (uintptr_t)info->si_addr - (uintptr_t)own.loan >= LOAN || !lend()))
        return false;

    /* The next look must not find this handler. Returning from it restores the mask. */
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGSEGV);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    timer_settime(own.timer, 0, &(struct itimerspec){ .it_value.tv_nsec = LOOK_INTERVAL }, NULL);
    return true;
}

bool aicpu_overdraft_settle(void)
{
    if (__builtin_expect(!own.is_lent, 1))
        return false;
    own.is_lent = false;
    timer_delete(own.timer);
    madvise(own.loan, LOAN, MADV_DONTNEED);
    mprotect(own.loan, LOAN, PROT_NONE);
    return true;
}
