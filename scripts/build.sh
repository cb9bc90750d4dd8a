# shellcheck shell=bash
# Configuring and building. Each set of options has a folder of its own under build/.

ROOT=$PWD
PREFIX=$ROOT/build/install
JOBS=${JOBS:-$(nproc)}

make_in() {
    make -C "$1" -s -j"$JOBS" --no-print-directory "${@:2}"
}

# make_words FOLDER EXPRESSION: prints a make expression's value, one word a line.
make_words() {
    make_in "$1" --eval="dev-words: ; @printf '%s\\n' $2" dev-words
}

generate_configure() {
    if [[ ! -f Makefile.in || ! configure -nt configure.ac ]]; then
        quietly "generating configure" autoreconf --install || exit
        touch configure
    fi
}

# configure_in FOLDER OPTION...: reruns configure only when its answers may have changed.
configure_in() {
    local folder=$1 inputs
    [[ $ROOT != *[[:space:]]* ]] || die "libtool cannot build in a path with spaces: move '$ROOT'"
    generate_configure
    mkdir -p "$folder"

    inputs="$ROOT ${*:2} ${CC-} ${CXX-} ${CFLAGS-} $(pkg-config --list-all | sort | cksum)"
    if [[ ! -f $folder/Makefile || $(cat "$folder/dev.inputs" 2>/dev/null) != "$inputs" ]]; then
        # make would keep objects that were compiled with the old options.
        [[ ! -f $folder/Makefile ]] || make_in "$folder" clean >/dev/null 2>&1 || true
        quietly "configuring $folder" env -C "$folder" \
            "$(realpath --relative-to="$folder" configure)" "${@:2}" || exit
        echo "$inputs" >"$folder/dev.inputs"
    fi
    # Regenerating it prints, which must not happen while make_words is being read.
    quietly "updating $folder/Makefile" make_in "$folder" Makefile || exit
}

configure_main() {
    configure_in build --prefix="$PREFIX"
}
