lib_LTLIBRARIES += libaicpu-aicore.la
libaicpu_aicore_la_SOURCES = \
	runtime/aicore/cube/epilogue.c \
	runtime/aicore/cube/epilogue.h \
	runtime/aicore/cube/fixpipe.c \
	runtime/aicore/cube/fractal.c \
	runtime/aicore/cube/fractal.h \
	runtime/aicore/cube/im2col.c \
	runtime/aicore/cube/im2col.h \
	runtime/aicore/cube/image.c \
	runtime/aicore/cube/load2d.c \
	runtime/aicore/cube/load3d.c \
	runtime/aicore/cube/mmad.c \
	runtime/aicore/cube/panels.c \
	runtime/aicore/cube/panels.h \
	runtime/aicore/cube/undefined_sums.c \
	runtime/aicore/cube/undefined_sums.h \
	runtime/aicore/debug/clock.c \
	runtime/aicore/cube/registers.c \
	runtime/aicore/cube/transpose.c \
	runtime/aicore/cube/transpose.h \
	runtime/aicore/cube/unit_flag.c \
	runtime/aicore/cube/unit_flag.h \
	runtime/aicore/debug/dump.c \
	runtime/aicore/debug/print.c \
	runtime/aicore/debug/print.h \
	runtime/aicore/debug/trap.c \
	runtime/aicore/dma/atomic.c \
	runtime/aicore/dma/data_copy.c \
	runtime/aicore/dma/data_copy_pad.c \
	runtime/aicore/dma/fill.c \
	runtime/aicore/dma/lanes.c \
	runtime/aicore/dma/move.c \
	runtime/aicore/dma/move.h \
	runtime/aicore/dma/nd2nz.c \
	runtime/aicore/dma/nd2nz.h \
	runtime/aicore/dma/path.c \
	runtime/aicore/dma/path.h \
	runtime/aicore/dma/slices.c \
	runtime/aicore/dma/transfer.c \
	runtime/aicore/dma/transfer.h \
	runtime/aicore/hazard/conflicts.c \
	runtime/aicore/hazard/cure.c \
	runtime/aicore/hazard/cure.h \
	runtime/aicore/hazard/hazards.c \
	runtime/aicore/hazard/hazards.h \
	runtime/aicore/hazard/matmul_stores.c \
	runtime/aicore/hazard/matmul_stores.h \
	runtime/aicore/hazard/races.c \
	runtime/aicore/hazard/races.h \
	runtime/aicore/hazard/shadow.c \
	runtime/aicore/hazard/shadow.h \
	runtime/aicore/hazard/sites.c \
	runtime/aicore/hazard/sites.h \
	runtime/aicore/hazard/stamps.c \
	runtime/aicore/hazard/stamps.h \
	runtime/aicore/issue/bounds.c \
	runtime/aicore/issue/bounds.h \
	runtime/aicore/issue/bursts.c \
	runtime/aicore/issue/bursts.h \
	runtime/aicore/issue/clearing.c \
	runtime/aicore/issue/clearing.h \
	runtime/aicore/issue/footprint.c \
	runtime/aicore/issue/footprint.h \
	runtime/aicore/issue/instruction.c \
	runtime/aicore/issue/instruction.h \
	runtime/aicore/issue/trace.c \
	runtime/aicore/issue/trace.h \
	runtime/aicore/issue/watch.c \
	runtime/aicore/issue/watch.h \
	runtime/aicore/issue/kept_access.c \
	runtime/aicore/issue/kept_access.h \
	runtime/aicore/issue/ownership.c \
	runtime/aicore/issue/ownership.h \
	runtime/aicore/issue/running_products.c \
	runtime/aicore/issue/running_products.h \
	runtime/aicore/issue/shared_product.c \
	runtime/aicore/issue/shared_product.h \
	runtime/aicore/issue/withheld.c \
	runtime/aicore/issue/withheld.h \
	runtime/aicore/launch/engine.c \
	runtime/aicore/launch/kernel_type.c \
	runtime/aicore/launch/kernel_type.h \
	runtime/aicore/launch/mismatch.c \
	runtime/aicore/launch/mismatch.h \
	runtime/aicore/launch/stale.c \
	runtime/aicore/lib/quant/affine.c \
	runtime/aicore/lib/quant/affine.h \
	runtime/aicore/lib/quant/calls.c \
	runtime/aicore/lib/norm/batch_norm.c \
	runtime/aicore/lib/norm/group_norm.c \
	runtime/aicore/lib/norm/layer_norm.c \
	runtime/aicore/lib/norm/layer_norm_grad.c \
	runtime/aicore/lib/norm/norms.h \
	runtime/aicore/lib/norm/operand.c \
	runtime/aicore/lib/norm/operand.h \
	runtime/aicore/lib/norm/row_access.c \
	runtime/aicore/lib/norm/row_loops.h \
	runtime/aicore/lib/norm/rows.c \
	runtime/aicore/lib/norm/rows.h \
	runtime/aicore/lib/norm/softmax.c \
	runtime/aicore/lib/norm/softmax_adjust.c \
	runtime/aicore/lib/norm/softmax_grad.c \
	runtime/aicore/lib/norm/softmax_shape.c \
	runtime/aicore/lib/norm/softmax_shape.h \
	runtime/aicore/lib/norm/welford.c \
	runtime/aicore/lib/maths/activations.h \
	runtime/aicore/lib/maths/cumsum.c \
	runtime/aicore/lib/maths/digamma.c \
	runtime/aicore/lib/maths/digamma.h \
	runtime/aicore/lib/maths/elementwise.c \
	runtime/aicore/lib/maths/evaluate.c \
	runtime/aicore/lib/maths/evaluate.h \
	runtime/aicore/lib/maths/lanes.h \
	runtime/aicore/lib/maths/loops.h \
	runtime/aicore/lib/shapes/arange.c \
	runtime/aicore/lib/shapes/broadcast.c \
	runtime/aicore/lib/shapes/filter.c \
	runtime/aicore/lib/shapes/fold.c \
	runtime/aicore/lib/shapes/fold.h \
	runtime/aicore/lib/shapes/layouts.c \
	runtime/aicore/lib/shapes/matrix.h \
	runtime/aicore/lib/shapes/moves.c \
	runtime/aicore/lib/shapes/moves.h \
	runtime/aicore/lib/shapes/pad.c \
	runtime/aicore/lib/shapes/rank.c \
	runtime/aicore/lib/shapes/rank.h \
	runtime/aicore/lib/shapes/reduce.c \
	runtime/aicore/lib/shapes/repeat.h \
	runtime/aicore/lib/shapes/sort.c \
	runtime/aicore/lib/shapes/sort_values.c \
	runtime/aicore/lib/shapes/top_k.c \
	runtime/aicore/lib/scratch.c \
	runtime/aicore/lib/scratch.h \
	runtime/aicore/matmul/batch.c \
	runtime/aicore/matmul/callback.c \
	runtime/aicore/matmul/callback.h \
	runtime/aicore/matmul/iterate.c \
	runtime/aicore/matmul/layout.c \
	runtime/aicore/matmul/layout.h \
	runtime/aicore/matmul/object.c \
	runtime/aicore/matmul/object.h \
	runtime/aicore/matmul/operands.c \
	runtime/aicore/matmul/operands.h \
	runtime/aicore/matmul/platform.c \
	runtime/aicore/matmul/product.c \
	runtime/aicore/matmul/product.h \
	runtime/aicore/matmul/result.c \
	runtime/aicore/matmul/result.h \
	runtime/aicore/matmul/strip_loops.h \
	runtime/aicore/matmul/tiles.c \
	runtime/aicore/matmul/tiles.h \
	runtime/aicore/matmul/tiling.c \
	runtime/aicore/matmul/undefined_tile.c \
	runtime/aicore/matmul/undefined_tile.h \
	runtime/aicore/matmul/usage.c \
	runtime/aicore/matmul/usage.h \
	runtime/aicore/memory/buffers.c \
	runtime/aicore/memory/buffers.h \
	runtime/aicore/memory/claims.c \
	runtime/aicore/memory/claims.h \
	runtime/aicore/memory/lifetime.c \
	runtime/aicore/memory/lifetime.h \
	runtime/aicore/memory/handover.c \
	runtime/aicore/memory/handover.h \
	runtime/aicore/memory/queue.c \
	runtime/aicore/memory/queue.h \
	runtime/aicore/memory/shape.c \
	runtime/aicore/memory/tag.c \
	runtime/aicore/memory/tensor.c \
	runtime/aicore/memory/tensor.h \
	runtime/aicore/memory/tensor_list.c \
	runtime/aicore/memory/tpipe.c \
	runtime/aicore/memory/tpipe.h \
	runtime/aicore/memory/workspace.c \
	runtime/aicore/numeric/dtype.c \
	runtime/aicore/numeric/dtype.h \
	runtime/aicore/numeric/integer.h \
	runtime/aicore/order/clocks.c \
	runtime/aicore/order/clocks.h \
	runtime/aicore/order/events.h \
	runtime/aicore/rearrange/aliasing.c \
	runtime/aicore/rearrange/aliasing.h \
	runtime/aicore/rearrange/bilinear.c \
	runtime/aicore/rearrange/broadcast.c \
	runtime/aicore/rearrange/create_index.c \
	runtime/aicore/rearrange/gather.c \
	runtime/aicore/rearrange/operands.c \
	runtime/aicore/rearrange/operands.h \
	runtime/aicore/rearrange/records.c \
	runtime/aicore/rearrange/records.h \
	runtime/aicore/rearrange/sort.c \
	runtime/aicore/rearrange/tile.c \
	runtime/aicore/rearrange/tile.h \
	runtime/aicore/rearrange/transpose.c \
	runtime/aicore/rearrange/transpose_blocks.c \
	runtime/aicore/reduce/groups.c \
	runtime/aicore/reduce/registers.c \
	runtime/aicore/reduce/source.c \
	runtime/aicore/reduce/source.h \
	runtime/aicore/reduce/whole.c \
	runtime/aicore/scalar/cube_group.c \
	runtime/aicore/scalar/dcache.c \
	runtime/aicore/scalar/element.c \
	runtime/aicore/scalar/element.h \
	runtime/aicore/select/compare.c \
	runtime/aicore/select/gather_mask.c \
	runtime/aicore/select/select.c \
	runtime/aicore/simd/convert.c \
	runtime/aicore/simd/convert.h \
	runtime/aicore/simd/convert_loops.h \
	runtime/aicore/simd/elementwise.c \
	runtime/aicore/simd/elementwise.h \
	runtime/aicore/simd/order_loops.h \
	runtime/aicore/simd/rounding.h \
	runtime/aicore/simd/lanes.h \
	runtime/aicore/simd/maths.h \
	runtime/aicore/simd/lane_bits.h \
	runtime/aicore/simd/reduce.c \
	runtime/aicore/simd/reduce.h \
	runtime/aicore/simd/reduce_loops.h \
	runtime/aicore/simd/select_loops.h \
	runtime/aicore/simd/panel_loops.h \
	runtime/aicore/simd/simd.h \
	runtime/aicore/simd/sums.h \
	runtime/aicore/simd/variant.c \
	runtime/aicore/simd/variant.h \
	runtime/aicore/state/aicore.c \
	runtime/aicore/state/aicore.h \
	runtime/aicore/state/control.c \
	runtime/aicore/state/control.h \
	runtime/aicore/state/cube_registers.h \
	runtime/aicore/state/launch.c \
	runtime/aicore/state/launch.h \
	runtime/aicore/state/pipe.h \
	runtime/aicore/state/results.h \
	runtime/aicore/state/services.c \
	runtime/aicore/state/services.h \
	runtime/aicore/state/warning.c \
	runtime/aicore/state/warning.h \
	runtime/aicore/sync/block_flags.c \
	runtime/aicore/sync/blocking.c \
	runtime/aicore/sync/blocking.h \
	runtime/aicore/sync/counters.h \
	runtime/aicore/sync/cross_core.c \
	runtime/aicore/sync/cross_core.h \
	runtime/aicore/sync/cross_core_flags.c \
	runtime/aicore/sync/deadlock.c \
	runtime/aicore/sync/deadlock.h \
	runtime/aicore/sync/group_barrier.c \
	runtime/aicore/sync/leftovers.c \
	runtime/aicore/sync/leftovers.h \
	runtime/aicore/sync/pipe_flags.c \
	runtime/aicore/sync/sync_all.c \
	runtime/aicore/sync/turns.c \
	runtime/aicore/sync/workspace.c \
	runtime/aicore/sync/workspace.h \
	runtime/aicore/undefined/arithmetic.c \
	runtime/aicore/undefined/arithmetic.h \
	runtime/aicore/undefined/compare_register.c \
	runtime/aicore/undefined/compare_register.h \
	runtime/aicore/undefined/flow.c \
	runtime/aicore/undefined/flow.h \
	runtime/aicore/undefined/operand.c \
	runtime/aicore/undefined/operand.h \
	runtime/aicore/undefined/replay.c \
	runtime/aicore/undefined/replay.h \
	runtime/aicore/undefined/shadow.c \
	runtime/aicore/undefined/shadow.h \
	runtime/aicore/vector/arithmetic.c \
	runtime/aicore/vector/cast.c \
	runtime/aicore/vector/cast.h \
	runtime/aicore/vector/cast_compound.c \
	runtime/aicore/vector/cast_dequant.c \
	runtime/aicore/vector/mask.c \
	runtime/aicore/vector/mask.h \
	runtime/aicore/vector/modes.c \
	runtime/aicore/vector/modes.h \
	runtime/aicore/vector/overlap.c \
	runtime/aicore/vector/overlap.h \
	runtime/aicore/vector/rows.h \
	runtime/aicore/vector/walk.c \
	runtime/aicore/vector/walk.h
