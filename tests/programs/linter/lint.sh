#!/usr/bin/env bash
# aicpu-lint: its rules, its inputs, its outputs and its fixes.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../../support/tap.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources

# Prints FILE:LINE RULE for each finding of the last run.
findings() {
    sed -nE 's/^([^ ]+:[0-9]+):[0-9]+: (error|warning): .* \[([a-z-]+)\]$/\1 \3/p' <<<"$stdout" | sort
}

expect_marked_findings() {
    run aicpu-lint device.aicpu host.asc
    expect_status 1
    expect_stderr ""
    diff <(grep -an '// expect: ' device.aicpu host.asc shared.h |
        LC_ALL=C sed -E 's/^([^:]+:[0-9]+):.*expect: ([a-z-]+).*/\1 \2/' | sort) <(findings)
}

copy_marked_files() {
    cp "$sources"/lint/* .
    chmod u+w ./*
}

# expect_json EXPRESSION: a jq expression that must hold for the last run's output.
expect_json() {
    jq -e "$1" <<<"$stdout" >/dev/null || fail "the output does not meet: $1"
}

write_one_error() {
    printf '%s\n' 'extern __global__ __aicpu__ int k(void *);' \
        'void go() { int n; /* 启动 */ k<<<1, nullptr, nullptr>>>(&n); }' >"${1:-main.asc}"
}

test_each_mistake_gets_its_own_finding() {
    copy_marked_files
    expect_marked_findings
}

test_crlf_a_byte_order_mark_and_gbk_change_nothing() {
    copy_marked_files
    sed -i -e '1s/^/\xef\xbb\xbf/' -e 's|// expect.*|& \xc4\xda\xba\xcb|' -e 's/$/\r/' ./*
    expect_marked_findings
}

test_the_examples_are_clean() {
    quietly aicpu-lint "$AICPU_TEST_SOURCE/examples"
    expect_stdout ""
}

test_each_rule_has_a_wrong_and_a_right_example_in_the_manual() {
    awk '/^### / { rule = $2; block = 0 }
        /^```cpp/ && rule { folder = rule (block++ ? ".right" : ".wrong"); system("mkdir " folder); next }
        /^```/ { file = "" }
        /^\/\/ [a-z]+\.(aicpu|asc)$/ { file = folder "/" $2 }
        file { print >file }' "$AICPU_TEST_SOURCE/docs/lint.md"
    local rules
    rules=$(aicpu-lint --list-rules | grep -oE '^[a-z-]+')
    for rule in $rules; do
        run aicpu-lint "$rule.wrong"
        expect_stderr ""
        expect_equal "$(findings | cut -d' ' -f2)" "$rule"
        quietly aicpu-lint "$rule.right"
        expect_stdout ""
        quietly aicpu-lint --explain "$rule"
        expect_stdout_has "hint: "
    done
}

test_text_has_the_line_a_caret_and_a_hint() {
    write_one_error
    run aicpu-lint main.asc
    expect_stdout "main.asc:2:33: error: this launch has no byte count, which it needs without --cce-aicpu-launch-with-interface [launch-missing-size]
    2 | void go() { int n; /* 启动 */ k<<<1, nullptr, nullptr>>>(&n); }
      |                               ^
      = hint: pass the pointer and the number of bytes to copy: (&args, sizeof(args))"
    run aicpu-lint --color=always main.asc
    expect_stdout_has $'\e[1;31merror:'
}

test_json_and_sarif() {
    write_one_error 'a "b".asc'
    run aicpu-lint --format=json .
    expect_status 1
    expect_json '.findings == [.findings[0]] and .failures == []'
    expect_json '.findings[0] | .file == "a \"b\".asc" and .line == 2 and .fix.text == ", sizeof(n)"'
    run aicpu-lint --format=sarif . nowhere.asc
    expect_status 2
    expect_json '.version == "2.1.0" and .runs[0].invocations[0].executionSuccessful == false'
    expect_json '.runs[0] | .tool.driver.rules[.results[0].ruleIndex].id == "launch-missing-size"'
    expect_json '.runs[0].results[0].locations[0].physicalLocation |
        .artifactLocation.uri == "a%20%22b%22.asc" and .region.startColumn == 29'
}

test_flags_lift_disable_and_harden_rules() {
    write_one_error
    quietly aicpu-lint main.asc -- --cce-aicpu-launch-with-interface -fconserve-stack -o x -lm
    quietly aicpu-lint --disable launch-missing-size main.asc
    sed -i 's/<<<1/<<<BLOCKS/; s/&n/&, 4/' main.asc
    quietly aicpu-lint main.asc -- -DBLOCKS=2
    expect_stdout_has "warning: "
    run aicpu-lint --werror main.asc -- -D BLOCKS=2
    expect_status 1
    run aicpu-lint --disable no-such-rule main.asc
    expect_status 2
    expect_stderr_has "no-such-rule"
}

