# The AI Core's suites whose results depend on the host's SIMD instructions, as a plain program that
# ./dev arm can run under qemu. To add a suite, list its file here too. runner.c has the reasons.
AICORE_SIMD_SUITES = \
	tests/runtime/aicore/lib/norms.c \
	tests/runtime/aicore/lib/softmax.c \
	tests/runtime/aicore/lib/maths.c \
	tests/runtime/aicore/matmul/product.c \
	tests/runtime/aicore/numeric/convert.c \
	tests/runtime/aicore/numeric/float16.c \
	tests/runtime/aicore/rearrange/broadcast.c \
	tests/runtime/aicore/rearrange/gather.c \
	tests/runtime/aicore/rearrange/sort.c \
	tests/runtime/aicore/rearrange/transpose.c \
	tests/runtime/aicore/reduce/groups.c \
	tests/runtime/aicore/reduce/whole.c \
	tests/runtime/aicore/select/compare.c \
	tests/runtime/aicore/select/gather_mask.c \
	tests/runtime/aicore/select/select.c \
	tests/runtime/aicore/vector/arithmetic.c \
	tests/runtime/aicore/vector/cast.c \
	tests/runtime/aicore/vector/cast_compound.c \
	tests/runtime/aicore/vector/walk.c

if !HOST_IS_X86_64
check_PROGRAMS += tests/runtime/plain/simd
TESTS += tests/runtime/plain/simd
endif
tests_runtime_plain_simd_SOURCES = \
	$(AICORE_SIMD_SUITES) \
	tests/runtime/aicore/fixture/kernel.c \
	tests/runtime/aicore/fixture/lanes.c \
	tests/runtime/aicore/fixture/matrix.c \
	tests/runtime/aicore/fixture/number.c \
	tests/runtime/aicore/fixture/tensor.c \
	tests/runtime/fixtures.c \
	tests/runtime/plain/criterion/criterion.h \
	tests/runtime/plain/criterion/redirect.h \
	tests/runtime/plain/runner.c
tests_runtime_plain_simd_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests
# ./dev lint gives every -I to every file, so the stand-in's folder is named in another way.
tests_runtime_plain_simd_CFLAGS = -std=c11 -pthread -Wall -isystem $(srcdir)/tests/runtime/plain
tests_runtime_plain_simd_LDADD = libaicpu.la libaicpu-aicore.la -lm
tests_runtime_plain_simd_LDFLAGS = -no-install
