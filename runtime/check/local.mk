# The objects form a library of their own, so that the test suite can link what the real one hides.
noinst_LTLIBRARIES += libchecker.la
libchecker_la_SOURCES = \
	runtime/check/aicore/aicore.h \
	runtime/check/aicore/control.c \
	runtime/check/aicore/dma.c \
	runtime/check/aicore/reports.c \
	runtime/check/aicore/scalar.c \
	runtime/check/aicore/undefined.c \
	runtime/check/base/base.c \
	runtime/check/base/base.h \
	runtime/check/base/lock.c \
	runtime/check/base/lock.h \
	runtime/check/base/self.h \
	runtime/check/detect/access.c \
	runtime/check/detect/access.h \
	runtime/check/detect/dcache.c \
	runtime/check/detect/dcache.h \
	runtime/check/detect/gc.c \
	runtime/check/detect/gc.h \
	runtime/check/detect/host_memory.c \
	runtime/check/detect/host_memory.h \
	runtime/check/detect/poll.c \
	runtime/check/detect/poll.h \
	runtime/check/detect/race.c \
	runtime/check/detect/race.h \
	runtime/check/detect/ranges.c \
	runtime/check/detect/ranges.h \
	runtime/check/detect/release.c \
	runtime/check/detect/release.h \
	runtime/check/detect/sync.c \
	runtime/check/detect/sync.h \
	runtime/check/detect/tensor_bounds.c \
	runtime/check/detect/tensor_bounds.h \
	runtime/check/detect/undefined.c \
	runtime/check/detect/undefined.h \
	runtime/check/detect/write_back.c \
	runtime/check/detect/write_back.h \
	runtime/check/intercept/call_stack.c \
	runtime/check/intercept/got_patch.c \
	runtime/check/intercept/got_patch.h \
	runtime/check/intercept/tsan_access.c \
	runtime/check/intercept/tsan_atomic.c \
	runtime/check/intercept/wrap.h \
	runtime/check/intercept/wrap_heap.c \
	runtime/check/intercept/wrap_memory.c \
	runtime/check/intercept/wrap_stdio.c \
	runtime/check/intercept/wrap_string.c \
	runtime/check/intercept/wrap_threads.c \
	runtime/check/observe/latches.c \
	runtime/check/observe/leaks.c \
	runtime/check/observe/libraries.c \
	runtime/check/observe/memory.c \
	runtime/check/observe/native.c \
	runtime/check/observe/observe.h \
	runtime/check/observe/operators.c \
	runtime/check/observe/streams.c \
	runtime/check/observe/tensor_copies.c \
	runtime/check/observe/tensor_copies.h \
	runtime/check/order/access_record.c \
	runtime/check/order/access_record.h \
	runtime/check/order/actor.c \
	runtime/check/order/actor.h \
	runtime/check/order/busy_streams.c \
	runtime/check/order/busy_streams.h \
	runtime/check/order/thread.c \
	runtime/check/order/thread.h \
	runtime/check/order/vector_clock.c \
	runtime/check/order/vector_clock.h \
	runtime/check/report/cure.c \
	runtime/check/report/cure.h \
	runtime/check/report/finding.c \
	runtime/check/report/finding.h \
	runtime/check/report/report.c \
	runtime/check/report/report.h \
	runtime/check/report/report_dcache.c \
	runtime/check/report/report_file.c \
	runtime/check/report/report_undefined.c \
	runtime/check/shadow/allocation.c \
	runtime/check/shadow/allocation.h \
	runtime/check/shadow/arena.c \
	runtime/check/shadow/arena.h \
	runtime/check/shadow/causes.c \
	runtime/check/shadow/causes.h \
	runtime/check/shadow/cell_runs.c \
	runtime/check/shadow/cell_runs.h \
	runtime/check/shadow/dcache_lines.c \
	runtime/check/shadow/dcache_lines.h \
	runtime/check/shadow/history.c \
	runtime/check/shadow/history.h \
	runtime/check/shadow/loop_cells.c \
	runtime/check/shadow/loop_cells.h \
	runtime/check/shadow/modules.c \
	runtime/check/shadow/modules.h \
	runtime/check/shadow/old_values.c \
	runtime/check/shadow/old_values.h \
	runtime/check/shadow/shadow.c \
	runtime/check/shadow/shadow.h \
	runtime/check/shadow/tensors.h \
	runtime/check/start.c
libchecker_la_CPPFLAGS = $(libaicpu_la_CPPFLAGS)
# Its wrappers call through the PLT, which leads to the real function even where an executable has
# taken that function's address. Exceptions and cancellation pass through them.
libchecker_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden -fno-strict-aliasing -fexceptions
libchecker_la_LIBTOOLFLAGS = --tag=disable-static

lib_LTLIBRARIES += libaicpu-check.la
libaicpu_check_la_SOURCES =
libaicpu_check_la_LIBADD = libchecker.la libaicpu.la $(JANSSON_LIBS) -lstdc++
libaicpu_check_la_LDFLAGS = -version-info 1:0:0 -no-undefined -Wl,-z,nodelete -Wl,-z,now \
	-Wl,-rpath,'$$ORIGIN' -Wl,--version-script=$(srcdir)/runtime/check/exports.map
libaicpu_check_la_LIBTOOLFLAGS = --tag=disable-static
EXTRA_libaicpu_check_la_DEPENDENCIES = runtime/check/exports.map
EXTRA_DIST += runtime/check/exports.map
