#!/usr/bin/env bash
# Installs as a newcomer does, and uses the result with the source and the build tree gone.
# Needs AICPU_TEST_TARBALL, and a source folder that is a git repository.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

# install_from FOLDER OPTION...
install_from() {
    mkdir "$1/build"
    env -C "$1/build" ../configure --prefix="$PWD/prefix" --disable-static CFLAGS=-O0 "${@:2}"
    make -C "$1/build" -s -j"$(nproc)" install
}

# use_without FOLDER
use_without() {
    cp -R "$1/examples" .
    rm -rf "$1"
    PATH=/usr/bin:/bin
    # A plain sh has to make do with the path that configure was given.
    sh -ec '. prefix/share/aicpu/set_env.sh; cmake -S examples/cmake -B out; cmake --build out'
    quietly out/demo
    expect_stdout_has "The host reads 42"
}

test_from_the_tarball_with_every_part_left_out() {
    mkdir source
    tar -xf "$AICPU_TEST_TARBALL" -C source --strip-components=1
    install_from source --without-libclang --without-blas --without-isl
    use_without source
    quietly prefix/bin/aicpu-cc -c examples/hello/hello.aicpu
    quietly prefix/bin/aicpu-cc examples/row-sums/main.asc -o row-sums
    run ./row-sums
    expect_stderr_has "configured without a BLAS"
    run prefix/bin/aicpu-lint examples/hello
    expect_status 2
    expect_stderr_has libclang
}

test_from_a_clone() {
    git clone -q "file://$AICPU_TEST_SOURCE" source
    env -C source autoreconf -i
    install_from source
    make -C source/build -s uninstall
    expect_equal "$(find prefix ! -type d)" ""
    make -C source/build -s install
    use_without source
    quietly prefix/bin/aicpu-lint examples/hello
}

tap_main "$@"
