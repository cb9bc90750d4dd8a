#!/usr/bin/env bash
# The rules as aicpu-cc applies them, when it compiles and when it links.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../../support/tap.sh"

# write_host DECLARATION [KERNEL]
write_host() {
    printf '%s\n' "$1" "int main() { ${2:-k}<<<1, nullptr, nullptr>>>(nullptr, 0); }" >main.asc
}

# expect_link_refused TEXT...: compiles each source by itself, and links the objects.
expect_link_refused() {
    local file text
    for file in *.aicpu *.asc; do
        quietly aicpu-cc -c "$file" -o "$file.o"
    done
    run aicpu-cc ./*.o -o demo
    expect_status 1
    for text; do
        expect_stderr_has "$text"
    done
    expect_stderr_lacks "undefined reference"
    [[ ! -e demo ]] || fail "the program was made"
}

kernel='__global__ __aicpu__'

test_a_broken_rule_fails_the_compile_with_one_error() {
    write_host "$kernel int k(void *);"
    run aicpu-cc -c main.asc
    expect_status 1
    expect_stderr_has "main.asc:1:26: error: the host declares kernel 'k' without extern [missing-extern]"
    [[ ! -e main.o ]] || fail "the object was made"
    quietly aicpu-cc --no-lint -c main.asc

    write_host "extern $kernel void k(void *);"
    run aicpu-cc -c main.asc
    expect_equal "$(grep -c 'error:' <<<"$stderr")" 1
}

test_a_warning_never_fails_the_compile() {
    write_host "extern $kernel int k(void *);"
    sed -i 's/<<<1/<<<3/' main.asc
    run aicpu-cc -Werror -c main.asc
    expect_status 0
    expect_stderr_has "[launch-blocks]"
    quietly aicpu-cc -w -c main.asc
}

test_what_only_clang_refuses_compiles() {
    [[ $AICPU_CXX == g++ ]] || skip "this needs g++"
    echo '#include <omp.h>' >k.aicpu
    echo "int n = __builtin_has_attribute(int, aligned); $kernel int k(omp_lock_t *) { return 0; }" >>k.aicpu
    quietly aicpu-cc -c k.aicpu
}

test_an_instance_that_clang_cannot_make_links() {
    [[ $AICPU_CXX == g++ ]] || skip "this needs g++"
    echo "template <int N> $kernel int k(void *) { return __builtin_has_attribute(int, aligned); }
        template $kernel int k<1>(void *);" >k.aicpu
    write_host "template <int N> extern $kernel int k(void *);" "k<1>"
    quietly aicpu-cc k.aicpu main.asc
}

test_a_kernel_may_state_its_visibility() {
    echo "extern \"C\" __attribute__((visibility(\"default\"))) $kernel int k(void *) { return 0; }" >k.aicpu
    write_host "extern \"C\" $kernel int k(void *);"
    quietly aicpu-cc k.aicpu main.asc
}

test_another_result_is_refused_at_the_link() {
    echo "$kernel long k(void *) { return 0; }" >k.aicpu
    write_host "extern $kernel int k(void *);"
    expect_link_refused "main.asc:1:33: error: the host declares 'int k(void *)'" \
        "k.aicpu:1:27: note: defined as 'long k(void *)'"
    quietly aicpu-cc --no-lint ./*.o -o demo
}

test_other_c_parameters_are_refused_in_an_archive_too() {
    echo "extern \"C\" $kernel int k(int *) { return 0; }" >k.aicpu
    write_host "extern \"C\" $kernel int k(long *);"
    expect_link_refused "[signature-mismatch]"
    quietly aicpu-cc -lib k.aicpu -o libk.a
    run aicpu-cc main.asc -L. -lk
    expect_stderr_has "[signature-mismatch]"
}

test_a_missing_kernel_is_named() {
    echo "$kernel int other(void *) { return 0; }" >k.aicpu
    write_host "extern $kernel int k(void *); extern $kernel long other(void *);"
    expect_link_refused "main.asc:1:33: error: no device file in this link defines the kernel 'int k(void *)'"
    run aicpu-cc -shared ./*.o -o libk.so
    expect_status 0
    expect_stderr_has "warning: no device file"
}

test_a_missing_instance_is_named() {
    echo "template <int N> $kernel int k(void *) { return N; }" >k.aicpu
    write_host "template <int N> extern $kernel int k(void *);" "k<7>"
    expect_link_refused "k<7>" "[missing-instantiation]"
}

test_device_code_cannot_use_the_hosts() {
    echo "int helper(); extern int total; $kernel int k(void *) { return helper() + total; }" >k.aicpu
    write_host "extern $kernel int k(void *); int total; int helper() { return 0; }"
    expect_link_refused "device code uses 'helper', which is defined only on the host, in ./main.asc.o" \
        "device code uses 'total'"
}

test_device_code_cannot_use_another_images() {
    echo "int helper(); $kernel int k(void *) { return helper(); }" >k.aicpu
    echo "int helper() { return 0; }" >other.aicpu
    write_host "extern $kernel int k(void *);"
    expect_link_refused "device code uses 'helper', which its own file does not define"
}

test_the_facts_stay_out_of_the_program() {
    echo "$kernel int k(void *) { return 0; }" >k.aicpu
    write_host "extern $kernel int k(void *);"
    quietly aicpu-cc -O2 -flto k.aicpu main.asc -o demo
    run readelf -S demo
    expect_stdout_lacks aicpu.facts
}

tap_for_each AICPU_CXX g++ clang++
tap_main "$@"
