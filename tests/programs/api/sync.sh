#!/usr/bin/env bash
# The headers of the calls for order, control and debugging.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/cores

test_the_calls_give_order_that_the_checker_sees() {
    quietly aicpu-cc --check -Wall -Wextra -Wno-unused-parameter "$sources/sync.asc" -o sync
    for name in block_flags turns software_barrier group_barrier async registers; do
        quietly ./sync "$name"
    done
    quietly ./sync dumps
    expect_equal "$(sed -E 's/is [0-9]{6,}/is N/g' <<<"$stdout")" \
        "DumpTensor: desc=1, addr=0, data_type=int32, position=UB, dump_size=4
[[0,1],
[2,3]]
DumpTensor: desc=2, addr=20, data_type=int32, position=UB, dump_size=2
[8, 9]
descId is 65577, rsv is 0, timeStamp is N, pcPtr is N, entry is N."

    run ./sync wrong_clearing
    expect_status 66
    expect_stderr_has "error: race"
    run ./sync wrong_watched
    expect_stderr_has "which CheckLocalMemoryIA watches"
    expect_stderr_has "$(place sync.asc "// watched")"
    run ./sync wrong_unscheduled
    expect_status 66
    expect_stderr_has "give the kernel __mix__(0, 1)"
    expect_stderr_has "$(place sync.asc "// unscheduled")"
}

test_dav_3510_has_forms_of_its_own() {
    echo "#include <kernel_operator.h>
        using namespace AscendC;
        constexpr SyncAllConfig config = { PIPE_MTE3, PIPE_ALL };
        __global__ __mix__(1, 2) void k() {
            SyncAll<true, config>();
            CrossCoreSetFlag<4, PIPE_S>(0);
            SetCtrlSpr<6, 10>(1), SetCtrlSpr<45, 45>(1), SetCtrlSpr<50, 50>(1), SetCtrlSpr<53, 53>(1);
            ResetCtrlSpr<59, 60>();
        }" >k.asc
    quietly aicpu-cc --npu-arch=dav-3510 -fsyntax-only k.asc
    run aicpu-cc -fsyntax-only k.asc
    for text in "SyncAll with a SyncAllConfig is not" "on dav-3510 also 4" \
        "SetCtrlSpr of these bits is not" "ResetCtrlSpr is not"; do
        expect_stderr_has "$text"
    done
}

test_a_group_of_cube_cores_serves_the_vector_cores() {
    local check=()
    [[ $AICPU_CXX == g++ ]] || check=(--check)
    quietly aicpu-cc "${check[@]}" -Wall -Wextra "$sources/../api/cube_group.asc" -o group
    quietly ./group
    expect_stdout "0 90909 50509000000"
    run ./group too-many
    expect_stderr_has "the group ends at cube core 3, and the launch has only 3"
}

tap_for_each AICPU_CXX g++ clang++
tap_main "$@"
