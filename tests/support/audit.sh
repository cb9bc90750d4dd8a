#!/usr/bin/env bash
# audit.sh PREFIX SCRIPT...: finds end-to-end cases that cannot fail.
#
# Runs the scripts against a copy of the installed product, in which aicpu-cc ignores its sources
# and makes a program that only crashes. Prints each case that ran such a program and still passed.
set -euo pipefail

AUDIT_DIR=$(mktemp -d)
export AUDIT_DIR
trap 'rm -rf "$AUDIT_DIR"' EXIT
cp -a "${1:?must name the installed product}/." "$AUDIT_DIR/prefix"

cat >"$AUDIT_DIR/crash.c" <<'END'
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>

__attribute__((constructor)) static void crash(void)
{
    openat(open(getenv("TAP_CASE_DIR"), O_RDONLY), "crashed", O_CREAT, 0600);
    raise(SIGSEGV);
}

__attribute__((weak)) int main(void) {}
END

cat >"$AUDIT_DIR/prefix/bin/aicpu-cc" <<'END'
#!/usr/bin/env bash
flags=()
while (($#)); do
    case $1 in
    -c | -shared | --shared | -fsyntax-only) flags+=("$1") ;;
    -o) flags+=("$1" "$2") ;;
    esac
    shift
done
exec gcc -fPIC "$AUDIT_DIR/crash.c" "${flags[@]}"
END

ulimit -c 0
for script in "${@:2}"; do
    AICPU_TEST_PREFIX=$AUDIT_DIR/prefix bash "$script" 2>/dev/null |
        sed -n "s|^ok [0-9]* - \(.*\) # passed although its program crashed|$script: \1|p" || true
done | tee "$AUDIT_DIR/found"
[[ ! -s $AUDIT_DIR/found ]]
