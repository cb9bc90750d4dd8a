# shellcheck shell=bash
# ./dev torch: builds the stand-in for torch_npu as a user does, and then lints and tests it.

TORCH_DIR=$ROOT/build/torch
TORCH_SITE=$TORCH_DIR/site
# Version 14 cannot read PyTorch's headers.
TORCH_CLANG_TIDY=${TORCH_CLANG_TIDY:-clang-tidy-19}
# Most projects pin this PyTorch. Other versions of the last two format and warn differently.
CONDA_PACKAGES=(python=3.11 pytorch-cpu=2.10 numpy pip setuptools pytest mypy=2.3 ruff=0.16)

# Sets PYTHON, unless the caller has.
find_python() {
    if [[ -n ${PYTHON-} ]]; then
        PYTHON=$(cd "$CALLER_DIR" && "$PYTHON" -c 'import sys; print(sys.executable)') || exit
        return
    fi
    PYTHON=$TORCH_DIR/conda/bin/python
    [[ $(cat "$TORCH_DIR/conda.inputs" 2>/dev/null) != "${CONDA_PACKAGES[*]}" ]] || return 0
    command -v micromamba >/dev/null ||
        die "this needs PyTorch: install micromamba, or set PYTHON to a Python that has torch" \
            "2.10 or later, numpy, pip, setuptools, pytest, mypy and ruff"
    echo "dev: installing ${CONDA_PACKAGES[*]} in build/torch/conda" >&2
    rm -rf "$TORCH_DIR/conda"
    quietly "installing PyTorch" micromamba create --yes --root-prefix "$TORCH_DIR/mamba" \
        --prefix "$TORCH_DIR/conda" --override-channels --channel conda-forge \
        "${CONDA_PACKAGES[@]}" || exit
    echo "${CONDA_PACKAGES[*]}" >"$TORCH_DIR/conda.inputs"
}

# Installs the package in TORCH_SITE, and leaves the Python's own environment as it is.
install_stand_in() {
    local source=$PREFIX/share/aicpu/torch_npu inputs
    configure_main
    # The installed source may hold files that have been removed since.
    rm -rf "$source"
    quietly "building aicpu" make_in build install || exit
    inputs="$("$PYTHON" -m pip show torch) $(find "$source" include/acl include/aicpu/{native,reports}.h \
        -type f -exec cksum {} + | sort | cksum)" || die "$PYTHON has no torch, or no pip"
    [[ $(cat "$TORCH_SITE/dev.inputs" 2>/dev/null) != "$inputs" ]] || return 0
    rm -rf "$TORCH_SITE"
    CFLAGS="-Wall -Wextra -Werror ${CFLAGS-}" \
        CXXFLAGS="-Wall -Wextra -Werror ${CXXFLAGS-}" quietly "building torch_npu" "$PYTHON" -m pip \
        install --no-build-isolation --no-index --no-cache-dir --target "$TORCH_SITE" "$source" ||
        exit
    echo "$inputs" >"$TORCH_SITE/dev.inputs"
}

# with_stand_in COMMAND...: runs a command whose Python finds the package, and writes no caches.
with_stand_in() {
    local -x PYTHON=$PYTHON TORCH_SITE=$TORCH_SITE PYTHONDONTWRITEBYTECODE=1 PATH=$PREFIX/bin:$PATH
    local -x PYTHONPATH=$TORCH_SITE AICPU_TEST_PREFIX=$PREFIX AICPU_TEST_SOURCE=$ROOT
    "$@"
}

run_ruff() {
    local folders=(torch_npu tests/torch tests/bench/torch examples/pytorch debugger)
    find "${folders[@]}" -name '*.py' -print0 -o -name '*.pyi' -print0 2>/dev/null |
        xargs -0 "$PYTHON" -m ruff "$@" --no-cache --config torch_npu/pyproject.toml
    return "${PIPESTATUS[1]}"
}

run_mypy() {
    MYPYPATH=debugger/stubs "$PYTHON" -m mypy --config-file torch_npu/pyproject.toml \
        --cache-dir "$TORCH_DIR/cache/mypy" torch_npu/setup.py torch_npu/src \
        tests/bench/torch debugger/aicpu_gdb debugger/load.py
}

# One run on the unity file reads PyTorch's headers only once.
tidy_backend() {
    local includes
    mapfile -t includes < <("$PYTHON" -c 'from torch.utils import cpp_extension
for folder in cpp_extension.include_paths(): print("-isystem" + folder)')
    "$TORCH_CLANG_TIDY" --quiet torch_npu/backend/unity.cpp -- -std=c++20 -Itorch_npu/backend \
        -Itorch_npu/include -isystem include -isystem "$TORCH_SITE/torch_npu/include" \
        "${includes[@]}"
}

tidy_lines() {
    local include
    include=$("$PYTHON" -c 'import sysconfig; print(sysconfig.get_path("include"))')
    "$TORCH_CLANG_TIDY" --quiet torch_npu/lines/*.c -- -std=c11 -isystem include -isystem "$include"
}

# Prints a word for each check that fails.
lint_stand_in() {
    CALLER_DIR=$ROOT select_files torch_npu tests/torch
    quietly "clang-format (./dev format applies it)" run_clang_format --dry-run --Werror || echo x
    quietly "ruff check" run_ruff check || echo x
    quietly "ruff format" run_ruff format --diff || echo x
    quietly "mypy" run_mypy || echo x
    quietly "clang-tidy" tidy_backend || echo x
    quietly "clang-tidy" tidy_lines || echo x
}

# count_outcomes OUTCOMES: adds up those outcomes in the last line of pytest's log.
count_outcomes() {
    tail -n 1 "$TORCH_DIR/pytest.log" | grep -oE "[0-9]+ ($1)" | awk '{ n += $1 } END { print n + 0 }' ||
        true
}

# With no TEST, the linters run beside the tests, and each that fails counts as a failed test.
dev_torch() {
    need_packages "${BUILD_PACKAGES[@]}" "${FORMAT_PACKAGES[@]}" "${TORCH_PACKAGES[@]}"
    find_python
    install_stand_in

    local status=0 failed skipped
    : >"$TORCH_DIR/lint.failures"
    (($# > 0)) || lint_stand_in >"$TORCH_DIR/lint.failures" &
    show_step "testing"
    with_stand_in "$PYTHON" -m pytest -q -p no:cacheprovider --basetemp "$TORCH_DIR/scratch" \
        "${@:-tests/torch}" >"$TORCH_DIR/pytest.log" 2>&1 || status=$?
    wait
    show_step
    ((status == 0)) || cat "$TORCH_DIR/pytest.log"

    failed=$(count_outcomes 'failed|error')
    ((status == 0 || failed > 0)) || failed=1
    failed=$((failed + $(wc -l <"$TORCH_DIR/lint.failures")))
    skipped=$(count_outcomes skipped)
    ((skipped > 0)) || skipped=
    echo "$(count_outcomes passed) passed, $failed failed${skipped:+, $skipped skipped}"
    ((failed == 0))
}
