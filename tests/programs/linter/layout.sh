#!/usr/bin/env bash
# The rule layout-mismatch, in the linter and at the link, and the facts that objects store for it.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../../support/tap.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources
kernel='__global__ __aicpu__ int'

# expect_rows: each row of the input is HOST|KERNEL|MESSAGE, and becomes the same line of both files.
# A side that does not name the kernel `k` gets one that takes an `A *`. No message: no warning.
expect_rows() {
    local host device message messages=("" "") line=1
    echo '#include <array>' | tee main.asc >k.aicpu
    while IFS='|' read -r host device message; do
        [[ $host == *" k("* ]] || host+=" extern K k(A *);"
        [[ $device == *" k("* ]] || device+=" K k(A *) { return 0; }"
        echo "namespace n$((++line)) { $host }" >>main.asc
        echo "namespace n$line { $device }" >>k.aicpu
        messages+=("$message")
    done
    quietly aicpu-lint k.aicpu main.asc -- "-DK=$kernel" "$@"
    local found warnings
    warnings=$(sed -E 's/n[0-9]+:://g' <<<"$stdout")
    for ((line = 2; line < ${#messages[@]}; line++)); do
        found=$(grep "^main.asc:$line:.*warning" <<<"$warnings" || true)
        if [[ -z ${messages[line]} ]]; then
            expect_equal "$found" ""
            continue
        fi
        [[ $found == *"${messages[line]}"*"[layout-mismatch]" ]] || fail "line $line lacks: ${messages[line]}"
        grep -q "^k.aicpu:$line:.*note" <<<"$warnings" || fail "line $line has no note"
    done
}

test_each_difference_names_its_first_member() {
    expect_rows <<'TABLE'
struct A { int a, rows, cols; };|struct A { int a, cols, rows; };|'A::cols' is at offset 8 on the host, but is at offset 4
struct A { long n; };|struct A { int n; };|'A::n' is 'long' (8 bytes) on the host, but is 'int' (4 bytes)
struct A { float n; };|struct A { int n; };|'A::n' is 'float' (4 bytes)
struct A { float x; };|struct A { int n; };|'A::n' is 'float' (4 bytes)
struct A { int a, x, b; };|struct A { int a, b; };|'A::b' is at offset 8, after 'x', on the host
struct A { int a, b; };|struct A { int a, x, b; };|'A::x' is missing on the host, but is at offset 4, where the host has 'b'
struct A { int a, x; };|struct A { int a; };|'A::x' is at offset 4 on the host, but is missing
struct A { int a; };|struct A { int a, x; };|'A::x' is missing on the host
struct A { char a; int b; };|struct A { char a, x; int b; };|'A::x' is missing on the host
typedef struct { int a[4]; } A;|typedef struct { int a[8]; } A;|'A::a' is 'int[4]' (16 bytes)
struct A { int a[2][3]; };|struct A { int a[3][2]; };|'A::a' is 'int[2][3]' (24 bytes)
struct A { float *p; };|struct A { double *p; };|'A::p' is 'float *'
struct B { int x, y; }; struct A { B **p; };|struct B { int y, x; }; struct A { B **p; };|layout of 'A': 'B::y' is at offset 4
struct B { short x; }; struct A { B b[2]; };|struct B { int x; }; struct A { B b[2]; };|'B::x' is 'short'
struct B { int x, y; }; struct A { std::array<B, 2> b; };|struct B { int y, x; }; struct A { std::array<B, 2> b; };|'B::y' is at offset 4
struct A { std::array<int, 2> b; };|struct A { std::array<int, 3> b; };|is 'int[2]'
struct B { int x, y; }; struct A : B {};|struct B { int y, x; }; struct A : B {};|'B::y' is at offset 4
struct B { int x; }; struct C { int y; }; struct A : B, C {};|struct B { int x; }; struct C { int y; }; struct A : C, B {};|'A::B' comes in position 1
struct B { int x, y; }; template <int> struct T : B {}; using A = T<1>; A a;|struct B { int y, x; }; template <int> struct T : B {}; using A = T<1>; A a;|'B::y' is at offset 4
struct A { virtual void f(); long a; };|struct A { long a; };|'A::a' is at offset 8
union A { int i; long l; };|union A { long l; short i; };|'A::i' is 'int'
struct A { union { struct { int x, y; }; long l; }; };|struct A { union { struct { int y, x; }; long l; }; };|::y' is at offset 4
struct A { int a : 3, b : 5; };|struct A { int a : 4, b : 4; };|'A::a' is a 3-bit field on the host, but is a 4-bit field
struct A { int a : 3, : 1, b : 4; };|struct A { int a : 3, b : 4; };|'A::b' is at bit 4
enum E : char { X }; struct A { E e; };|enum E { X }; struct A { E e; };|'A::e' is 'E' (1 byte)
enum E { X, Y }; struct A { E e; };|enum E { Y, X }; struct A { E e; };|'E::Y' is 1 on the host, but is 0
struct __attribute__((packed)) A { char c; int n; };|struct A { char c; int n; };|'A::n' is at offset 1
struct alignas(16) A { int n; };|struct A { int n; };|'A' takes 16 bytes on the host, but takes 4 bytes
struct A { A *next; long n; };|struct A { A *next; double n; };|'A::n' is 'long'
struct A { int n; long rest[]; };|struct A { int n; int rest[]; };|'A::rest' is at offset 8
struct A { long n; }; template <class T> extern K k(T *); void f() { k<A><<<1, 0, 0>>>(nullptr, 0); }|struct A { int n; }; template <class T> K k(T *) { return 0; } template K k<A>(A *);|'A::n' is 'long'
TABLE
}

test_what_reads_the_same_draws_no_warning() {
    expect_rows <<'TABLE'
struct A { int rows, cols; };|struct A { int height, width; };|
struct A { const int n; char c; };|class A { volatile unsigned n; signed char c; void f(); static long s; };|
struct A;|struct A { int n; };|
struct B; struct A { B *p; };|struct B { int n; }; struct A { B *p; };|
struct A { void *p; char *q; unsigned long r; };|struct A { float *p, *q, *r; };|
struct A { unsigned short h, *p; };|struct A { __fp16 h, *p; };|
struct Whole { int a, b; }; struct A { Whole *p; };|struct Head { int a; }; struct A { Head *p; };|
struct A { int xy[2]; long l; };|struct P { int x, y; }; struct A { P p; long l; };|
struct A { int x, y, z; };|struct A { int v[3]; };|
struct B { int x; }; struct A : B { int y; };|struct A { int x, y; };|
struct A { int x, y, z; };|struct B { int x; }; struct C { int y; }; struct A : B, C { int z; };|
struct B { int x; }; template <class T> struct D : T { int y; }; struct A { D<B> d; };|struct A { int x, y; };|
struct E {}; struct A : E { int n; };|struct A { int n; };|
struct A { char c, pad[3]; int n; };|struct A { char c; int n; };|
struct A { char c; int n; };|struct A { char c; short _pad0; int n; };|
struct A { int a, reserved[3]; };|struct A { int a; float b; int reserved[2]; };|
struct A { unsigned flags; };|struct A { unsigned low : 4, high : 28; };|
struct A { char bytes[8]; };|struct A { float x, y; };|
struct A { int a, b; };|struct A { int a; char marker[0]; int b; };|
union A { int i; float f; };|union A { float f; short s; int i; };|
struct A { int n, rest[1]; };|struct A { int n, rest[]; };|
enum E { X, COUNT }; struct A { E e; int f; };|enum E { X, Y, COUNT }; struct A { E e, f; };|
enum E : unsigned char { X = 200 }; struct A { E e; int n; };|enum E : unsigned char { X = 200 }; struct A { E e; int n; };|
struct B; struct A { B *b; int (*f)(A); }; struct B { A a, *p; };|struct B; struct A { B *b; int (*f)(A); }; struct B { A a, *p; };|
struct A { long n; }; /* aicpu-lint: disable=layout-mismatch */|struct A { int n; };|
TABLE
}

test_an_untyped_pointer_is_judged_by_its_uses() {
    local go='extern K k(void *); void f(A a) { k<<<1, 0, 0>>>(&a, sizeof a); }'
    expect_rows <<TABLE
struct A { long n; }; $go|struct A { int n; }; K k(void *p) { return static_cast<const A *>(p)->n; }|'A::n' is 'long'
struct A { long n; }; $go|struct A { int n; }; void memcpy(void *, void *, long); K k(void *p) { A a; memcpy(&a, p, 4); return a.n; }|'A::n' is 'long'
struct A { int x, y; }; $go|struct Mine { int y, x; }; K k(void *p) { return ((Mine *)p)->x; }|'Mine::y' is at offset 4
struct A { long n; }; extern K k(char *); void f(A *a) { k<<<1, 0, 0>>>((char *)a, 8); }|struct A { int n; }; K k(char *p) { return ((A *)p)->n; }|'A::n' is 'long'
struct A { int tag; long n; }; $go|struct Head { int tag; }; K k(void *p) { return ((Head *)p)->tag; }|
struct A { long n; }; $go|struct A { int n; }; K k(void *p) { return ((A *)((char *)p + 4))->n; }|
template <class T> struct P { T n; }; using A = P<long>; $go|template <class T> struct P { T n; }; K k(void *p) { return ((P<int> *)p)->n + ((P<long> *)p)->n; }|
TABLE
}

test_parameters_by_value_and_ai_core_kernels() {
    expect_rows --cce-aicpu-launch-with-interface <<'TABLE'
struct A { long n; }; extern K k(int, A);|struct A { int n; }; K k(int, A) { return 0; }|'A::n' is 'long'
enum A : char {}; extern K k(A);|enum A : int {}; K k(A) { return 0; }|'A' takes 1 byte
TABLE
    echo 'struct A { int n; }; __global__ __aicore__ void k(A a) {}' >core.asc
    echo 'struct A { long n; }; __global__ __aicore__ void k(A a);' >main.asc
    quietly aicpu-lint core.asc main.asc
    expect_stdout_has "'A::n' is 'long'"
}

# One header, which a flag of the host's compile changes.
write_program() {
    printf '%s\n' 'enum Mode { ADD };' 'struct Args {' '    Mode mode;' '};' >args.h
    printf '%s\n' '#include "args.h"' "$kernel k(Args *) { return 0; }" >k.aicpu
    printf '%s\n' '#include "args.h"' "extern $kernel k(Args *);" \
        'int main() { k<<<1, nullptr, nullptr>>>(nullptr, 0); }' >main.asc
}

test_the_link_warns_and_goes_on() {
    write_program
    quietly aicpu-cc -lib k.aicpu -o libk.a
    quietly aicpu-cc -c -fshort-enums main.asc
    run aicpu-cc -Werror main.o -L. -lk -o demo
    expect_status 0
    expect_stderr_has "args.h:3:10: warning: kernel 'k' has another layout of 'Args': 'Args::mode' is 'Mode' (1 byte) on the host, but is 'Mode' (4 bytes) in the kernel's file [layout-mismatch]"
    expect_stderr_has "args.h:3:10: note: "
    [[ -x demo ]] || fail "the program was not made"
    quietly aicpu-cc -w main.o libk.a

    # Each file's facts keep their own table when a partial link joins them.
    echo "struct Other { char c; }; $kernel other(Other *) { return 0; }" >other.aicpu
    quietly aicpu-cc -r other.aicpu k.aicpu -o joined.o
    run aicpu-cc main.o joined.o
    expect_stderr_has "'Args::mode' is 'Mode' (1 byte)"

    sed -i '2s|$| // aicpu-lint: disable=layout-mismatch|' main.asc
    quietly aicpu-cc -fshort-enums main.asc libk.a
}

test_any_definition_that_fits_satisfies_the_linter() {
    write_program
    echo "struct Args { long mode; }; $kernel k(Args *) { return 0; }" >another_program.aicpu
    quietly aicpu-lint .
    expect_stdout ""
    run aicpu-lint --werror another_program.aicpu main.asc
    expect_status 1
    quietly aicpu-lint --disable layout-mismatch another_program.aicpu main.asc
    expect_stdout ""
}

# write_types COUNT LEAF BODY: each type leads to the one before in several ways, and has a kernel.
write_types() {
    echo "struct T0 { $2 leaf; };"
    for ((i = 1; i <= $1; i++)); do
        echo "struct T$i { T$((i - 1)) *a, *b$( ((i > 24)) || echo ", c, d"); }; extern $kernel k$i(T$i *)$3"
    done
}

test_shared_types_are_stored_and_compared_once() {
    write_types 100 int ' { return 0; }' >half.aicpu
    write_types 200 int ' { return 0; }' >k.aicpu
    write_types 200 float ';' >main.asc
    quietly aicpu-lint k.aicpu main.asc
    expect_equal "$(grep -c 'warning: ' <<<"$stdout")" 1
    expect_stdout_has "'T0::leaf' is 'float'"
    for name in half k; do
        quietly aicpu-cc -c $name.aicpu
        objcopy --dump-section .aicpu.facts=$name.facts $name.o
    done
    (($(wc -c <k.facts) < 5 * $(wc -c <half.facts) / 2)) || fail "the facts grow faster than the source"
}

test_objects_of_the_first_release_still_link_and_are_still_checked() {
    cp "$sources"/format-1/* .
    for file in k.aicpu main.asc; do
        quietly aicpu-cc --no-lint -c $file -o old-$file.o
        objcopy --add-section .aicpu.facts=$file.facts --set-section-flags .aicpu.facts=contents,readonly,exclude old-$file.o
    done
    for inputs in "old-k.aicpu.o old-main.asc.o" "old-k.aicpu.o main.asc" "k.aicpu old-main.asc.o"; do
        # shellcheck disable=SC2086 # two words
        quietly aicpu-cc $inputs
        quietly ./a.out
    done
    sed 's/unsigned k/int k/' k.aicpu >other.aicpu
    run aicpu-cc other.aicpu old-main.asc.o
    expect_status 1
    expect_stderr_has "main.asc:3:38: error: the host declares 'unsigned int k(Args *)'"
    sed 's/t<42>/t<7>/' main.asc >other.asc
    run aicpu-cc old-k.aicpu.o other.asc
    expect_status 1
    expect_stderr_has "k.aicpu:5:48: note: the template is defined here"
}

tap_main "$@"
