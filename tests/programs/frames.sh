#!/usr/bin/env bash
# A frame that is far larger than a kernel's stack fails the task, however the file was compiled.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

# Each kernel's frame ends in the middle of a mapping of the host's, which it must not reach.
write_program() {
    cat >frames.c <<'END'
#include <alloca.h>
#include <stdint.h>
#include <string.h>
#define HUGE (1024 << 20)
static __attribute__((noinline)) uint32_t touch(volatile char *p) { return *p = 0; }
static __attribute__((noinline)) uint32_t fixed(void) { char a[HUGE]; return touch(a); }
static __attribute__((noinline)) uint32_t varying(size_t n) { char a[n]; return touch(a); }
static __attribute__((noinline)) uint32_t allocated(size_t n) { return touch((char *)alloca(n)); }
#include <sys/mman.h>
#ifdef __cplusplus
__global__ __aicpu__
#endif
uint32_t overflow(void *kind)
{
    volatile size_t size = HUGE;
    const uintptr_t end = ((uintptr_t)&size - HUGE) & -(uintptr_t)(1 << 16);
    if (mmap((void *)(end - (1 << 20)), 2 << 20, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) == MAP_FAILED)
        return 1;
    return *(char *)kind == 'f' ? fixed() : *(char *)kind == 'v' ? varying(size) : allocated(size);
}
END
    cat >main.c <<'END'
#include <acl/acl.h>
#include <aicpu/aicpu.h>
#ifdef __cplusplus
extern __global__ __aicpu__
#endif
uint32_t overflow(void *kind);
int main(int argc, char **argv)
{
    aclrtSetDevice(0);
    aicpu_launch(overflow, 1, NULL, argv[argc - 1], 1);
    return aclrtSynchronizeStream(NULL) == ACL_SUCCESS ? 0 : 3;
}
END
}

expect_overflows() {
    for kind in fixed varying allocated; do
        AICPU_WORKERS=1 run ./demo $kind
        expect_status 3
        expect_stderr_has "stack overflow"
    done
}

test_in_a_device_file() {
    write_program
    quietly aicpu-cc -w -O1 -x aicpu frames.c -x asc main.c -o demo
    expect_overflows
}

test_in_a_c_file() {
    write_program
    quietly aicpu-cc frames.c main.c -o demo
    expect_overflows
}

test_with_the_flags_of_pkg_config() {
    write_program
    local flags
    read -ra flags < <(PKG_CONFIG_PATH=$AICPU_TEST_PREFIX/lib/pkgconfig \
        pkg-config --define-variable=prefix="$AICPU_TEST_PREFIX" --cflags --libs aicpu)
    quietly "$AICPU_CXX" -x c frames.c -x c main.c "${flags[@]}" -o demo
    expect_overflows
}

tap_for_each AICPU_CXX g++ clang++
tap_main "$@"
