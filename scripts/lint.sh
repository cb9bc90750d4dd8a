# shellcheck shell=bash
# ./dev lint and ./dev format.

# Other versions format and warn differently.
CLANG_FORMAT=${CLANG_FORMAT:-clang-format-14}
CLANG_TIDY=${CLANG_TIDY:-clang-tidy-14}

# select_files [FILE...]: sorts the given files, or else all of ours, into the lists that the tools take.
select_files() {
    local file files=()
    for file; do
        file=$(env -C "$CALLER_DIR" realpath -e --relative-to="$ROOT" -- "$file") || exit
        files+=("$file")
    done
    (($# > 0)) || files=(dev .ci compiler-checks examples include runtime scripts tests toolchain
        torch_npu debugger)

    SOURCES=() C_FILES=() FORMATTED=() SCRIPTS=() LAYERED=()
    while IFS= read -rd '' file; do
        case $file in
        runtime/*.c | compiler-checks/*.c) SOURCES+=("$file") ;;&
        runtime/*.[ch] | compiler-checks/*.[ch]) LAYERED+=("$file") ;;&
        torch_npu/*.c) FORMATTED+=("$file") ;; # clang-tidy needs Python here: see ./dev torch
        *.c) C_FILES+=("$file") ;;&
        *.c | *.h | *.cpp) FORMATTED+=("$file") ;;
        *.sh | *.sh.in | dev | .ci/run) SCRIPTS+=("$file") ;;
        esac
    done < <(find "${files[@]}" -type f -print0)
}

# for_each_file BATCH COMMAND...: runs the command in parallel on the file names on stdin.
for_each_file() {
    grep -z . | xargs -0 -r -P"$JOBS" -n"$1" "${@:2}"
    return "${PIPESTATUS[1]}"
}

run_clang_format() {
    printf '%s\0' "${FORMATTED[@]}" | for_each_file 50 "$CLANG_FORMAT" "$@"
}

run_shellcheck() {
    printf '%s\0' "${SCRIPTS[@]}" | for_each_file 50 shellcheck --external-sources
}

# Every file is read with the preprocessor flags of all targets together, so that files which no
# target builds, such as the examples, are checked as well.
# shellcheck disable=SC2016 # make expands them
write_compile_flags() {
    local flags='-std=c11 -fopenmp-simd $(DEFS) -I. -I$(srcdir)/tests/bench'
    flags+=' $(foreach v,$(filter %_CPPFLAGS,$(.VARIABLES)),$($v))'
    flags+=' $(filter-out -DSIMD_%,$(filter -I% -D%,$(foreach v,$(filter %_CFLAGS,$(.VARIABLES)),$($v))))'
    make_words build "$flags" | sed 's|^-I/usr|-isystem/usr|' >build/compile_flags.txt
}

# Only the product's source is held to the strict warnings. Some of them need the optimiser.
run_compiler() {
    local compiler flags
    # shellcheck disable=SC2016 # make expands it
    mapfile -t compiler < <(make_words build '$(CC) $(WARNING_CFLAGS)')
    mapfile -t flags <build/compile_flags.txt
    printf '%s\0' "${SOURCES[@]/#/$ROOT/}" |
        for_each_file 1 env -C build "${compiler[@]}" "${flags[@]}" -Werror -O2 -S -o /dev/null
}

run_clang_tidy() {
    printf '%s\0' "${C_FILES[@]}" | for_each_file 1 "$CLANG_TIDY" --quiet -p build 2>&1 |
        sed '/^[0-9]* warnings* generated\.$/d'
}

dev_lint() {
    need_packages "${BUILD_PACKAGES[@]}" "${SUITE_PACKAGES[@]}" "${FORMAT_PACKAGES[@]}" \
        "${LINT_PACKAGES[@]}"
    select_files "$@"

    local status=0
    quietly "clang-format (./dev format applies it)" run_clang_format --dry-run --Werror || status=1
    quietly "shellcheck" run_shellcheck || status=1
    quietly "checking the layers" check_layers "${LAYERED[@]}" || status=1
    if ((${#C_FILES[@]} > 0)); then
        configure_main
        write_compile_flags
        quietly "compiling with warnings as errors" run_compiler || status=1
        quietly "clang-tidy" run_clang_tidy || status=1
    fi
    return "$status"
}

dev_format() {
    need_packages "${FORMAT_PACKAGES[@]}"
    select_files "$@"
    run_clang_format -i
}
