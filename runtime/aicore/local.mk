lib_LTLIBRARIES += libaicpu-aicore.la
libaicpu_aicore_la_SOURCES = \
	runtime/aicore/arithmetic.c \
	runtime/aicore/cache.c \
	runtime/aicore/copy.c \
	runtime/aicore/core.c \
	runtime/aicore/core.h \
	runtime/aicore/cube.c \
	runtime/aicore/cube.h \
	runtime/aicore/element.c \
	runtime/aicore/element.h \
	runtime/aicore/gang.c \
	runtime/aicore/gang.h \
	runtime/aicore/kind.c \
	runtime/aicore/load2d.c \
	runtime/aicore/load3d.c \
	runtime/aicore/matmul.c \
	runtime/aicore/matmul.h \
	runtime/aicore/matmul_data.c \
	runtime/aicore/meeting.c \
	runtime/aicore/memory.c \
	runtime/aicore/memory.h \
	runtime/aicore/mmad.c \
	runtime/aicore/output.c \
	runtime/aicore/pipe.c \
	runtime/aicore/tiling.c \
	runtime/aicore/vector.c
libaicpu_aicore_la_CPPFLAGS = $(libaicpu_la_CPPFLAGS)
libaicpu_aicore_la_CFLAGS = $(libaicpu_la_CFLAGS) -fopenmp-simd -fno-math-errno
libaicpu_aicore_la_LIBADD = libaicpu.la -lm
libaicpu_aicore_la_LDFLAGS = -version-info 1:0:0 -no-undefined -Wl,-z,nodelete \
	-Wl,-rpath,'$$ORIGIN' -Wl,--version-script=$(srcdir)/runtime/aicore/exports.map
EXTRA_libaicpu_aicore_la_DEPENDENCIES = runtime/aicore/exports.map
EXTRA_DIST += runtime/aicore/exports.map