libaicpu_aicore_la_CPPFLAGS = $(libaicpu_la_CPPFLAGS)
libaicpu_aicore_la_CFLAGS = $(libaicpu_la_CFLAGS) -fopenmp-simd -fno-math-errno
libaicpu_aicore_la_LIBADD = libaicpu.la $(SLEEF_LIBS) -lm
# The references to SLEEF are weak (see simd/maths.h), and those alone would not keep it linked.
libaicpu_aicore_la_LDFLAGS = -version-info 2:0:0 -no-undefined -Wl,-z,nodelete \
	-Wl,--push-state,--no-as-needed,-lsleef,--pop-state \
	-Wl,-rpath,'$$ORIGIN' -Wl,--version-script=$(srcdir)/runtime/aicore/exports.map
EXTRA_libaicpu_aicore_la_DEPENDENCIES = runtime/aicore/exports.map
EXTRA_DIST += runtime/aicore/exports.map

# The inner loops, which are compiled once for each variant. See simd/variant.h. No build contracts
# a * b + c to one instruction, so that all of them round alike. Signed integers wrap around, as
# they do on the device.
AICORE_LOOP_SOURCES = \
	runtime/aicore/lib/norm/row_loops.c \
	runtime/aicore/lib/maths/loops.c \
	runtime/aicore/matmul/strip_loops.c \
	runtime/aicore/simd/elementwise_loops.c \
	runtime/aicore/simd/order_loops.c \
	runtime/aicore/simd/reduce_loops.c \
	runtime/aicore/simd/select_loops.c \
	runtime/aicore/simd/panel_loops.c \
	runtime/aicore/simd/convert_loops.c
