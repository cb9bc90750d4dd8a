# shellcheck shell=bash
# ./dev test and ./dev sanitize: run tests through automake's harness, and count their TAP cases.

# select_tests FOLDER [PREFIX...]: sets TESTS to the matching tests, without their extensions.
select_tests() {
    local folder=$1 test prefix
    shift
    TESTS=()
    # shellcheck disable=SC2016 # make expands it
    for test in $(make_words "$folder" '$(TEST_LOGS:.log=)'); do
        for prefix in "${@:-}"; do
            if [[ $test == "${prefix%.*}"* ]]; then
                TESTS+=("$test")
                break
            fi
        done
    done
    ((${#TESTS[@]} > 0)) || die "no test matches '$*'"
}

count_results() {
    grep -cE "^:test-result: ($1)" "$2" || true
}

# run_tests LABEL FOLDER COMMAND...: runs a command that should leave a result for each of TESTS,
# shows what failed, and prints the totals.
run_tests() {
    local label=$1 folder=$2 test output status=0 passed=0 failed=0 skipped=0 failures unrun=()
    for test in "${TESTS[@]}"; do
        rm -f "$folder/$test.log" "$folder/$test.trs"
    done
    show_step "${label}building and testing"
    output=$("${@:3}" 2>&1) || status=$?
    show_step

    for test in "${TESTS[@]}"; do
        if [[ ! -s $folder/$test.trs ]]; then
            unrun+=("$test")
            continue
        fi
        # The harness records a crash, or a missing TAP plan, as an ERROR.
        failures=$(count_results 'FAIL|XPASS|ERROR' "$folder/$test.trs")
        failed=$((failed + failures))
        passed=$((passed + $(count_results 'PASS|XFAIL' "$folder/$test.trs")))
        skipped=$((skipped + $(count_results SKIP "$folder/$test.trs")))
        if ((failures > 0)); then
            echo "---- $folder/$test.log"
            grep -avE '^(ok |PASS: |SKIP: )' "$folder/$test.log" || true
        fi
    done

    if ((${#unrun[@]} > 0 || (status != 0 && failed == 0))); then
        echo "$output"
        ((${#unrun[@]} == 0)) || printf 'not run: %s\n' "${unrun[@]}"
        failed=$((failed + (${#unrun[@]} > 0 ? ${#unrun[@]} : 1)))
    fi
    ((skipped > 0)) || skipped=
    echo "$label$passed passed, $failed failed${skipped:+, $skipped skipped}"
    ((failed == 0))
}

dev_test() {
    need_packages "${BUILD_PACKAGES[@]}" "${SUITE_PACKAGES[@]}" "${PROGRAM_TEST_PACKAGES[@]}"
    configure_main
    select_tests build "$@"
    run_tests "" build make_in build -k check TEST_LOGS="${TESTS[*]/%/.log}"
}

# Sanitizers up to GCC 12 cannot place their shadow memory under a kernel that randomises addresses
# widely. Some containers forbid turning that off.
without_address_randomisation() {
    if setarch -R true 2>/dev/null; then
        setarch -R "$@"
    else
        "$@"
    fi
}

# make_sanitized FOLDER TARGET...: fails on any sanitizer report. They go to files, because tests
# redirect stderr, and Criterion overlooks what happens once a test's body has ended.
make_sanitized() {
    local reports=$ROOT/$1/reports status=0
    local options=log_path=$reports/report
    rm -rf "$reports"
    mkdir "$reports"
    ASAN_OPTIONS=$options TSAN_OPTIONS=$options UBSAN_OPTIONS=$options:print_stacktrace=1 \
        without_address_randomisation make -C "$1" -s -k -j"$JOBS" "${@:2}" || status=$?
    ! grep -rqE 'ERROR|WARNING: Thread|runtime error|CHECK failed' "$reports" || status=1
    return "$status"
}

# run_sanitized NAME SANITIZERS PREFIX...: asks for the logs by name, so nothing else is built.
run_sanitized() {
    local folder=build/$1
    local flags="-O1 -g -fno-omit-frame-pointer -fsanitize=$2 -fno-sanitize-recover=all"
    configure_in "$folder" --disable-static CFLAGS="$flags" CXXFLAGS="$flags"
    select_tests "$folder" "${@:3}"
    run_tests "$1: " "$folder" make_sanitized "$folder" "${TESTS[@]/%/.log}" && return
    find "$folder/reports" -type f -exec head -v -n 60 {} +
    return 1
}

dev_sanitize() {
    need_packages "${BUILD_PACKAGES[@]}" "${SUITE_PACKAGES[@]}"
    local status=0
    run_sanitized asan address,undefined tests/runtime/ tests/compiler-checks/ || status=1
    # Debian's Criterion crashes under TSan, so only the stress test runs there.
    run_sanitized tsan thread tests/runtime/stress || status=1
    return "$status"
}

dev_fuzz() {
    need_packages "${BUILD_PACKAGES[@]}" "${FUZZ_PACKAGES[@]}"
    local tests=tests/compiler-checks/syntax glib
    read -ra glib < <(pkg-config --cflags --libs glib-2.0)
    mkdir -p build/fuzz/corpus
    quietly "building" clang -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
        -D_GNU_SOURCE -Icompiler-checks compiler-checks/syntax/*.c "$tests"/{fuzz,lowering}.c \
        "${glib[@]}" -o build/fuzz/rewriter
    without_address_randomisation build/fuzz/rewriter -max_total_time="${1:-60}" -timeout=5 \
        -dict="$tests/fuzz.dict" -artifact_prefix=build/fuzz/ build/fuzz/corpus
}
