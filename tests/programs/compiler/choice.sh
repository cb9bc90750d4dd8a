#!/usr/bin/env bash
# Which compiler aicpu-cc chooses when AICPU_CXX names none.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../../support/tap.sh"

# expect_compiled_by COMPILER OBJECT
expect_compiled_by() {
    run readelf -p .comment "$2"
    expect_stdout_has "$1"
}

gap="--check will not see a struct that is passed to a call or returned from one"

test_check_sees_structs_in_calls() {
    cat >k.aicpu <<'END'
#include <cstdint>
struct Span { int first, count, step; };
Span span_at(int i) { return { i, 2, 1 }; }
int last_of(Span s) { return s.first + s.count * s.step; }
__global__ __aicpu__ uint32_t store(Span **s) { **s = span_at(3); return 0; }
__global__ __aicpu__ uint32_t load(Span **s) { return last_of(**s) == -1; }
END
    cat >main.asc <<'END'
#include "acl/acl.h"
struct Span { int first, count, step; };
extern __global__ __aicpu__ uint32_t store(Span **), load(Span **);
int main(int, char **argv)
{
    Span *s;
    aclrtSetDevice(0);
    aclrtMalloc((void **)&s, sizeof *s, ACL_MEM_MALLOC_HUGE_FIRST);
    Span *to = s + (*argv[1] == 's'), *from = s + (*argv[1] == 'l');
    store<<<1, nullptr, nullptr>>>(&to, sizeof to);
    load<<<1, nullptr, nullptr>>>(&from, sizeof from);
    return aclrtSynchronizeStream(nullptr) || aclrtFree(s);
}
END
    quietly aicpu-cc --check k.aicpu main.asc -o demo
    quietly ./demo right
    for overrun in store load; do
        run ./demo $overrun
        expect_status 66
        expect_stderr_has "aicpu: error: out-of-bounds: "
    done
}

test_a_named_compiler_is_the_only_one() {
    echo 'int f(int *p) { return *p; }' >f.c
    AICPU_CXX=g++ quietly aicpu-cc --check -c f.c
    expect_compiled_by GCC f.o
    echo '_BitInt(7) seven;' >only_clang.asc
    AICPU_CXX=g++ run aicpu-cc -c only_clang.asc
    expect_status 1
}

test_clang_takes_a_kernel_file_that_gcc_refuses() {
    printf '%s\n' 'struct Pair { int a, b; };' 'constexpr Pair p = { .b = 1, .a = 2 };' \
        'int main() { return p.a; }' >main.asc
    quietly aicpu-cc -w -flto -MD main.asc -o demo
    run ./demo
    expect_status 2
    grep -q '^demo:.* main.asc' <(tr -d '\\\n' <demo.d)
}

test_an_error_is_shown_once() {
    echo 'int f() { return missing; }' >f.asc
    for flag in --check -O0; do
        run aicpu-cc $flag -c f.asc
        expect_status 1
        expect_equal "$(grep -c error: <<<"$stderr")" 1
        expect_stderr_has "was not declared in this scope"
    done
}

test_gccs_warning_flags_and_lto_keep_clang() {
    echo 'class Box { int unused; }; int main() { Box b; (void)b; }' >main.cpp
    run aicpu-cc --check -Wall -Werror -Wlogical-op -flto=auto -finline-limit=9 -c main.cpp
    expect_status 0
    expect_stderr_lacks aicpu-cc:
    expect_compiled_by clang main.o
    quietly aicpu-cc -flto=auto main.o -o demo
    quietly ./demo
}

test_what_only_gcc_takes_goes_to_gcc_with_one_warning() {
    echo 'int main(void) { int nested(void) { return 0; } return nested(); }' >main.c
    echo 'int f(void) { int nested(void) { return 0; } return nested(); }' >f.c
    run aicpu-cc --check main.c f.c -o demo
    expect_status 0
    expect_equal "$(grep -cF -- "$gap" <<<"$stderr")" 1
    expect_stderr_has "clang refused it: "
    quietly ./demo

    echo 'int main(void) { return 0; }' >plain.c
    for flag in -fno-gnu-unique -fopenmp -fsanitize=undefined --coverage; do
        run aicpu-cc --check $flag plain.c -o demo
        expect_status 0
        expect_stderr_has "$gap"
        expect_stderr_has "$flag"
        quietly ./demo
    done
    test -s demo-plain.c.gcda
    quietly aicpu-cc --check -w --coverage -c plain.c
}

test_a_launcher_goes_before_the_chosen_compiler() {
    echo 'int f(int *p) { return *p; }' >f.c
    cat >launcher <<'END'
#!/bin/sh
echo "$1" >launched
exec "$@"
END
    chmod +x launcher
    quietly aicpu-cc --check --launcher=./launcher -S f.c
    grep -q clang launched
    quietly aicpu-cc --check -c f.s
}

test_objects_of_both_compilers_link() {
    echo 'template <class T, T N> int get() { return N; } template int get<int, 5>();' >get.cpp
    echo 'template <class T, T N> int get(); int main() { return get<int, 5>(); }' >main.cpp
    quietly aicpu-cc -c get.cpp
    expect_compiled_by GCC get.o
    quietly aicpu-cc --check main.cpp get.o -o demo
    run ./demo
    expect_status 5
}

tap_main "$@"
