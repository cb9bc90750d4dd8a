# One non-recursive build. Each folder's local.mk appends to the lists below.
ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/include -I$(srcdir)/include/device
AM_CFLAGS = -std=c11 -pthread $(WARNING_CFLAGS)

bin_PROGRAMS =
lib_LTLIBRARIES =
noinst_LTLIBRARIES =
check_PROGRAMS =
EXTRA_PROGRAMS =
TESTS =
EXTRA_DIST = README.md README.zh.md docs examples
EXTRA_DIST += dev scripts .ci .clang-format .clang-tidy compiler-checks/.clang-tidy tests/.clang-tidy
CLEANFILES = $(EXTRA_PROGRAMS)

dist_man_MANS = man/aicpu-cc.1 man/aicpu-lint.1 man/aicpu-stubs.1

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = aicpu.pc

include include/aliases.mk
include include/local.mk
include include/operator.mk
include runtime/local.mk
include compiler-checks/local.mk
include toolchain/local.mk
include torch_npu/local.mk
include debugger/local.mk
include tests/local.mk

# Automake does not link an archive again when it has lost a member. After an update of the source,
# two archives could then hold the same function.
$(noinst_LTLIBRARIES): Makefile
