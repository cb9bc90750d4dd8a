lib_LTLIBRARIES += libaicpu-check.la
libaicpu_check_la_SOURCES = \
	runtime/check/access.c \
	runtime/check/access.h \
	runtime/check/actor.c \
	runtime/check/actor.h \
	runtime/check/atomics.c \
	runtime/check/base.c \
	runtime/check/base.h \
	runtime/check/block.c \
	runtime/check/block.h \
	runtime/check/cache.c \
	runtime/check/cache.h \
	runtime/check/clock.c \
	runtime/check/clock.h \
	runtime/check/cure.c \
	runtime/check/cure.h \
	runtime/check/finding.c \
	runtime/check/finding.h \
	runtime/check/findings_file.c \
	runtime/check/follow.h \
	runtime/check/foreign.c \
	runtime/check/foreign.h \
	runtime/check/history.c \
	runtime/check/history.h \
	runtime/check/hooks.c \
	runtime/check/latches.c \
	runtime/check/leaks.c \
	runtime/check/memory.c \
	runtime/check/old_values.c \
	runtime/check/old_values.h \
	runtime/check/poll.c \
	runtime/check/poll.h \
	runtime/check/redirect.c \
	runtime/check/redirect.h \
	runtime/check/report.c \
	runtime/check/report.h \
	runtime/check/report_cache.c \
	runtime/check/shadow.c \
	runtime/check/shadow.h \
	runtime/check/start.c \
	runtime/check/streams.c \
	runtime/check/sync.c \
	runtime/check/sync.h \
	runtime/check/thread.c \
	runtime/check/thread.h \
	runtime/check/use.c \
	runtime/check/use.h \
	runtime/check/wrap.h \
	runtime/check/wrap_heap.c \
	runtime/check/wrap_memory.c \
	runtime/check/wrap_stdio.c \
	runtime/check/wrap_string.c \
	runtime/check/wrap_threads.c
libaicpu_check_la_CPPFLAGS = $(libaicpu_la_CPPFLAGS)
# Its wrappers call through the PLT, which leads to the real function even where an executable has
# taken that function's address. Exceptions and cancellation pass through them.
libaicpu_check_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden -fno-strict-aliasing -fexceptions
libaicpu_check_la_LIBADD = libaicpu.la $(JANSSON_LIBS) -lstdc++
libaicpu_check_la_LDFLAGS = -version-info 1:0:0 -no-undefined -Wl,-z,nodelete -Wl,-z,now \
	-Wl,-rpath,'$$ORIGIN' -Wl,--version-script=$(srcdir)/runtime/check/exports.map
libaicpu_check_la_LIBTOOLFLAGS = --tag=disable-static
EXTRA_libaicpu_check_la_DEPENDENCIES = runtime/check/exports.map
EXTRA_DIST += runtime/check/exports.map
