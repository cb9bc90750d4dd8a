#!/usr/bin/env bash
# What real builds bring along: ccache, prefix maps, precompiled headers and computed includes.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../../support/tap.sh"

# write_launch FILE NUMBER: a header with a launch, whose argument is the number.
write_launch() {
    cat >"$1" <<END
extern __global__ __aicpu__ unsigned k(int *);
int go() { int n = $2; k<<<1, nullptr, nullptr>>>(&n, sizeof n); return n; }
END
}

use_ccache() {
    export CCACHE_DIR=$PWD/cache CCACHE_CONFIGPATH=/dev/null
    unset CCACHE_DISABLE
}

expect_hits() {
    expect_equal "$(ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { n += $2 }
        END { print n }')" "$1"
}

differ() { ! cmp -s "$1" "$2" || fail "$1 and $2 are the same"; }

test_ccache_behind_the_driver_hits_until_a_header_changes() {
    use_ccache
    mkdir temporary
    export AICPU_CXX="ccache $AICPU_CXX" CCACHE_HARDLINK=1 CCACHE_BASEDIR=$PWD TMPDIR=$PWD/temporary
    write_launch go.h 1
    echo '#include "go.h"' >main.asc
    quietly aicpu-cc -c main.asc -MD -o first.o
    for again in second third; do
        quietly aicpu-cc -c main.asc -MD -o $again.o
        cmp first.o $again.o
    done
    expect_hits 2
    run cat third.d
    expect_stdout_has " go.h"
    expect_stdout_lacks temporary

    write_launch go.h 2
    quietly aicpu-cc -c main.asc -MD -o changed.o
    expect_hits 2
    differ first.o changed.o
}

test_ccache_before_the_driver_hits_until_a_setting_changes() {
    use_ccache
    # So that ccache would trust files that are as new as these.
    export CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime
    write_launch main.cpp 1
    local compile=(ccache aicpu-cc --asc-aicore-lang -c main.cpp -o)
    quietly "${compile[@]}" first.o
    quietly "${compile[@]}" second.o
    expect_hits 1
    cmp first.o second.o
    AICPU_CC_FLAGS=-fno-omit-frame-pointer\ -O1 quietly "${compile[@]}" changed.o
    expect_hits 1
    differ first.o changed.o
}

test_ccache_as_cmakes_launcher_hits() {
    use_ccache
    write_launch go.asc 1
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.16)
find_package(ASC REQUIRED)
project(demo LANGUAGES ASC)
add_library(go OBJECT go.asc)
END
    # shellcheck source=/dev/null
    . "$AICPU_TEST_PREFIX/share/aicpu/set_env.sh"
    quietly cmake -B build -G Ninja -DCMAKE_ASC_COMPILER_LAUNCHER="$(command -v ccache)"
    quietly cmake --build build
    quietly cmake --build build --clean-first
    expect_hits 1
}

test_a_prefix_map_makes_two_folders_give_one_object() {
    mkdir -p one/inc another/inc temporary
    export TMPDIR=$PWD/temporary
    write_launch one/inc/go.h 1
    printf '%s\n' '#include "go.h"' 'const char *here = __FILE__, *base = __BASE_FILE__;' >one/main.asc
    echo '__global__ __aicpu__ unsigned k(int *n) { return *n; }' >one/k.aicpu
    cp -r one/. another
    (cd one && quietly aicpu-cc -g -ffile-prefix-map="$PWD"=/src -I"$PWD/inc" -c "$PWD"/{main.asc,k.aicpu})
    (cd another && quietly aicpu-cc -g -f{debug,macro}-prefix-map="$PWD"=/src -I"$PWD/inc" -c "$PWD"/{main.asc,k.aicpu})
    run strings -a one/main.o one/k.o
    expect_stdout_lacks "$PWD"
    expect_stdout_has '"file":"/src/inc/go.h"'
    cmp {one,another}/main.o
    cmp {one,another}/k.o
}

test_a_precompiled_header_is_made_and_used() {
    echo 'enum { ANSWER = 7 };' >all.h
    echo 'int main() { return ANSWER; }' | tee main.cpp >main.asc
    quietly aicpu-cc -x c++-header all.h -o named.gch
    test -s named.gch
    quietly aicpu-cc all.h
    quietly aicpu-cc -Winvalid-pch -include all.h -c main.asc
    quietly aicpu-cc -Winvalid-pch -include all.h -c main.cpp --check

    # Only the precompiled form still holds the answer. clang would notice the change.
    [[ $AICPU_CXX == clang++ ]] || echo >all.h
    quietly aicpu-cc -Winvalid-pch -include all.h main.cpp -o demo
    run ./demo
    expect_status 7
}

test_cmake_precompiles_headers() {
    echo 'enum { ANSWER = 7 };' >all.h
    echo 'int main() { return ANSWER; }' >main.cpp
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.16)
project(demo CXX)
add_executable(demo main.cpp)
target_precompile_headers(demo PRIVATE all.h)
END
    quietly cmake -B build -G Ninja -DCMAKE_CXX_COMPILER=aicpu-cc
    quietly cmake --build build
    expect_stdout_lacks warning
    run build/demo
    expect_status 7
}

test_a_launch_in_a_header_that_macros_name() {
    mkdir inc
    write_launch inc/go_2.h 1
    cat >main.asc <<'END'
#define QUOTE(text) #text
#define VERSIONED(name, version) QUOTE(name##_##version.h)
#include WHERE
END
    for where in 'VERSIONED(inc/go, 2)' 'VERSIONED(go, 2)' '<NAME.h>' "\"$PWD/inc/go_2.h\""; do
        quietly aicpu-cc -fsyntax-only -Iinc -DNAME=go_2 -DWHERE="$where" main.asc
    done
    quietly aicpu-lint main.asc -- -DWHERE='VERSIONED(inc/go, 2)'
}

tap_for_each AICPU_CXX g++ clang++
tap_main "$@"
