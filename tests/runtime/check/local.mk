# The checker's suites are a program of their own, because the checker attaches itself to the
# runtime as soon as it is loaded.
if HAVE_CRITERION
check_PROGRAMS += tests/runtime/check/suites.test
TESTS += tests/runtime/check/suites.test
endif
tests_runtime_check_suites_test_SOURCES = \
	tests/runtime/check/aicore/scalar.c \
	tests/runtime/check/base/lock.c \
	tests/runtime/check/detect/access.c \
	tests/runtime/check/detect/gc.c \
	tests/runtime/check/detect/race.c \
	tests/runtime/check/detect/release.c \
	tests/runtime/check/fixture.c \
	tests/runtime/check/fixture.h \
	tests/runtime/check/observe/latches.c \
	tests/runtime/check/observe/memory.c \
	tests/runtime/check/observe/native.c \
	tests/runtime/check/observe/streams.c \
	tests/runtime/check/order/access_record.c \
	tests/runtime/check/order/actor.c \
	tests/runtime/check/order/vector_clock.c \
	tests/runtime/check/report/finding.c \
	tests/runtime/check/shadow/allocation.c \
	tests/runtime/check/shadow/cell_runs.c \
	tests/runtime/check/shadow/history.c \
	tests/runtime/check/shadow/shadow.c \
	tests/runtime/fixtures.c
tests_runtime_check_suites_test_CPPFLAGS = $(tests_runtime_suites_test_CPPFLAGS)
tests_runtime_check_suites_test_CFLAGS = $(tests_runtime_suites_test_CFLAGS)
tests_runtime_check_suites_test_LDADD = libchecker.la libaicpu.la $(JANSSON_LIBS) \
	$(CRITERION_LIBS) -lstdc++
# Naming __tsan_init links the file that attaches the checker. Nothing may call it: it would make
# the wrappers, which are in this program too, call themselves.
tests_runtime_check_suites_test_LDFLAGS = -no-install -Wl,--undefined=__tsan_init
