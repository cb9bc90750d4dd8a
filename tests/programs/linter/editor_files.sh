#!/usr/bin/env bash
# aicpu-lint --editor-config keeps all that the user wrote, and says what it did.
# shellcheck source=tests/support/pages.sh
. "$(dirname "$0")/../../support/pages.sh"

configure() {
    touch k.aicpu
    run aicpu-lint --editor-config "$@"
}

# expect_left_alone REASON: .clangd keeps its text, and the user is told what to do.
expect_left_alone() {
    cp -L .clangd before
    configure
    expect_status 1
    expect_stdout_has "Left .clangd as it is, because $1"
    expect_stdout_has "Copy the text of .aicpu-editor/clangd.yaml"
    cmp .clangd before
}

test_the_transcript_in_the_manual() {
    cp "$AICPU_TEST_SOURCE"/examples/hello/* .
    follow_transcript docs/editors.md '$ aicpu-lint --editor-config'
    jq -e '."files.associations"."*.aicpu" == "cpp"' .vscode/settings.json
}

test_a_second_run_changes_nothing() {
    mkdir project && cd project
    configure
    cp -R . ../first
    configure
    expect_status 0
    expect_stdout_has ".clangd is up to date"
    expect_stdout_lacks "VS Code"
    diff -r . ../first
}

test_the_users_text_stays_around_our_part() {
    printf '\xef\xbb\xbf# mine\r\nIndex:\r\n  Background: Skip' >above
    printf '# mine too\r\n' >below
    install -m 640 above .clangd
    configure
    expect_stdout_has "Added aicpu's part"
    cat below >>.clangd
    touch new.h
    echo '#include "new.h"' >k.aicpu
    configure
    expect_stdout_has "Updated aicpu's part"
    grep -qF 'new\\.h' .clangd
    sed '/^# BEGIN/,/^# END/d' .clangd | cmp - <(cat above <(printf '\r\n') below)
    expect_equal "$(grep -c -v $'\r$' .clangd) $(stat -c %a .clangd)" "0 640"
}

test_an_edit_of_our_part_is_kept() {
    configure
    cp .clangd original
    for edit in 's/-xcuda/-xhip/' '/^# END/d' '/^# BEGIN/d' 's/^# END.*/& mine/'; do
        sed "$edit" original >.clangd
        expect_left_alone "aicpu's part of it has been edited"
    done
}

test_a_link_is_kept_until_the_user_copies_our_part() {
    echo '# shared' >shared
    ln -s shared .clangd
    expect_left_alone "it is a link"
    cat .aicpu-editor/clangd.yaml >>shared
    configure
    expect_status 0
    [[ -L .clangd && ! -e .aicpu-editor/clangd.yaml ]]
}

test_other_files_that_cannot_be_changed() {
    echo '# mine' >.clangd
    chmod a-w .clangd
    expect_left_alone "it is read-only"
    rm -f .clangd
    printf '\xff\xfe#\0\n\0' >.clangd
    expect_left_alone "it is not UTF-8"
    ln -sf nowhere .clangd
    configure
    expect_status 1
    [[ -L .clangd && ! -e nowhere ]]
}

test_the_other_settings_are_only_read() {
    mkdir .vscode
    printf '\xef\xbb\xbf{\r\n// "*.asc": "cpp", "*.aicpu": "cpp"\r\n}' >.vscode/settings.json
    echo '[ // not JSON' >compile_commands.json
    echo -DMINE >compile_flags.txt
    sha256sum .vscode/settings.json compile_* >sums
    configure
    expect_status 0
    expect_stdout_has 'For VS Code, add this to .vscode/settings.json: "files.associations"'
    expect_stdout_has "Mend compile_commands.json"
    sha256sum --check sums
}

test_the_project_and_aicpu_move() {
    mkdir -p old/build 'other aicpu/bin'
    cd old
    jq -n --arg directory "$PWD" '[{$directory, command: "aicpu-cc k.aicpu", file: "k.aicpu"}]' \
        >build/compile_commands.json
    configure
    expect_stdout_has "Took the build's options from build/compile_commands.json"
    cd .. && mv old new
    cp "$AICPU_TEST_PREFIX/bin/aicpu-lint" 'other aicpu/bin'
    ln -s "$AICPU_TEST_PREFIX/include" 'other aicpu'
    cd new
    quietly '../other aicpu/bin/aicpu-lint' --editor-config
    expect_stdout_has "build in a fresh folder"
    grep -q 'other aicpu/include' .clangd
    run grep -F -e "$AICPU_TEST_PREFIX" -e /old/ .clangd .aicpu-editor/compile_commands.json
    expect_status 1
}

test_a_wrong_call_writes_nothing() {
    run aicpu-lint --editor-config
    expect_status 2
    expect_stderr_has "holds no .aicpu, .asc or .cce file"
    configure -p missing
    expect_status 2
    expect_stderr_has missing
    configure --fix
    expect_stderr_has "--editor-config does not go with --fix"
    mkdir inner && cd inner
    run aicpu-lint --editor-config ..
    expect_stderr_has "run --editor-config in the project's root"
    expect_equal "$(find .. -type f)" ../k.aicpu
}

tap_main "$@"
