# End-to-end tests: bash scripts over tests/support/tap.sh.
PROGRAM_TESTS = \
	tests/programs/builds.sh \
	tests/programs/check.sh \
	tests/programs/choice.sh \
	tests/programs/cores.sh \
	tests/programs/cube.sh \
	tests/programs/debugging.sh \
	tests/programs/driver.sh \
	tests/programs/examples.sh \
	tests/programs/faults.sh \
	tests/programs/forms.sh \
	tests/programs/frames.sh \
	tests/programs/layout.sh \
	tests/programs/lint.sh \
	tests/programs/outcomes.sh \
	tests/programs/reuse.sh \
	tests/programs/rules.sh \
	tests/programs/sharing.sh \
	tests/programs/streams.sh \
	tests/programs/toolchain.sh \
	tests/programs/vendor_flags.sh

TESTS += $(PROGRAM_TESTS)
EXTRA_DIST += $(PROGRAM_TESTS) tests/programs/sources tests/support
