lib_LTLIBRARIES += libaicpu-aicore.la
libaicpu_aicore_la_SOURCES = \
	runtime/aicore/numeric/elementwise.c \
	runtime/aicore/scalar/dcache.c \
	runtime/aicore/dma/data_copy.c \
	runtime/aicore/state/aicore.c \
	runtime/aicore/state/aicore.h \
	runtime/aicore/cube/product.c \
	runtime/aicore/cube/product.h \
	runtime/aicore/numeric/dtype.c \
	runtime/aicore/numeric/dtype.h \
	runtime/aicore/launch/engine.c \
	runtime/aicore/state/launch.h \
	runtime/aicore/launch/kernel_type.c \
	runtime/aicore/cube/load2d.c \
	runtime/aicore/cube/load3d.c \
	runtime/aicore/matmul/matmul.c \
	runtime/aicore/matmul/operands.h \
	runtime/aicore/matmul/operands.c \
	runtime/aicore/sync/cross_core.c \
	runtime/aicore/memory/buffers.c \
	runtime/aicore/memory/buffers.h \
	runtime/aicore/cube/mmad.c \
	runtime/aicore/debug/print.c \
	runtime/aicore/memory/tpipe.c \
	runtime/aicore/matmul/tiling.c \
	runtime/aicore/vector/arithmetic.c
libaicpu_aicore_la_CPPFLAGS = $(libaicpu_la_CPPFLAGS)
libaicpu_aicore_la_CFLAGS = $(libaicpu_la_CFLAGS) -fopenmp-simd -fno-math-errno
libaicpu_aicore_la_LIBADD = libaicpu.la -lm
libaicpu_aicore_la_LDFLAGS = -version-info 1:0:0 -no-undefined -Wl,-z,nodelete \
	-Wl,-rpath,'$$ORIGIN' -Wl,--version-script=$(srcdir)/runtime/aicore/exports.map
EXTRA_libaicpu_aicore_la_DEPENDENCIES = runtime/aicore/exports.map
EXTRA_DIST += runtime/aicore/exports.map
