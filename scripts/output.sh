# shellcheck shell=bash
# What ./dev prints: results and failures, and on a terminal the step that is running.

die() {
    echo "dev: $*" >&2
    exit 1
}

# Replaces the terminal's status line; with no argument, clears it.
show_step() {
    if [[ -t 2 ]]; then
        printf '\r\033[K%s' "${1:+$1...}" >&2
    fi
}

# quietly STEP COMMAND...: shows the command's output only if it fails.
quietly() {
    local step=$1 output status=0
    show_step "$step"
    output=$("${@:2}" 2>&1) || status=$?
    show_step
    if ((status != 0)); then
        printf '%s\ndev: %s failed\n' "$output" "$step" >&2
    fi
    return "$status"
}