test_what_cannot_be_checked_is_never_a_pass() {
    run aicpu-lint .
    expect_status 2
    write_one_error
    echo 'int n = unknown;' | tee -a main.asc >broken.asc
    run aicpu-lint broken.asc
    expect_status 2
    expect_stderr_has "broken.asc:1:9: error: use of undeclared identifier 'unknown'"
    run aicpu-lint main.asc
    expect_status 1
    echo '#include "absent.h"' >>main.asc
    run aicpu-lint main.asc
    expect_status 2
    expect_stderr_has "'absent.h' file not found"
}

test_an_unknown_type_draws_no_finding() {
    printf '%s\n' 'typedef Unknown Alias;' '__global__ __aicpu__ int k(Unknown p) { return 0; }' \
        '__global__ __aicpu__ int j(Alias p) { return 0; }' >k.aicpu
    run aicpu-lint k.aicpu
    expect_status 2
    expect_stdout ""
}

test_a_compilation_database() {
    mkdir -p build src inc
    echo '__global__ __aicpu__ RESULT k(void *) {}' >inc/k.h
    echo '#include <k.h>' >src/k.cpp
    echo 'not checked' >src/other.cpp
    jq -n --arg build "$PWD/build" '[
        { directory: $build, file: "../src/k.cpp", command: "cc -I../inc -DRESULT=void -x aicpu -c ../src/k.cpp" },
        { directory: $build, file: "../src/other.cpp", arguments: ["c++", "../src/other.cpp"] }
    ]' >build/compile_commands.json
    run aicpu-lint -p build
    expect_status 1
    expect_stderr ""
    expect_stdout_has "inc/k.h:1:29: error: kernel 'k' returns void"
    quietly aicpu-lint -p build/compile_commands.json src/k.cpp -- -URESULT -DRESULT=int
}

test_fixes_change_no_other_byte() {
    # shellcheck disable=SC2059 # the format holds the escapes
    write() {
        printf "\xef\xbb\xbf$1 int k(void *); // \xc4\xda\r\ntemplate <class T> $2 int t(T *);\r\n"
        printf "void go() { int a[4];\tk<<<1, 0, 0>>>(a%s); k<<<1, 0, 0>>>(&a, %s); }" "$3" "$4"
    }
    write __aicpu__ __global__ '' 'sizeof(&a)' >real.asc
    chmod 640 real.asc
    ln -s real.asc main.asc
    run aicpu-lint --fix main.asc
    expect_status 0
    expect_stdout ""
    cmp real.asc <(write 'extern __global__ __aicpu__' 'extern __global__ __aicpu__' ', sizeof(a)' 'sizeof(a)')
    expect_equal "$(stat -c %a real.asc) $(readlink main.asc)" "640 real.asc"
}

test_what_is_not_safe_is_not_fixed() {
    cat >main.asc <<'END'
#define DECLARE(name) __global__ __aicpu__ int name(void *)
DECLARE(k);
static __global__ __aicpu__ int j(void *);
void go(int *p) { k<<<1, 0, 0>>>(p); k<<<1, 0, 0>>>(p, sizeof p); }
END
    printf '%s\n' '__aicpu__ int helper(int *p) { return *p; }' 'int f() { return helper(0); }' >k.aicpu
    cat main.asc k.aicpu >before
    run aicpu-lint --fix .
    expect_status 1
    cat main.asc k.aicpu | cmp before
}

test_declarations_are_compared_with_definitions() {
    cat >k.aicpu <<'END'
typedef struct { char c; } Args;
extern "C" __global__ __aicpu__ int parameter(Args *) { return 0; }
__global__ __aicpu__ int linkage(void *) { return 0; }
__global__ __aicpu__ int same(Args *const args) noexcept { return 0; }
__global__ __aicpu__ int overloaded(char *) { return 0; }
template <class T> __global__ __aicpu__ int generic(T *) { return 0; }
template __global__ __aicpu__ int generic<char>(char *);
END
    cat >main.asc <<'END'
typedef struct { char c; } Args;
extern "C" __global__ __aicpu__ int parameter(void *);
extern "C" __global__ __aicpu__ int linkage(void *);
extern __global__ __aicpu__ signed same(Args args[]);
extern __global__ __aicpu__ int overloaded(char *), elsewhere(void *);
extern __global__ __aicpu__ int overloaded(long *);
template <typename U> extern __global__ __aicpu__ int generic(U *);
template <class T> void go() { generic<T><<<1, 0, 0>>>(nullptr, 0); }
int main() { go<char>(), go<long>(); }
END
    run aicpu-lint k.aicpu main.asc
    expect_equal "$(findings | xargs)" \
        "main.asc:2 signature-mismatch main.asc:3 signature-mismatch main.asc:8 missing-instantiation"
    expect_stdout_has "k.aicpu:2:37: note: defined as 'extern \"C\" int parameter(Args *)'"
    expect_stdout_has "generic<long>"
}

tap_main "$@"
