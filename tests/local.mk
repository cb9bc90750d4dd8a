# Every test speaks TAP. Criterion suites end in .test, end-to-end scripts in .sh, and plain
# programs in nothing.
TEST_EXTENSIONS = .test .sh
TAP_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
TIME_LIMIT = timeout --verbose --kill-after=5 300
TEST_LOG_DRIVER = $(TAP_DRIVER)
TEST_LOG_COMPILER = $(SHELL) -c 'exec $(TIME_LIMIT) "$$0" --tap=-'
LOG_DRIVER = $(TAP_DRIVER)
LOG_COMPILER = $(TIME_LIMIT)
SH_LOG_DRIVER = $(TAP_DRIVER)
SH_LOG_COMPILER = bash

TEST_CFLAGS = -std=c11 -pthread -Wall $(CRITERION_CFLAGS)

# End-to-end tests use the product as it is installed, from a staging folder.
STAGE = $(abs_builddir)/stage
AM_TESTS_ENVIRONMENT = \
	export AICPU_TEST_PREFIX='$(STAGE)$(prefix)' AICPU_TEST_SOURCE='$(abs_srcdir)';

check_DATA = stage.stamp
stage.stamp: $(bin_PROGRAMS) $(lib_LTLIBRARIES) $(HEADERS) $(MANS) $(pkgconfig_DATA) \
    $(pkgdata_DATA) $(dist_pkgdata_SCRIPTS) $(dist_cmakemodules_DATA) toolchain/make-tree.sh \
    include/aliases.mk
	$(AM_V_GEN)rm -rf '$(STAGE)' && $(MAKE) $(AM_MAKEFLAGS) -s install DESTDIR='$(STAGE)' >$@.log 2>&1 \
	    || { cat $@.log; exit 1; }
	@touch $@

CLEANFILES += stage.stamp stage.stamp.log
clean-local:
	rm -rf '$(STAGE)'

TESTS += tests/scripts/layers.sh
EXTRA_DIST += tests/install tests/scripts/layers.sh tests/torch

include tests/runtime/local.mk
include tests/compiler-checks/local.mk
include tests/programs/local.mk
include tests/bench/local.mk
