# The AI Core's suites have a program of their own, so that the others load neither its library nor a
# BLAS. fixture/kernel.h explains how to write a case.
if HAVE_CRITERION
check_PROGRAMS += tests/runtime/aicore/suites.test
TESTS += tests/runtime/aicore/suites.test
endif
AICORE_FIXTURE = \
	tests/runtime/aicore/fixture/calls.h \
	tests/runtime/aicore/fixture/kernel.c \
	tests/runtime/aicore/fixture/kernel.h \
	tests/runtime/aicore/fixture/lanes.c \
	tests/runtime/aicore/fixture/lanes.h \
	tests/runtime/aicore/fixture/matmul.h \
	tests/runtime/aicore/fixture/matrix.c \
	tests/runtime/aicore/fixture/matrix.h \
	tests/runtime/aicore/fixture/number.c \
	tests/runtime/aicore/fixture/number.h \
	tests/runtime/aicore/fixture/pipes.h \
	tests/runtime/aicore/fixture/tensor.c \
	tests/runtime/aicore/fixture/tensor.h \
	tests/runtime/fixtures.c

tests_runtime_aicore_suites_test_SOURCES = \
	tests/runtime/aicore/cube/epilogue.c \
	tests/runtime/aicore/cube/fixpipe.c \
	tests/runtime/aicore/cube/image.c \
	tests/runtime/aicore/cube/load2d.c \
	tests/runtime/aicore/cube/load3d.c \
	tests/runtime/aicore/cube/mmad.c \
	tests/runtime/aicore/debug/clock.c \
	tests/runtime/aicore/debug/print.c \
	tests/runtime/aicore/dma/data_copy.c \
	tests/runtime/aicore/dma/data_copy_pad.c \
	tests/runtime/aicore/dma/fill.c \
	tests/runtime/aicore/dma/lanes.c \
	tests/runtime/aicore/dma/nd2nz.c \
	tests/runtime/aicore/dma/slices.c \
	tests/runtime/aicore/dma/transfer.c \
	tests/runtime/aicore/issue/bounds.c \
	tests/runtime/aicore/issue/exactness.c \
	tests/runtime/aicore/issue/exactness.h \
	tests/runtime/aicore/issue/footprints.c \
	tests/runtime/aicore/issue/watch.c \
	tests/runtime/aicore/lib/reductions.c \
	tests/runtime/aicore/lib/shapes.c \
	tests/runtime/aicore/lib/sorting.c \
	tests/runtime/aicore/lib/quant.c \
	tests/runtime/aicore/launch/engine.c \
	tests/runtime/aicore/launch/kernel_type.c \
	tests/runtime/aicore/launch/sharing.c \
	tests/runtime/aicore/launch/timeline.c \
	tests/runtime/aicore/lib/norm_oracle.h \
	tests/runtime/aicore/lib/norms.c \
	tests/runtime/aicore/lib/softmax.c \
	tests/runtime/aicore/lib/cumsum.c \
	tests/runtime/aicore/lib/maths.c \
	tests/runtime/aicore/lib/maths.h \
	tests/runtime/aicore/lib/scratch.c \
	tests/runtime/aicore/matmul/batch.c \
	tests/runtime/aicore/matmul/extensions.c \
	tests/runtime/aicore/matmul/iterate.c \
	tests/runtime/aicore/matmul/object.c \
	tests/runtime/aicore/matmul/operands.c \
	tests/runtime/aicore/matmul/product.c \
	tests/runtime/aicore/matmul/result.c \
	tests/runtime/aicore/matmul/tiling.c \
	tests/runtime/aicore/memory/buffers.c \
	tests/runtime/aicore/memory/descriptions.c \
	tests/runtime/aicore/memory/queue.c \
	tests/runtime/aicore/memory/queues.h \
	tests/runtime/aicore/memory/tpipe.c \
	tests/runtime/aicore/numeric/convert.c \
	tests/runtime/aicore/numeric/float16.c \
	tests/runtime/aicore/rearrange/broadcast.c \
	tests/runtime/aicore/rearrange/gather.c \
	tests/runtime/aicore/rearrange/sort.c \
	tests/runtime/aicore/rearrange/transpose.c \
	tests/runtime/aicore/reduce/groups.c \
	tests/runtime/aicore/reduce/oracle.h \
	tests/runtime/aicore/reduce/whole.c \
	tests/runtime/aicore/scalar/dcache.c \
	tests/runtime/aicore/select/compare.c \
	tests/runtime/aicore/select/gather_mask.c \
	tests/runtime/aicore/select/select.c \
	tests/runtime/aicore/state/aicore.c \
	tests/runtime/aicore/state/control.c \
	tests/runtime/aicore/sync/blocking.c \
	tests/runtime/aicore/sync/cross_core_flags.c \
	tests/runtime/aicore/sync/pipe_flags.c \
	tests/runtime/aicore/sync/sync_all.c \
	tests/runtime/aicore/sync/workspace.c \
	tests/runtime/aicore/vector/arithmetic.c \
	tests/runtime/aicore/vector/cast.c \
	tests/runtime/aicore/vector/cast_compound.c \
	tests/runtime/aicore/vector/walk.c \
	$(AICORE_FIXTURE)
tests_runtime_aicore_suites_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests -I$(srcdir)/runtime
tests_runtime_aicore_suites_test_CFLAGS = $(TEST_CFLAGS)
tests_runtime_aicore_suites_test_LDADD = libaicpu.la libaicpu-aicore.la libaicpu-blas.la \
	$(CRITERION_LIBS) $(JANSSON_LIBS) -lm
tests_runtime_aicore_suites_test_LDFLAGS = -no-install

# These suites run their kernels under the checker, which attaches itself when it is loaded.
if HAVE_CRITERION
check_PROGRAMS += tests/runtime/aicore/checked/suites.test
TESTS += tests/runtime/aicore/checked/suites.test
endif
tests_runtime_aicore_checked_suites_test_SOURCES = \
	tests/runtime/aicore/checked/broken_rule.c \
	tests/runtime/aicore/checked/leftovers.c \
	tests/runtime/aicore/checked/lifetime.c \
	tests/runtime/aicore/checked/matmul_usage.c \
	tests/runtime/aicore/checked/shape_footprints.c \
	tests/runtime/aicore/checked/withheld.c \
	tests/runtime/aicore/checked/pipe_race.c \
	tests/runtime/aicore/checked/row_footprints.c \
	tests/runtime/aicore/checked/undefined.h \
	tests/runtime/aicore/checked/undefined_cube.c \
	tests/runtime/aicore/checked/undefined_host.c \
	tests/runtime/aicore/checked/undefined_matmul.c \
	tests/runtime/aicore/checked/undefined_model.c \
	tests/runtime/aicore/checked/undefined_uses.c \
	$(AICORE_FIXTURE)
tests_runtime_aicore_checked_suites_test_CPPFLAGS = $(tests_runtime_aicore_suites_test_CPPFLAGS) \
	-I$(srcdir)/runtime
tests_runtime_aicore_checked_suites_test_CFLAGS = $(TEST_CFLAGS)
tests_runtime_aicore_checked_suites_test_LDADD = libchecker.la -lstdc++ \
	$(tests_runtime_aicore_suites_test_LDADD)
tests_runtime_aicore_checked_suites_test_LDFLAGS = $(tests_runtime_check_suites_test_LDFLAGS)
