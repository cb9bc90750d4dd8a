#!/usr/bin/env bash
# The headers of tensors, queues, pools and layouts, with each back end.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

source_file=$AICPU_TEST_SOURCE/tests/programs/sources/api/memory.asc

test_each_overload_passes_its_arguments_on() {
    local compiler
    for compiler in g++ clang++; do
        AICPU_CXX=$compiler quietly aicpu-cc --no-lint -Wall -Wextra -DASCENDC_CPU_DEBUG \
            "$source_file" -o memory
        AICPU_STRICT=1 quietly ./memory
        expect_stdout "0000: 48 49 50 51 52 53 54 55
0008: 56 57"
        expect_equal "$(tr -d '\0' <tensor.bin)" 0123456789
        rm tensor.bin
    done
}

test_the_checker_warns_of_a_size_that_was_never_given() {
    quietly aicpu-cc --no-lint --check -DONLY_SIZES "$source_file" -o memory
    run ./memory
    expect_status 0
    expect_equal "$(grep -c '^aicpu: warning: broken-rule: GetSize' <<<"$stderr")" 1
    expect_stderr_has "$(place memory.asc 'sizeless.GetSize()')"
}

test_a_form_that_the_device_lacks_does_not_compile() {
    run aicpu-cc --no-lint -fsyntax-only -DONLY_SIZES -DREFUSED "$source_file"
    local reason
    while read -r reason; do
        expect_stderr_has "$reason"
    done < <(sed -n 's|.*// refused: ||p' "$source_file")
}

tap_main "$@"
