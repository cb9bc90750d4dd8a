#!/usr/bin/env bash
# What clangd, Vim and VS Code make of a project after aicpu-lint --editor-config.
# shellcheck disable=SC2016 # jq expands them
# shellcheck source=tests/support/pages.sh
. "$(dirname "$0")/../../support/pages.sh"

# The user's own settings for clangd must not change a result.
export XDG_CONFIG_HOME=/nonexistent
: "${CLANGD:=clangd}"

# enter_copy FOLDER: the copy's name has characters that mean something in a pattern and in YAML.
enter_copy() {
    cp -R "$AICPU_TEST_SOURCE/$1" 'c++ (1): #'
    chmod -R u+w .
    cd 'c++ (1): #' || exit
}

# errors FILE: prints "LINE ID" for each error. No line is in the range, so clangd tries no feature.
errors() {
    "$CLANGD" --check="$1" --check-lines=99999 >check.log 2>&1 || true
    grep -q 'All checks completed' check.log || fail "clangd did not finish: $(<check.log)"
    sed -nE 's/^E\[[^]]*\] \[(\w+)\] Line ([0-9]+).*/\2 \1/p; t; /^E\[/p' check.log | sort -n
}

expect_clean() {
    local file found
    for file; do
        found=$(errors "$file")
        [[ -z $found ]] || fail "clangd refuses $file: $(grep '^E' check.log)"
    done
}

# ask FILE [METHOD TEXT]...: opens the file in clangd, and makes each request at the end of the first
# TEXT in it. The answers go to answers.json, with ids from 1.
ask() {
    jq -nr --rawfile text "$1" --arg path "$PWD/$1" '
        {uri: ("file://" + ($path | @uri | gsub("%2F"; "/")))} as $file
        | def place($words): $text | split($words)[0] + $words | split("\n")
            | {line: (length - 1), character: (last | length)};
        {id: 0, method: "initialize", params: {capabilities: {}}},
        {method: "textDocument/didOpen", params: {textDocument: ($file + {languageId: "cpp", $text})}},
        ($ARGS.positional as $words | range($words | length / 2) | {id: (. + 1),
            method: ("textDocument/" + $words[2 * .]),
            params: {textDocument: $file, position: place($words[2 * . + 1])}}),
        {id: -1, method: "shutdown"}, {method: "exit"}
        | (. + {jsonrpc: "2.0"} | tojson), "---"' --args "${@:2}" |
        "$CLANGD" --sync --input-style=delimited --background-index=false --log=error |
        sed 's/Content-Length: [0-9]*\r$//' | jq -s . >answers.json
}

# expect_answer ID CONDITION
expect_answer() {
    jq -e ".[] | select(.id == $1) | .result | $2" answers.json >/dev/null ||
        fail "not $2: $(jq -c ".[] | select(.id == $1)" answers.json | cut -c-1000)"
}

# clangd sends two lists: one for .clangd, and one for the file. Warnings count too.
expect_no_diagnostic() {
    expect_equal "$(jq -c '[.[].params.diagnostics | values]' answers.json)" "[[],[]]"
}

