/* debugger.c: there are two ways to stop. With the script, the stop is a breakpoint of the
 * debugger's own, and the script then selects the user's frame. Without it, the thread sends itself
 * a SIGTRAP, which only a debugger notices. */
#include "core/base/debugger.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

AICPU_THREAD_LOCAL struct aicpu_debug_thread aicpu_abi_debug_thread;
volatile int64_t aicpu_abi_debug_has_script;
volatile int64_t aicpu_abi_debug_stops;

__attribute__((noinline)) void aicpu_abi_debug_break(void)
{
    __asm__ volatile("" ::: "memory"); /* keeps the calls, and the stores before them */
}

/* Reads the start of a file. It avoids stdio, whose locks a failed kernel may hold. */
static void read_start(const char *path, char *text, size_t size)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t length = file < 0 ? 0 : read(file, text, size - 1);
    text[length > 0 ? length : 0] = '\0';
    if (file >= 0)
        close(file);
}

static long find_tracer(void)
{
    char status[512];
    read_start("/proc/self/status", status, sizeof status);
    const char *field = strstr(status, "\nTracerPid:");
    return field ? strtol(field + strlen("\nTracerPid:"), NULL, 10) : 0;
}

bool aicpu_is_traced(void)
{
    return find_tracer() != 0;
}

/* Only its name tells a debugger from a tracer such as strace. */
static bool is_traced_by_debugger(void)
{
    const long tracer = find_tracer();
    if (!tracer)
        return false;
    char path[64];
    char name[32];
    (void)snprintf(path, sizeof path, "/proc/%ld/comm", tracer);
    read_start(path, name, sizeof name);
    return strstr(name, "gdb") || strstr(name, "lldb");
}

enum aicpu_stops aicpu_debugger_read_setting(void)
{
    const char *text = getenv("AICPU_STOPS");
    return !text || !*text || strcmp(text, "all") == 0 ? AICPU_STOPS_ALL
           : strcmp(text, "errors") == 0               ? AICPU_STOPS_ERRORS
           : strcmp(text, "none") == 0                 ? AICPU_STOPS_NONE
                                                       : AICPU_STOPS_UNSET;
}

bool aicpu_debugger_stops_at(enum aicpu_severity severity)
{
    const int64_t chosen = aicpu_abi_debug_stops;
    const int64_t stops = chosen ? chosen : aicpu_debugger_read_setting();
    return stops >= (severity == AICPU_ERROR ? AICPU_STOPS_ERRORS : AICPU_STOPS_ALL) &&
           (aicpu_abi_debug_has_script || is_traced_by_debugger());
}

static void ignore_signal(int signal)
{
    (void)signal;
}

/* gdb's own link to the script lies beside the library's real file; see debugger/load.py. */
static bool find_script(char script[PATH_MAX])
{
    static char link[PATH_MAX + sizeof "-gdb.py"];
    Dl_info self;
    if (!dladdr(link, &self) || !realpath(self.dli_fname, script))
        return false;
    (void)snprintf(link, sizeof link, "%s-gdb.py", script);
    return realpath(link, script);
}

/* One thread at a time may call this. Its buffers are static, as the stack may be nearly full. */
static void explain_trap(void)
{
    static char script[PATH_MAX];
    dprintf(STDERR_FILENO, "aicpu: note: debugger: this SIGTRAP is a stop for the message above. "
                           "Type `up` until you see your line\n");
    if (find_script(script))
        dprintf(STDERR_FILENO,
                "  aicpu's script for gdb does that for you, and prints tensors. To load it now, "
                "type:\n    source %s\n"
                "  Next time, use aicpu-gdb, or add this line to ~/.gdbinit:\n"
                "    add-auto-load-safe-path %s\n",
                script, script);
}

/* The debugger may pass the signal on, or may have gone. So the signal has a handler meanwhile. */
static void trap(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    struct sigaction action;
    sigset_t only_trap;
    sigset_t mask;
    sigemptyset(&only_trap);
    sigaddset(&only_trap, SIGTRAP);
    pthread_mutex_lock(&lock);
    explain_trap();
    sigaction(SIGTRAP, &(struct sigaction){ .sa_handler = ignore_signal }, &action);
    pthread_sigmask(SIG_UNBLOCK, &only_trap, &mask);
    (void)raise(SIGTRAP);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    sigaction(SIGTRAP, &action, NULL);
    pthread_mutex_unlock(&lock);
}

void aicpu_debugger_stop(const char *message)
{
    aicpu_abi_debug_thread.message = message;
    if (aicpu_abi_debug_has_script)
        aicpu_abi_debug_break();
    else
        trap();
    aicpu_abi_debug_thread.message = NULL;
}
