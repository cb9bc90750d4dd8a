# shellcheck shell=bash
# The layers of the source. ./dev lint refuses an #include that points upwards or sideways.

CORE_LAYERS='core/base core/state core/fault core/pool core/stream core/tasks core/wait'
CORE_LAYERS+=' core/context core/memory core/graph core/trace core'
TOOL_LAYERS='support syntax frontend findings findings/layout'
CHECK_LAYERS='check/base check/order check/shadow check/report check/detect check/aicore'
CHECK_LAYERS+=' check/observe check/intercept check'
AICORE_LAYERS="$CORE_LAYERS aicore/numeric aicore/simd aicore/state aicore/order aicore/memory"
AICORE_LAYERS+=' aicore/issue aicore/undefined aicore/sync'
LIB_LAYERS="$AICORE_LAYERS aicore/vector aicore/rearrange aicore/reduce aicore/select aicore/lib"

# Each line is a source root, and then a stack of its folders, lowest first. A file may include from
# its own folder, and from any folder that comes before that on some line.
LAYERS=(
    "runtime $CORE_LAYERS binary acl launch ."
    "runtime $CORE_LAYERS device ."
    "runtime $CORE_LAYERS operator operator/aclnn"
    "runtime $CORE_LAYERS $CHECK_LAYERS"
    "runtime $AICORE_LAYERS aicore/hazard aicore/scalar aicore/launch"
    "runtime $AICORE_LAYERS aicore/vector aicore/dma"
    "runtime $AICORE_LAYERS aicore/vector aicore/rearrange"
    "runtime $AICORE_LAYERS aicore/vector aicore/reduce"
    "runtime $AICORE_LAYERS aicore/vector aicore/select"
    "runtime $LIB_LAYERS aicore/lib/maths"
    "runtime $LIB_LAYERS aicore/lib/norm"
    "runtime $AICORE_LAYERS aicore/dma aicore/cube aicore/matmul"
    "runtime $AICORE_LAYERS aicore/dma aicore/debug aicore/launch"
    "runtime $LIB_LAYERS aicore/lib/quant"
    "runtime $LIB_LAYERS aicore/lib/shapes"
    "runtime blas"
    "compiler-checks $TOOL_LAYERS driver/base driver/mirror driver/upgrade driver"
    "compiler-checks $TOOL_LAYERS driver/elf driver/cores driver"
    "compiler-checks $TOOL_LAYERS driver/base driver/cores"
    "compiler-checks $TOOL_LAYERS driver/elf driver/upgrade"
    "compiler-checks syntax arm driver"
    "compiler-checks $TOOL_LAYERS ast rules lint"
    "compiler-checks $TOOL_LAYERS ast editor lint"
    "compiler-checks $TOOL_LAYERS ast rules stubs"
    "compiler-checks $TOOL_LAYERS ast reuse/model reuse/extract reuse lint"
    "compiler-checks $TOOL_LAYERS reuse/model reuse/analysis reuse"
)

# check_layers FILE...: prints each #include that breaks the layers, and each file outside them.
check_layers() {
    (($# > 0)) || return 0
    # shellcheck disable=SC2016 # awk expands them
    printf '%s\n' "${LAYERS[@]}" | awk '
        function folder_of(path) { return sub(/\/[^\/]*$/, "", path) ? path : "." }
        function refuse(text) { print FILENAME ":" FNR ": " text; status = 1 }
        NR == FNR {
            for (upper = 2; upper <= NF; upper++)
                for (lower = 2; lower <= upper; lower++)
                    may_include[$1, $upper, $lower] = 1
            next
        }
        FNR == 1 {
            root = substr(FILENAME, 1, index(FILENAME, "/") - 1)
            own = folder_of(substr(FILENAME, length(root) + 2))
            if (!((root, own, own) in may_include))
                refuse("the folder " own " is in no layer; add it to scripts/layers.sh")
        }
        /^# *include "/ && !/"config\.h"/ {
            split($0, parts, "\"")
            if (!((root, own, folder_of(parts[2])) in may_include))
                refuse(parts[2] " is not in a layer below " own "; see scripts/layers.sh")
        }
        END { exit status }' - "$@"
}
