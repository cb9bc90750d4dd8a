# shellcheck shell=bash
# ./dev arm: the tests that depend on the CPU, on AArch64. That is emulated unless the host is one.
# Criterion executes itself again, which an emulated program cannot do without binfmt_misc. So the
# suites of the SIMD loops run through tests/runtime/plain instead.

ARM_HOST=aarch64-linux-gnu
ARM_TOOL_PACKAGES=(autoconf automake g++-aarch64-linux-gnu gcc libtool make pkg-config qemu-user)
ARM_LIBRARY_PACKAGES=(
    libdw-dev libelf-dev libffi-dev libglib2.0-dev libjansson-dev libsleef-dev libstdc++6 pkgconf
)

need_cross_packages() {
    if command -v apt-get >/dev/null && ! dpkg --print-foreign-architectures | grep -qx arm64; then
        local add=(dpkg --add-architecture arm64)
        if ((EUID != 0)); then
            command -v sudo >/dev/null || die "as root, run: ${add[*]}"
            add=(sudo "${add[@]}")
        fi
        echo "dev: adding arm64 to dpkg's architectures" >&2
        "${add[@]}"
    fi
    need_packages "${ARM_TOOL_PACKAGES[@]}" "${ARM_LIBRARY_PACKAGES[@]/%/:arm64}"
}

# make_arm_logs FOLDER: asks for the logs by name, so no Criterion suite is built.
make_arm_logs() {
    make_in "$1" stage.stamp || return
    make_in "$1" -k "${TESTS[@]/%/.log}" \
        LOG_COMPILER="\$(TIME_LIMIT) $AICPU_TEST_RUNNER"
}

dev_arm() {
    local folder=build/arm options=(--without-libclang --without-blas --disable-static)
    local -x AICPU_TEST_RUNNER='' AICPU_TEST_BACK_ENDS=g++
    if [[ $(uname -m) == aarch64 ]]; then
        need_packages "${BUILD_PACKAGES[@]}"
    else
        need_cross_packages
        AICPU_TEST_RUNNER=qemu-aarch64 AICPU_TEST_BACK_ENDS=$ARM_HOST-g++
        # Without --build, configure guesses by running a program, and binfmt_misc misleads it.
        options+=(--build="$(gcc -dumpmachine)" --host="$ARM_HOST" CC="$ARM_HOST-gcc" CXX="$ARM_HOST-g++")
    fi
    configure_in "$folder" "${options[@]}"
    select_tests "$folder" tests/runtime/{stress,plain/simd} tests/programs/{faults,outcomes} \
        tests/programs/arm/{differences,instructions}
    [[ -z $AICPU_TEST_RUNNER ]] || TESTS+=(tests/programs/arm/qemu)
    run_tests "arm: " "$folder" make_arm_logs "$folder"
}
