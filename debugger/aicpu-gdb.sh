#!/bin/sh
# aicpu-gdb: runs gdb with aicpu's script loaded. It is installed as DATA/aicpu/gdb/aicpu-gdb.
data=$(dirname "$(dirname "$(dirname "$(readlink -f "$0")")")")
script=$data/gdb/auto-load/aicpu.py

# gdb finds the script again when it loads libaicpu, and would warn if it did not trust that path.
exec "${AICPU_GDB:-gdb}" -iex "add-auto-load-safe-path $script" -ix "$script" "$@"
