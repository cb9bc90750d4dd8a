# End-to-end tests: bash scripts over tests/support/tap.sh.
PROGRAM_TESTS =

TESTS += $(PROGRAM_TESTS)
EXTRA_DIST += $(PROGRAM_TESTS) tests/support/tap.sh
