/* python_line.c: finds the user's Python line that the calling thread is running, for aicpu's
 * reports.
 *
 * The thread has usually given up the GIL, and must not wait for it, because the runtime may hold a
 * lock. But a thread's own frames cannot change while it is here. So this file reads them directly,
 * as Python's faulthandler does, and neither allocates nor touches a reference count. That needs
 * CPython's internal headers.
 */
#define Py_BUILD_CORE_MODULE
#include <Python.h>
#include <aicpu/reports.h>

#define MOST_CALLERS 3
#define PATH_SIZE 480

#if PY_VERSION_HEX < 0x030B0000
#include <frameobject.h>
typedef PyFrameObject frame;
#define INNERMOST(thread) ((thread)->frame)
#define CALLER(f) ((f)->f_back)
#define HAS_STARTED(f) true
#define CODE(f) ((f)->f_code)
#define INSTRUCTION(f) ((f)->f_lasti)
#else
#if PY_VERSION_HEX < 0x030E0000
#include <internal/pycore_frame.h>
#else
#include <internal/pycore_interpframe.h>
#endif
typedef _PyInterpreterFrame frame;
#define CALLER(f) ((f)->previous)
#define INSTRUCTION(f) _PyInterpreterFrame_LASTI(f)
#if PY_VERSION_HEX < 0x030D0000
#define INNERMOST(thread) ((thread)->cframe->current_frame)
#define CODE(f) ((f)->f_code)
#else
#define INNERMOST(thread) ((thread)->current_frame)
#define CODE(f) _PyFrame_GetCode(f)
#endif
#define HAS_STARTED(f) (!_PyFrame_IsIncomplete(f))
#endif

/* How the paths of PyTorch and of Python itself begin, up to a NULL. Set once, before the first
 * search. */
static const char *const *library_folders;

/* Encodes the path as UTF-8. Python's own function for that allocates. */
static void copy_path(char path[PATH_SIZE], PyObject *text)
{
    char *end = path;
    for (Py_ssize_t i = 0; i < PyUnicode_GET_LENGTH(text) && end < path + PATH_SIZE - 5; i++) {
        const Py_UCS4 point = PyUnicode_READ_CHAR(text, i);
        /* Python keeps a byte of a name that is not UTF-8 as a lone surrogate. */
        const bool is_byte = point < 0x80 || (point >= 0xDC80 && point <= 0xDCFF);
        int more = is_byte ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
        *end++ = (char)(is_byte ? point : 0xFF80U >> more | point >> 6 * more);
        while (more--)
            *end++ = (char)(0x80 | (point >> 6 * more & 0x3F));
    }
    *end = '\0';
}

/* Installed packages may lie inside Python's own folder, but they are the user's. */
static bool is_in_library(const char *path)
{
    for (const char *const *folder = library_folders; *folder; folder++) {
        const size_t length = strlen(*folder);
        if (strncmp(path, *folder, length) == 0 && !strstr(path + length, "-packages/"))
            return true;
    }
    return false;
}

/* Moves outwards to a frame of the user's. Returns NULL at the end, or at the test runner. */
static frame *find_user_frame(frame *at, char path[PATH_SIZE])
{
    for (; at; at = CALLER(at)) {
        if (!HAS_STARTED(at))
            continue;
        copy_path(path, CODE(at)->co_filename);
        if (strstr(path, "/_pytest/"))
            return NULL;
        if (!is_in_library(path))
            return at;
    }
    return NULL;
}

static int line_of(frame *at)
{
    return PyCode_Addr2Line(CODE(at), INSTRUCTION(at) * (int)sizeof(_Py_CODEUNIT));
}

static bool find_line(aicpu_host_line *line)
{
    static _Thread_local char file[PATH_SIZE];
    static _Thread_local char callers[MOST_CALLERS * (PATH_SIZE + 16)];
    const PyThreadState *thread = Py_IsInitialized() ? PyGILState_GetThisThreadState() : NULL;
    frame *at = thread ? find_user_frame(INNERMOST(thread), file) : NULL;
    if (!at)
        return false;
    *line = (aicpu_host_line){ .file = file, .line = (uint32_t)line_of(at), .callers = callers };
    char path[PATH_SIZE];
    char *end = callers;
    *end = '\0';
    /* A comprehension or a lambda has a frame of its own, on the line of its caller. */
    for (int count = 0; count < MOST_CALLERS;) {
        frame *const inner = at;
        at = find_user_frame(CALLER(at), path);
        if (!at)
            break;
        if (CODE(at)->co_filename != CODE(inner)->co_filename || line_of(at) != line_of(inner))
            end += sprintf(end, "%s%s:%d", count++ ? ", " : "", path, line_of(at));
    }
    return true;
}

/* Python calls this through ctypes, and keeps the folders for good. */
__attribute__((visibility("default"))) void aicpu_name_python_lines(const char *const *folders);

void aicpu_name_python_lines(const char *const *folders)
{
    library_folders = folders;
    aicpu_set_line_finder(find_line);
}
