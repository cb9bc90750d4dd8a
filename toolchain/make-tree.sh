#!/bin/sh
# make-tree.sh BIN LIB INCLUDE DATA CPU: lays out DATA/aicpu/cann as CANN is laid out, with relative
# links to what is installed in the other folders.
set -eu
bin=$1 lib=$2 include=$3 data=$4 cpu=$5
tree=$data/aicpu/cann

# link NAME TARGET
link() {
    mkdir -p "$(dirname "$tree/$1")"
    ln -s "$(realpath -ms --relative-to="$(dirname "$tree/$1")" "$2")" "$tree/$1"
}

# link_into FOLDER TARGET...: gives each link its target's name, and replaces any earlier one.
link_into() {
    into=$tree/$1
    shift
    mkdir -p "$into"
    realpath -zms --relative-to="$into" "$@" | xargs -0 ln -sf -t "$into"
}

rm -rf "$tree"
link set_env.sh "$data/aicpu/set_env.sh"
link bin/setenv.bash "$data/aicpu/set_env.sh"
link bin/bisheng "$bin/aicpu-cc"
link bin/aicpu-cc "$bin/aicpu-cc"
link bin/aicpu-gdb "$bin/aicpu-gdb"
link bin/aicpu-lint "$bin/aicpu-lint"
link bin/aicpu-stubs "$bin/aicpu-stubs"
link compiler/ccec_compiler/bin "$tree/bin"

for header in "$include"/* "$include"/device/*; do
    case ${header##*/} in
    aicpu | ascendc) ;; # these become folders of links below
    *) link "include/${header##*/}" "$header" ;;
    esac
done

# Builds of operator classes search several folders, and each of them has all of those headers.
context=pkg_inc/aicpu_common/context
for header in "$include"/aicpu/* "$include"/operator/*; do
    link "include/aicpu/${header##*/}" "$header"
done
for header in "$include"/operator/*; do
    [ "${header##*/}" = utils ] || link "$context/${header##*/}" "$header"
done
for folder in common cpu_proto utils; do
    link "$context/$folder" "$include/operator"
done
link include/aicpu/operator "$include/operator"
link "$context/operator" "$include/operator"
link include/aicpu_common "$tree/pkg_inc/aicpu_common"
for folder in operator/driver operator/exe_graph operator/graph aclnn/aclnn_kernels aclnn/opdev; do
    link "include/${folder##*/}" "$include/$folder"
done

link include/ascendc/aicpu_api "$include/device"
# A build may search only one of these folders, so each has every header, and what that includes.
for folder in asc/include include/ascendc/highlevel_api include/ascendc/host_api \
    include/experiment/runtime include/ascendc; do
    link_into "$folder" "$include/aicpu" "$include"/device/*
done
for folder in asc/include/basic_api include/ascendc/basic_api; do
    rm "$tree/$folder"
    link_into "$folder" "$include"/device/basic_api/*
    link_into "$folder" "$include/aicpu" "$include"/device/*
done
link asc/include/aicpu_api "$include/device"

# Every name is the one runtime, so a process has one of it whichever names it loads.
for library in libaicpu libaicpu-check libaicpu-aicore libaicpu-blas libaicpu-operator; do
    link "lib64/$library.so" "$lib/$library.so"
    [ $library = libaicpu-aicore ] && soname=$library.so.2 || soname=$library.so.1
    link "lib64/$soname" "$lib/$soname"
done
link lib64/libtiling_api.so "$lib/libaicpu-aicore.so"
for name in ascendcl acl_rt acl_rt_impl runtime profapi ascendalog unified_dlog c_sec mmpa \
    error_manager ascend_dump register platform graph_base; do
    link "lib64/lib$name.so" "$lib/libaicpu.so"
done
# The vendor's is an archive, which nothing loads. This one brings in what only some objects need.
echo 'INPUT(libaicpu.so AS_NEEDED(libaicpu-check.so libaicpu-aicore.so libaicpu-blas.so' \
    'libaicpu-operator.so))' >"$tree/lib64/libascendc_runtime.so"
for name in nnopbase opapi; do
    link "lib64/lib$name.so" "$lib/libaicpu-operator.so"
done
# Builds link these archives whole into several libraries, and a process must have one registry of
# operators. So each is a linker script that names the shared library. EXTERN keeps that library
# where the archive comes before the objects that need it.
for name in aicpu_context aicpu_context_host aicpu_nodedef_host; do
    echo 'EXTERN(aicpu_abi_op_register) INPUT(libaicpu-operator.so libaicpu.so)' \
        >"$tree/lib64/lib$name.a"
done
for name in base_ascend_protobuf host_ascend_protobuf; do
    echo '!<arch>' >"$tree/lib64/lib$name.a"
done
link lib64/device/lib64/libaicpu_api.so "$lib/libaicpu.so"
link lib64/cmake/ASC "$data/cmake/ASC"
link lib64/cmake/AICPU "$data/cmake/AICPU"

for folder in bin include lib64 asc pkg_inc; do
    link "$cpu-linux/$folder" "$tree/$folder"
done
link "$cpu-linux/ccec_compiler" "$tree/compiler/ccec_compiler"

for folder in . tools compiler "$cpu-linux"; do
    link "$folder/tikcpp/ascendc_kernel_cmake/ascendc.cmake" "$data/aicpu/cmake/ascendc.cmake"
done

for tool in gcc g++ c++ ar ld nm objcopy objdump ranlib readelf strip; do
    link "toolkit/toolchain/hcc/bin/aarch64-target-linux-gnu-$tool" "$data/aicpu/cross-tool.sh"
done
