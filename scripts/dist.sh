# shellcheck shell=bash
# ./dev dist: makes the release tarball, and tests it. The suites are not run again, because
# tests/install/tarball.sh shows that the tarball holds the same files that ./dev test has tested.

dev_dist() {
    need_packages "${BUILD_PACKAGES[@]}" "${DIST_PACKAGES[@]}"
    configure_main
    quietly "make dist" make_in build dist || return
    local tarball
    # shellcheck disable=SC2016 # make expands it
    tarball=$ROOT/build/$(make_words build '$(DIST_ARCHIVES)')
    # These tests install into a prefix of their own. One of them builds the whole product.
    AICPU_TEST_PREFIX=build AICPU_TEST_TARBALL=$tarball TAP_TIMEOUT=1200 JOBS=$JOBS \
        bash tests/install/tarball.sh
}
