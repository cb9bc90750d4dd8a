#!/bin/sh
# Stands in for each aarch64-target-linux-gnu-TOOL, with which builds make libraries for the AI CPU.
# Those libraries run on this machine, so this machine's tools build them.
tool=${0##*aarch64-target-linux-gnu-}
driver=$(dirname "$(readlink -f "$0")")/cann/bin/aicpu-cc
case $tool in
gcc) exec "$driver" --device-code "$@" ;;
g++ | c++) exec "$driver" --device-code --driver-mode=g++ "$@" ;;
*) exec "$tool" "$@" ;;
esac
