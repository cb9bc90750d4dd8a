# shellcheck shell=bash disable=SC2034
# The Debian packages behind each ./dev command, and their installation.

BUILD_PACKAGES=(
    autoconf automake binutils clang-19 g++ gcc libtool make pkg-config
    libclang-19-dev libdw-dev libelf-dev libffi-dev libglib2.0-dev libjansson-dev
    libisl-dev libopenblas-openmp-dev libsleef-dev
)
SUITE_PACKAGES=(libcriterion-dev)
PROGRAM_TEST_PACKAGES=(
    ccache clang clangd cmake gdb jq libclang-rt-dev libeigen3-dev libgtest-dev libopenblas0-serial
    libsimde-dev ninja-build python3 strace valgrind vim
)
DIST_PACKAGES=(cmake git)
FORMAT_PACKAGES=(clang-format-14)
# clang-tidy reads the benchmark's source too, which takes the OpenCL headers but no OpenCL.
LINT_PACKAGES=(clang-tidy-14 opencl-c-headers shellcheck)
TORCH_PACKAGES=(clang-tidy-19 cmake)
FUZZ_PACKAGES=(clang libclang-rt-dev)
BENCH_PACKAGES=(
    clang-tidy-19 jq libblis4-serial libtbb-dev ocl-icd-opencl-dev pocl-opencl-icd strace valgrind
)

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "dev: this takes your system's equivalents of these Debian packages: $*" >&2
        return
    fi

    local package missing=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -y -o DPkg::Lock::Timeout=300)
    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    echo "dev: installing ${missing[*]}" >&2
    # One unreachable source fails the update, yet the install may not need that source.
    quietly "updating the package lists" "${apt[@]}" update || true
    quietly "installing packages" "${apt[@]}" install --no-install-recommends "${missing[@]}"
}
