#!/usr/bin/env bash
# Programs in the forms that real projects use, with each back end. The programs check themselves.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../../support/tap.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources
strict=(-Wall -Wextra -Werror)

# expect_passes [OUTPUT]: ./program prints its kernels' output, then "passed".
expect_passes() {
    quietly ./program
    expect_stdout "${1:+$1$'\n'}passed"
}

# compile_each FLAG... -- FILE...: compiles each file to an object here, in a call of its own.
compile_each() {
    local flags=() file
    while [[ $1 != -- ]]; do
        flags+=("$1")
        shift
    done
    for file in "${@:2}"; do
        quietly aicpu-cc "${flags[@]}" -c "$file" -o "${file##*/}.o"
    done
}

test_declarations_and_launches_in_one_call() {
    quietly aicpu-cc "${strict[@]}" -DKERNEL_NAME=from_a_flag \
        "$sources"/forms/{kernels.aicpu,main.asc,launcher.cce} -o program
    expect_passes "unnamed parameter"
}

test_declarations_and_launches_in_separate_calls() {
    compile_each -O2 -g -DKERNEL_NAME=from_a_flag -- \
        "$sources"/forms/{kernels.aicpu,main.asc,launcher.cce}
    quietly aicpu-cc ./*.o -o program
    expect_passes "unnamed parameter"
}

test_launch_by_value_in_one_call() {
    quietly aicpu-cc "${strict[@]}" -Wno-psabi --cce-aicpu-launch-with-interface \
        "$sources"/by-value/{kernels.aicpu,main.asc} -o program
    expect_passes
}

test_launch_by_value_in_separate_calls() {
    compile_each -O2 -Wno-psabi --cce-aicpu-launch-with-interface -- \
        "$sources"/by-value/{kernels.aicpu,main.asc}
    quietly aicpu-cc ./*.o -o program
    expect_passes
}

test_kernels_and_helpers_may_lack_a_return() {
    compile_each -- "$sources/no-return/main.asc"
    for level in -O0 -O2; do
        aicpu-cc "$level" "$sources/no-return/kernels.aicpu" main.asc.o -o program
        expect_passes
    done
}

test_host_and_device_symbols_stay_apart_in_one_call() {
    quietly aicpu-cc "$sources"/apart/{one.aicpu,two.aicpu,main.asc} -o program
    expect_passes
}

test_host_and_device_symbols_stay_apart_in_separate_calls() {
    compile_each -O2 -fPIC -- "$sources"/apart/{one.aicpu,two.aicpu,main.asc}
    quietly aicpu-cc main.asc.o two.aicpu.o one.aicpu.o -o program
    expect_passes
}

test_a_kernel_may_use_the_stl_with_its_own_abi() {
    compile_each -O1 -D_GLIBCXX_USE_CXX11_ABI=0 -D_FORTIFY_SOURCE=2 -- "$sources/stl/kernels.aicpu"
    quietly aicpu-cc kernels.aicpu.o "$sources/stl/main.asc" -o program
    expect_passes $'fig\nplum\nno quince'
}

test_two_shared_libraries_may_hold_kernels_of_one_name() {
    quietly aicpu-cc -shared -fPIC -DENTRY=twice -DFACTOR=2 \
        "$sources"/library/{kernel.aicpu,entry.asc} -o libtwice.so
    compile_each -fPIC -O2 -DENTRY=thrice -DFACTOR=3 -- "$sources"/library/{kernel.aicpu,entry.asc}
    quietly aicpu-cc --shared ./*.o -o libthrice.so

    gcc "$sources/library/linked.c" -L. -ltwice -lthrice -Wl,-rpath,"$PWD" -o linked
    quietly ./linked
    expect_stdout $'14\n21'

    gcc "$sources/library/loader.c" -ldl -o loader
    quietly ./loader
    expect_stdout $'14\n21\n14\n21'
}

test_a_library_that_was_rebuilt_is_loaded_afresh() {
    for factor in 2 3; do
        quietly aicpu-cc -shared -DENTRY=entry -DFACTOR=$factor \
            "$sources"/library/{kernel.aicpu,entry.asc} -o $factor.so
    done
    quietly python3 -c '
import ctypes, _ctypes, os
for factor in "23":
    os.rename(factor + ".so", "lib.so")
    library = ctypes.CDLL("./lib.so")
    print(library.entry(7))
    _ctypes.dlclose(library._handle)'
    expect_stdout $'14\n21'
}

test_python_loads_a_library_with_hidden_symbols() {
    quietly aicpu-cc -shared -fPIC -fvisibility=hidden -DENTRY=twice -DFACTOR=2 \
        "$sources"/library/{kernel.aicpu,entry.asc} -o libtwice.so
    quietly python3 -c 'import ctypes; print(ctypes.CDLL("./libtwice.so").twice(7))'
    expect_stdout 14
}

tap_for_each AICPU_CXX g++ clang++
tap_main "$@"
