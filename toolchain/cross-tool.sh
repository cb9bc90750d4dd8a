#!/bin/sh
# Stands in for each aarch64-target-linux-gnu-TOOL, by which scripts build libraries for the AI CPU.
# Those libraries run on this machine, so its own tools build them.
tool=${0##*aarch64-target-linux-gnu-}
case $tool in
gcc | g++ | c++)
    # On the device, as on any AArch64 Linux, char is unsigned.
    exec "$(dirname "$(readlink -f "$0")")/cann/bin/aicpu-cc" -funsigned-char \
        -include aicpu_catch.h "$@"
    ;;
*) exec "$tool" "$@" ;;
esac
