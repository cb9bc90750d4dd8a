lib_LTLIBRARIES += libaicpu-aicore.la
libaicpu_aicore_la_SOURCES = \
	runtime/aicore/cube/fixpipe.c \
	runtime/aicore/cube/fractal.c \
	runtime/aicore/cube/fractal.h \
	runtime/aicore/cube/load2d.c \
	runtime/aicore/cube/load3d.c \
	runtime/aicore/cube/load3d_registers.c \
	runtime/aicore/cube/mmad.c \
	runtime/aicore/cube/product.c \
	runtime/aicore/cube/product.h \
	runtime/aicore/debug/dump.c \
	runtime/aicore/debug/print.c \
	runtime/aicore/debug/print.h \
	runtime/aicore/debug/trap.c \
	runtime/aicore/dma/copy.c \
	runtime/aicore/dma/copy.h \
	runtime/aicore/dma/data_copy.c \
	runtime/aicore/dma/data_copy_pad.c \
	runtime/aicore/dma/nd2nz.c \
	runtime/aicore/dma/transfer.c \
	runtime/aicore/dma/transfer.h \
	runtime/aicore/launch/engine.c \
	runtime/aicore/launch/kernel_type.c \
	runtime/aicore/launch/kernel_type.h \
	runtime/aicore/launch/mismatch.c \
	runtime/aicore/launch/mismatch.h \
	runtime/aicore/matmul/iterate.c \
	runtime/aicore/matmul/object.c \
	runtime/aicore/matmul/object.h \
	runtime/aicore/matmul/operands.c \
	runtime/aicore/matmul/operands.h \
	runtime/aicore/matmul/platform.c \
	runtime/aicore/matmul/tiling.c \
	runtime/aicore/memory/bounds.c \
	runtime/aicore/memory/bounds.h \
	runtime/aicore/memory/buffers.c \
	runtime/aicore/memory/buffers.h \
	runtime/aicore/memory/queue.c \
	runtime/aicore/memory/queue.h \
	runtime/aicore/memory/tensor.c \
	runtime/aicore/memory/tpipe.c \
	runtime/aicore/memory/workspace.c \
	runtime/aicore/numeric/convert.c \
	runtime/aicore/numeric/convert.h \
	runtime/aicore/numeric/dtype.c \
	runtime/aicore/numeric/dtype.h \
	runtime/aicore/numeric/element.c \
	runtime/aicore/numeric/element.h \
	runtime/aicore/numeric/elementwise.c \
	runtime/aicore/numeric/elementwise.h \
	runtime/aicore/numeric/integer.h \
	runtime/aicore/scalar/dcache.c \
	runtime/aicore/state/aicore.c \
	runtime/aicore/state/aicore.h \
	runtime/aicore/state/launch.c \
	runtime/aicore/state/launch.h \
	runtime/aicore/state/services.c \
	runtime/aicore/state/services.h \
	runtime/aicore/sync/blocking.c \
	runtime/aicore/sync/blocking.h \
	runtime/aicore/sync/counters.h \
	runtime/aicore/sync/cross_core.c \
	runtime/aicore/sync/cross_core.h \
	runtime/aicore/sync/cross_core_flags.c \
	runtime/aicore/sync/deadlock.c \
	runtime/aicore/sync/deadlock.h \
	runtime/aicore/sync/pipe_flags.c \
	runtime/aicore/sync/sync_all.c \
	runtime/aicore/vector/arithmetic.c \
	runtime/aicore/vector/cast.c \
	runtime/aicore/vector/operands.c \
	runtime/aicore/vector/operands.h \
	runtime/aicore/vector/reduce.c
libaicpu_aicore_la_CPPFLAGS = $(libaicpu_la_CPPFLAGS)
libaicpu_aicore_la_CFLAGS = $(libaicpu_la_CFLAGS) -fopenmp-simd -fno-math-errno
libaicpu_aicore_la_LIBADD = libaicpu.la -lm
libaicpu_aicore_la_LDFLAGS = -version-info 1:0:0 -no-undefined -Wl,-z,nodelete \
	-Wl,-rpath,'$$ORIGIN' -Wl,--version-script=$(srcdir)/runtime/aicore/exports.map
EXTRA_libaicpu_aicore_la_DEPENDENCIES = runtime/aicore/exports.map
EXTRA_DIST += runtime/aicore/exports.map
