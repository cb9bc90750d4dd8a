#!/usr/bin/env bash
# Tests the release tarball as a newcomer or a packager uses it. ./dev dist runs this script. It needs
# AICPU_TEST_TARBALL, and a source folder that is a git repository.
#
# A build is costly, so the cases share one, without optimisation, and each goes on from where the
# one before it has stopped.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

tree=${TAP_SCRIPT_DIR-}/tree # holds source/ and build/
prefix=${TAP_SCRIPT_DIR-}/prefix

list_tarball() {
    tar -tf "$1" | sed 's|^[^/]*/||; /\/$/d; /^$/d' | sort
}

make_quietly() {
    make -C "$tree/build" -s -j"${JOBS:-$(nproc)}" "$@"
}

# build_and_install OPTION...
build_and_install() {
    env -C "$tree/build" ../source/configure -q --prefix="$prefix" --disable-static \
        CFLAGS=-O0 CXXFLAGS=-O0 "$@"
    make_quietly install
}

# Builds and runs the CMake example, while the source and the build folder are out of reach.
use_installation() {
    cp -R "$tree/source/examples" .
    mv "$tree" "$tree.hidden"
    trap 'mv "$tree.hidden" "$tree"' EXIT
    PATH=/usr/bin:/bin
    # A plain sh has to make do with the path that configure was given.
    # shellcheck disable=SC2016 # that shell expands it
    sh -ec '. "$0/share/aicpu/set_env.sh"; cmake -S examples/cmake -B out; cmake --build out' "$prefix"
    quietly out/demo
    expect_stdout_has "The host reads 42"
}

# So the tarball lacks no file that a test reads, and a clone lacks none that the build needs.
test_it_holds_the_files_of_the_repository_and_those_of_autoreconf() {
    local generated='^(Makefile\.in|aclocal\.m4|config\.h\.in|configure|(build-aux|m4)/.*)$'
    git -C "$AICPU_TEST_SOURCE" ls-files | grep -vx '\.gitignore' | sort >repository
    list_tarball "$AICPU_TEST_TARBALL" | grep -vE "$generated" >tarball
    run diff --label "git ls-files" --label "the tarball" -U0 repository tarball
    expect_status 0
}

test_it_builds_outside_its_source_folder_installs_and_works() {
    mkdir -p "$tree"/{source,build}
    tar -xf "$AICPU_TEST_TARBALL" -C "$tree/source" --strip-components=1
    chmod -R a-w "$tree/source"
    build_and_install
    use_installation
    quietly "$prefix/bin/aicpu-lint" examples/hello
}

test_uninstalling_leaves_no_file() {
    [[ -x $prefix/bin/aicpu-cc ]]
    make_quietly uninstall
    expect_equal "$(find "$prefix" ! -type d)" ""
}

# Only the files that include config.h are compiled again.
test_it_works_with_every_optional_part_left_out() {
    build_and_install --without-libclang --without-blas --without-isl
    use_installation
    quietly "$prefix/bin/aicpu-cc" -c examples/hello/hello.aicpu
    quietly "$prefix/bin/aicpu-cc" examples/row-sums/main.asc -o row-sums
    run ./row-sums
    expect_status 0
    run "$prefix/bin/aicpu-lint" examples/hello
    expect_status 2
    expect_stderr_has libclang
}

test_it_can_make_itself_again() {
    make_quietly dist
    expect_equal "$(list_tarball "$tree/build/${AICPU_TEST_TARBALL##*/}")" \
        "$(list_tarball "$AICPU_TEST_TARBALL")"
    rm "$tree/build/${AICPU_TEST_TARBALL##*/}"
}

# Root may write to a read-only folder, so the source is compared too.
test_distclean_leaves_no_file_and_the_source_is_unchanged() {
    make_quietly distclean
    expect_equal "$(find "$tree/build" ! -type d)" ""
    mkdir source
    tar -xf "$AICPU_TEST_TARBALL" -C source --strip-components=1
    diff -r source "$tree/source"
}

tap_main "$@"
