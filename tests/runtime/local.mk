# The runtime's Criterion suites share one program. To add a suite, list its file here.
RUNTIME_SUITES = \
	tests/runtime/acl/callback.c \
	tests/runtime/acl/context.c \
	tests/runtime/acl/copy.c \
	tests/runtime/acl/device.c \
	tests/runtime/acl/errors.c \
	tests/runtime/acl/event.c \
	tests/runtime/acl/graph.c \
	tests/runtime/acl/handles.c \
	tests/runtime/acl/init.c \
	tests/runtime/acl/memory.c \
	tests/runtime/acl/memory_kinds.c \
	tests/runtime/acl/order.c \
	tests/runtime/acl/resource_limit.c \
	tests/runtime/acl/stream.c \
	tests/runtime/acl/stream_control.c \
	tests/runtime/acl/testing.c \
	tests/runtime/binary/fixtures.c \
	tests/runtime/binary/fixtures.h \
	tests/runtime/binary/launch.c \
	tests/runtime/binary/load.c \
	tests/runtime/core/fault/cancel.c \
	tests/runtime/core/fault/failure.c \
	tests/runtime/core/memory/reduce.c \
	tests/runtime/core/pool/progress.c \
	tests/runtime/core/stream/lazy.c \
	tests/runtime/core/stream/queue.c \
	tests/runtime/device/aicpu_api.cpp \
	tests/runtime/device/float16.c \
	tests/runtime/device/securec.c \
	tests/runtime/fixtures.c \
	tests/runtime/fixtures.h \
	tests/runtime/launch/buffer.c \
	tests/runtime/launch/native.c \
	tests/runtime/launch/values.c \
	tests/runtime/operator/aclnn.c \
	tests/runtime/operator/fixtures.c \
	tests/runtime/operator/fixtures.h \
	tests/runtime/operator/node.c \
	tests/runtime/operator/parallel.c \
	tests/runtime/operator/run.c

# libaicpu hides its internals, so a suite that tests one gets a copy of its own.
RUNTIME_INTERNALS = runtime/core/stream/queue.c

if HAVE_CRITERION
check_PROGRAMS += tests/runtime/suites.test
TESTS += tests/runtime/suites.test
endif
tests_runtime_suites_test_SOURCES = $(RUNTIME_SUITES) $(RUNTIME_INTERNALS)
tests_runtime_suites_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/runtime -I$(srcdir)/tests \
	-DTEST_KERNEL_LIBRARY='"$(abs_builddir)/tests/runtime/binary/.libs/kernels.so"'
EXTRA_tests_runtime_suites_test_DEPENDENCIES = tests/runtime/binary/kernels.la
tests_runtime_suites_test_CFLAGS = $(TEST_CFLAGS) -fno-strict-aliasing
tests_runtime_suites_test_CXXFLAGS = -std=gnu++17 -pthread -Wall $(CRITERION_CFLAGS)
tests_runtime_suites_test_LDADD = libaicpu-operator.la libaicpu.la $(CRITERION_LIBS) -lm
tests_runtime_suites_test_LDFLAGS = -no-install

# The library that the suites of binaries load. Without -rpath, libtool would make only an archive.
EXTRA_LTLIBRARIES = tests/runtime/binary/kernels.la
CLEANFILES += $(EXTRA_LTLIBRARIES)
tests_runtime_binary_kernels_la_SOURCES = \
	tests/runtime/binary/library/kernels.c \
	tests/runtime/binary/library/kernels.h
tests_runtime_binary_kernels_la_CFLAGS = -std=c11 -Wall -g
tests_runtime_binary_kernels_la_LDFLAGS = -module -shared -avoid-version -rpath /nowhere

check_PROGRAMS += tests/runtime/stress
TESTS += tests/runtime/stress
tests_runtime_stress_SOURCES = tests/runtime/stress.c
tests_runtime_stress_LDADD = libaicpu.la
tests_runtime_stress_LDFLAGS = -no-install

include tests/runtime/aicore/local.mk
include tests/runtime/check/local.mk
include tests/runtime/plain/local.mk
