lib_LTLIBRARIES += libaicpu.la
libaicpu_la_SOURCES = \
	runtime/acl/callback.c \
	runtime/acl/context.c \
	runtime/acl/copy.c \
	runtime/acl/device.c \
	runtime/acl/entry.c \
	runtime/acl/entry.h \
	runtime/acl/errors.c \
	runtime/acl/event.c \
	runtime/acl/event_query.c \
	runtime/acl/exception.c \
	runtime/acl/float16.c \
	runtime/acl/graph.c \
	runtime/acl/init.c \
	runtime/acl/init_file.c \
	runtime/acl/init_file.h \
	runtime/acl/launch.h \
	runtime/acl/launch_compiled.c \
	runtime/acl/launch_plain.c \
	runtime/acl/memory.c \
	runtime/acl/notify.c \
	runtime/acl/order.h \
	runtime/acl/stream.c \
	runtime/acl/stream_traits.c \
	runtime/acl/testing.c \
	runtime/acl/version.c \
	runtime/core/block.c \
	runtime/core/block.h \
	runtime/core/callback.c \
	runtime/core/callback.h \
	runtime/core/capture.c \
	runtime/core/capture.h \
	runtime/core/chain.c \
	runtime/core/chip.c \
	runtime/core/chip.h \
	runtime/core/copy.c \
	runtime/core/copy.h \
	runtime/core/deadlock.c \
	runtime/core/deadlock.h \
	runtime/core/device.c \
	runtime/core/device.h \
	runtime/core/drain.c \
	runtime/core/error.c \
	runtime/core/error.h \
	runtime/core/event.c \
	runtime/core/event.h \
	runtime/core/failure.c \
	runtime/core/failure.h \
	runtime/core/graph.c \
	runtime/core/graph.h \
	runtime/core/grid.c \
	runtime/core/grid.h \
	runtime/core/handle.c \
	runtime/core/handle.h \
	runtime/core/json.h \
	runtime/core/kernel.c \
	runtime/core/kernel.h \
	runtime/core/latch.c \
	runtime/core/latch.h \
	runtime/core/list.h \
	runtime/core/memory.c \
	runtime/core/memory.h \
	runtime/core/observer.c \
	runtime/core/observer.h \
	runtime/core/overdraft.c \
	runtime/core/overdraft.h \
	runtime/core/pool.c \
	runtime/core/pool.h \
	runtime/core/process.c \
	runtime/core/process.h \
	runtime/core/progress.c \
	runtime/core/progress.h \
	runtime/core/quarantine.c \
	runtime/core/quarantine.h \
	runtime/core/queue.c \
	runtime/core/queue.h \
	runtime/core/report.c \
	runtime/core/report.h \
	runtime/core/run.c \
	runtime/core/run.h \
	runtime/core/sanitizer.c \
	runtime/core/sanitizer.h \
	runtime/core/schedule.c \
	runtime/core/schedule.h \
	runtime/core/services.c \
	runtime/core/services.h \
	runtime/core/settings.c \
	runtime/core/settings.h \
	runtime/core/site.c \
	runtime/core/site.h \
	runtime/core/sleep.c \
	runtime/core/sleep.h \
	runtime/core/source.c \
	runtime/core/source.h \
	runtime/core/spawn.c \
	runtime/core/spawn.h \
	runtime/core/spin.h \
	runtime/core/stream.c \
	runtime/core/stream.h \
	runtime/core/stream_hooks.c \
	runtime/core/stream_hooks.h \
	runtime/core/submit.c \
	runtime/core/task.h \
	runtime/core/thread.h \
	runtime/core/thunk.c \
	runtime/core/thunk.h \
	runtime/core/trace.c \
	runtime/core/trace.h \
	runtime/core/tree.c \
	runtime/core/tree.h \
	runtime/core/tuning.h \
	runtime/core/value.c \
	runtime/core/value.h \
	runtime/core/wait.c \
	runtime/core/wait.h \
	runtime/core/watch.c \
	runtime/core/watch.h \
	runtime/core/watchdog.c \
	runtime/core/watchdog.h \
	runtime/device/barrier.c \
	runtime/device/format.c \
	runtime/device/format.h \
	runtime/device/guard.c \
	runtime/device/print.c \
	runtime/device/securec.c
libaicpu_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/runtime $(FFI_CFLAGS) $(JANSSON_CFLAGS) $(DW_CFLAGS)
# A queue's cells hold tasks of any type in turn, which strict aliasing does not allow.
libaicpu_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden -fno-strict-aliasing -fno-plt
libaicpu_la_LIBADD = $(FFI_LIBS) $(JANSSON_LIBS) $(DW_LIBS)
# Its threads and signal handlers outlive any dlclose, so the library is never unloaded.
libaicpu_la_LDFLAGS = -version-info 1:0:0 -no-undefined -Wl,-z,nodelete \
	-Wl,--version-script=$(srcdir)/runtime/libaicpu.map
EXTRA_libaicpu_la_DEPENDENCIES = runtime/libaicpu.map
EXTRA_DIST += runtime/libaicpu.map

include runtime/check/local.mk