# kernel-library needs its build, and has the next case. C++ that needs PyTorch is left out.
test_each_example_is_clean() {
    enter_copy examples
    rm -r kernel-library
    quietly aicpu-lint --editor-config
    mapfile -t files < <(find . -regextype egrep -regex '.*\.(asc|aicpu|h|c|cpp)' \
        -exec grep -LE '#include [<"](torch|ATen|c10|pybind11)' {} + || true)
    ((${#files[@]} > 50))
    expect_clean "${files[@]}"
}

test_the_kernels_and_the_host_of_a_cmake_build() {
    cp -R "$AICPU_TEST_SOURCE/examples" .
    chmod -R u+w .
    cd examples/kernel-library
    # shellcheck disable=SC1091
    . "$AICPU_TEST_PREFIX/share/aicpu/set_env.sh"
    quietly cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_BUILD_TYPE=Debug
    quietly cmake --build build --target kernels
    quietly aicpu-lint --editor-config -p build
    expect_clean offset.cpp main.cpp
}

test_right_code_is_clean_and_its_names_are_known() {
    enter_copy tests/programs/sources/editor
    quietly aicpu-lint --editor-config
    expect_stdout_has 'Hid the error "no matching function for call" in main.asc,'
    ask main.asc completion 'AscendC::Ad' definition 'AscendC::Ad' definition '    pla' \
        hover 'stream>>>(&bloc' definition '    sta' completion 'data.' definition '    mixe'
    expect_no_diagnostic
    expect_answer 1 'any(.items[]; .filterText == "Adds")'
    expect_answer 2 '.[0].uri | endswith("/aicore/elementwise.def")'
    expect_answer 3 '.[0].range.start.line == 9'
    expect_answer 4 '.contents.value | contains("int blocks")'
    expect_answer 5 '.[0].uri | endswith("/stage.h")'
    expect_answer 6 'any(.items[]; .filterText == "length")'
    expect_answer 7 '.[0].range.start.line == 29'
    expect_clean "$AICPU_TEST_PREFIX/include/aicpu/device/ascend_c/tpipe.h"

    ask stage.h completion 'AscendC::Sigm'
    expect_no_diagnostic
    expect_answer 1 'any(.items[]; .filterText == "Sigmoid")'

    ask kernels.aicpu completion 'AscendC::' definition 'AscendC::prin'
    expect_no_diagnostic
    expect_answer 1 'any(.items[]; .filterText == "DataStoreBarrier")'
    expect_answer 2 '.[0].uri | endswith("/aicpu_printf.h")'

    sed -i -E 's| /\* \w+_here|_typo&|' main.asc
    expect_equal "$(errors main.asc | cut -d' ' -f1)" "$(grep -n _typo main.asc | cut -d: -f1)"
}

test_a_wrong_call_shows_beside_a_template_launch() {
    cat >main.asc <<'END'
template <typename T> __global__ __vector__ void k(T *values) {}
void f(int);
void go(int *values) { k<<<1, nullptr, nullptr>>>(values); }
void wrong() { f(); }
END
    quietly aicpu-lint --editor-config
    expect_equal "$(errors main.asc)" "4 ovl_no_viable_function_in_call"
}

test_code_for_two_kinds_of_core_that_conflicts() {
    cat >main.asc <<'END'
#ifdef __DAV_C220_CUBE__
constexpr int kind = 1;
#endif
#ifdef __DAV_C220_VEC__
constexpr int kind = 2;
#endif
static_assert(kind == EXPECTED);
__global__ __mix__(1, 2) void k() {}
END
    quietly aicpu-lint --editor-config -- -DEXPECTED=2
    expect_clean main.asc
    quietly aicpu-lint --editor-config -- -DEXPECTED=1 -D__DAV_CUBE__
    expect_clean main.asc
}

test_the_qualifier_for_host_and_core() {
    mkdir 'my library'
    printf '\xef\xbb\xbf#pragma once\r\n#define CORE __forceinline__ [aicore]\r\n%s\r\n%s\r\n' \
        '#define BOTH __forceinline__ [host, aicore]' 'BOTH int one() { return 1; }' >'my library/macros.h'
    cat >main.asc <<'END'
#include "macros.h"
template <typename T> BOTH T twice(T host) { return 2 * host; }
CORE int two() { return twice(one()); }
END
    echo 'template <typename T> inline [host, aicore] T same(T x) { return x; }' >direct.asc
    quietly aicpu-lint --editor-config -- -I 'my library'
    expect_stdout_has "after you change $PWD/my library/macros.h"
    expect_clean direct.asc
    ask main.asc definition 'twice(on'
    expect_no_diagnostic
    expect_answer 1 '.[0] | (.uri | endswith("/macros.h")) and .range.start == {line: 3, character: 9}'
    sed -i 's/2 \* host/2 * hots/' main.asc
    expect_equal "$(errors main.asc | cut -d' ' -f1 | uniq)" 2
}

test_each_file_has_its_own_options_and_plain_files_keep_theirs() {
    mkdir -p build 'a+b (c)' inc
    echo '#define FOUND 1' >inc/found.h
    for row in 'a+b (c)/old.cpp:2002' new.asc:3510; do
        printf '#include <found.h>\nstatic_assert(__NPU_ARCH__ == %d && OWN == __NPU_ARCH__);
            __global__ __vector__ void k() {}\n' "${row#*:}" >"${row%:*}"
    done
    printf '#if defined __global__ || defined __CUDA__ || OWN != 1\n#error\n#endif\n' >plain.cpp
    printf '#ifndef __AICPU_DEVICE_FILE__\n#error\n#endif\n#include <stdio.h>\n' >device.c
    jq -n --arg directory "$PWD/build" '[
        ["aicpu-cc", "--npu-arch=dav-2002", "-DOWN=2002", "-I../inc", "-xasc", "../a+b (c)/old.cpp"],
        ["aicpu-cc", "--npu-arch=dav-3510", "-DOWN=3510", "-I../inc", "../new.asc"],
        ["aarch64-target-linux-gnu-gcc", "../device.c"],
        ["c++", "-DOWN=1", "../plain.cpp"]
    ] | map({$directory, arguments: ., file: last})' >build/compile_commands.json
    printf 'CompileFlags:\n  CompilationDatabase: build\n  Add: -xc++' >.clangd
    quietly aicpu-lint --editor-config -p build
    expect_clean 'a+b (c)/old.cpp' new.asc plain.cpp device.c
}

test_new_files_and_the_users_own_settings() {
    mkdir device host
    touch device/old.aicpu host/old.asc
    printf -- '-xc++\r\n-std=c++11\r\n-DFROM_FLAGS\r\n' >compile_flags.txt
    printf '\xef\xbb\xbf# mine\r\nCompileFlags:\r\n  Add: -DFROM_ABOVE' >.clangd
    quietly aicpu-lint --editor-config
    printf 'CompileFlags:\r\n  Add: -DFROM_BELOW\r\n' >>.clangd
    known='static_assert(FROM_FLAGS && FROM_ABOVE && FROM_BELOW);'
    printf '#include "kernel_operator.h"\n%s\n' \
        "$known __global__ __vector__ void k() {} void go() { k<<<1>>>(); }" >device/new.asc
    echo "$known __global__ __aicpu__ int k(void *) { return __builtin_arm_nop(), 0; }" >host/new.aicpu
    expect_clean device/new.asc host/new.aicpu
}

write_findings() {
    mkdir 'my ops'
    cat >'my ops/main.asc' <<'END'
extern __global__ __aicpu__ int k(void *args);
void go(long *args)
{
    k(args); // a:1:2: error: only a comment
    k<<<8, nullptr, nullptr>>>(args, 8);
}
END
}

test_vim_lists_the_findings() {
    write_findings
    code_block docs/editors.md AicpuLint >vimrc
    quietly vim -Nes -u vimrc -i NONE 'my ops/main.asc' -c 'let type = &filetype' -c Lint -c \
        "call writefile([type] + map(getqflist(), {_, e -> join([bufname(e.bufnr), e.lnum, e.col, e.type])}), 'list')" \
        -c qall
    expect_equal "$(<list)" $'cpp\nmy ops/main.asc 4 5 e\nmy ops/main.asc 5 9 w'
}

test_the_task_for_vs_code_matches_the_findings() {
    write_findings
    code_block docs/editors.md problemMatcher | jq '.tasks[0]' >task.json
    mapfile -t command < <(jq -r '.command, .args[]' task.json)
    run "${command[@]}"
    found=$(jq -Rr --slurpfile task task.json '$task[0].problemMatcher.pattern as $pattern
        | match($pattern.regexp).captures as $groups
        | [$pattern["file", "line", "column", "severity", "code"] | $groups[. - 1].string]
        | join(" ")' <<<"$stdout")
    expect_equal "$found" "my ops/main.asc 4 5 error direct-call
my ops/main.asc 5 9 warning launch-blocks"
}

tap_main "$@"
