# End-to-end tests: bash scripts over tests/support/tap.sh.
PROGRAM_TESTS = \
	tests/programs/api/cube.sh \
	tests/programs/api/maths.sh \
	tests/programs/api/matmul.sh \
	tests/programs/api/memory.sh \
	tests/programs/api/norms.sh \
	tests/programs/api/rearrange.sh \
	tests/programs/api/moves.sh \
	tests/programs/api/cast.sh \
	tests/programs/api/shapes.sh \
	tests/programs/api/utilities.sh \
	tests/programs/api/elementwise.sh \
	tests/programs/arm/cross_tool.sh \
	tests/programs/arm/differences.sh \
	tests/programs/arm/instructions.sh \
	tests/programs/arm/translation.sh \
	tests/programs/api/pipe_styles.sh \
	tests/programs/api/scalar_races.sh \
	tests/programs/api/sync.sh \
	tests/programs/binaries.sh \
	tests/programs/check.sh \
	tests/programs/compiler/builds.sh \
	tests/programs/compiler/choice.sh \
	tests/programs/api/reductions.sh \
	tests/programs/compiler/driver.sh \
	tests/programs/compiler/forms.sh \
	tests/programs/compiler/kernel_libraries.sh \
	tests/programs/compiler/support.sh \
	tests/programs/compiler/passes.sh \
	tests/programs/compiler/toolchain.sh \
	tests/programs/compiler/upgrade.sh \
	tests/programs/compiler/vendor_flags.sh \
	tests/programs/core_binaries.sh \
	tests/programs/cores.sh \
	tests/programs/cube.sh \
	tests/programs/debugging.sh \
	tests/programs/examples.sh \
	tests/programs/faults.sh \
	tests/programs/frames.sh \
	tests/programs/gdb.sh \
	tests/programs/linter/editor_files.sh \
	tests/programs/linter/editors.sh \
	tests/programs/linter/layout.sh \
	tests/programs/linter/lint.sh \
	tests/programs/linter/reuse.sh \
	tests/programs/linter/rules.sh \
	tests/programs/manual.sh \
	tests/programs/operators/aclnn.sh \
	tests/programs/operators/unit_tests.sh \
	tests/programs/outcomes.sh \
	tests/programs/pipe_oracle.sh \
	tests/programs/reports.sh \
	tests/programs/streams.sh \
	tests/programs/tiling.sh

TESTS += $(PROGRAM_TESTS)
EXTRA_DIST += $(PROGRAM_TESTS) tests/programs/sources tests/support

# Only ./dev arm runs this one.
EXTRA_DIST += tests/programs/arm/qemu.sh
