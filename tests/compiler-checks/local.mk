# The tools' Criterion suites share one program.
if HAVE_CRITERION
check_PROGRAMS += tests/compiler-checks/suites.test
TESTS += tests/compiler-checks/suites.test
endif
tests_compiler_checks_suites_test_SOURCES = \
	tests/compiler-checks/arm/translate.c \
	tests/compiler-checks/frontend/options.c \
	tests/compiler-checks/support/log.c \
	tests/compiler-checks/syntax/lowering.c \
	tests/compiler-checks/syntax/lowering.h \
	tests/compiler-checks/syntax/properties.c \
	tests/compiler-checks/syntax/rewrite.c
tests_compiler_checks_suites_test_CPPFLAGS = $(TOOL_CPPFLAGS)
tests_compiler_checks_suites_test_CFLAGS = $(TEST_CFLAGS)
tests_compiler_checks_suites_test_LDADD = libarm.la libfrontend.la $(CRITERION_LIBS)

EXTRA_DIST += tests/compiler-checks/syntax/fuzz.c tests/compiler-checks/syntax/fuzz.dict
