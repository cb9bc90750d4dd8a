# shellcheck shell=bash
# ./dev dist.

dev_dist() {
    need_packages "${BUILD_PACKAGES[@]}" "${SUITE_PACKAGES[@]}" "${PROGRAM_TEST_PACKAGES[@]}" \
        "${DIST_PACKAGES[@]}"
    configure_main
    quietly "make distcheck" make_in build distcheck || return
    local tarball
    # shellcheck disable=SC2016 # make expands it
    tarball=$ROOT/build/$(make_words build '$(DIST_ARCHIVES)')
    # These tests make their own prefixes.
    AICPU_TEST_PREFIX=build AICPU_TEST_TARBALL=$tarball bash tests/install/fresh.sh
}