AICORE_LOOP_FLAGS = $(libaicpu_aicore_la_CFLAGS) $(SLEEF_CFLAGS) -ffp-contract=off \
	-fno-trapping-math -fwrapv

noinst_LTLIBRARIES += libloops-base.la
libloops_base_la_SOURCES = $(AICORE_LOOP_SOURCES)
libloops_base_la_CPPFLAGS = $(libaicpu_la_CPPFLAGS)
libloops_base_la_CFLAGS = $(AICORE_LOOP_FLAGS)
libaicpu_aicore_la_LIBADD += libloops-base.la

if HOST_IS_X86_64
AVX2_FLAGS = -DSIMD_AVX2 -mavx2 -mfma -mf16c
AVX512_FLAGS = -DSIMD_AVX512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mfma -mf16c

noinst_LTLIBRARIES += libloops-avx2.la libloops-avx512.la
libloops_avx2_la_SOURCES = $(AICORE_LOOP_SOURCES)
libloops_avx2_la_CPPFLAGS = $(libaicpu_la_CPPFLAGS)
libloops_avx2_la_CFLAGS = $(AICORE_LOOP_FLAGS) $(AVX2_FLAGS)
libloops_avx512_la_SOURCES = $(AICORE_LOOP_SOURCES)
libloops_avx512_la_CPPFLAGS = $(libaicpu_la_CPPFLAGS)
libloops_avx512_la_CFLAGS = $(AICORE_LOOP_FLAGS) $(AVX512_FLAGS)
libaicpu_aicore_la_LIBADD += libloops-avx2.la libloops-avx512.la
endif
