# shellcheck shell=bash
# Keeps the list of the vendor's names true, and writes the files that come from it. The format is
# explained at the top of the list. tests/programs/compiler/support.sh checks the results.

SUPPORT_LIST=compiler-checks/support/names.txt
SUPPORT_PAGE=docs/support.md
SUPPORT_HEADER=include/acl/aicpu_lacks.h

# support_probe LIST: prints a source that uses each name on the line where the list has it. Only an
# error of the lookup counts, so it does not matter whether the name is a function or a type.
support_probe() {
    awk '
        BEGIN { print "#if defined(__CCE_AICORE__) || !defined(__CCE__)" }
        NR == FNR {
            if ($1 == "class") {
                name = $2
                sub(/<.*/, "", name)
                sub(/.*::/, "", name)
                type_of[name] = $2
            } else if ($1 ~ /^[-+]$/ && $2 ~ /^<[^*]*$/) {
                print "#if __has_include(" $2 ")\n#include " $2 "\n#endif"
            }
            next
        }
        FNR == 1 {
            print "#define USE(space) using namespace space;"
            count = split("AscendC AscendC::tiling matmul matmul_tiling platform_ascendc" \
                          " optiling ge gert ops", spaces)
            for (i = 1; i <= count; i++)
                print "USE(" spaces[i] ")"
            print "__global__ __aicore__ void kernel() {}"
        }
        $1 !~ /^[-+]$/ || $2 ~ /\*>?$/ { next }
        $2 ~ /^</ {
            print "#if !__has_include(" $2 ")\n#line " FNR " \"list\"\n#error no member named\n#endif"
            next
        }
        {
            if (split($2, parts, "::") == 2)
                use = (parts[1] in type_of ? type_of[parts[1]] : parts[1]) "::" parts[2]
            else
                use = $2
            print "#ifndef " parts[1] "\n#line " FNR " \"list\""
            print "using probe_" FNR " = decltype(::" use ");\n#endif"
        }
        END { print "#line 1 \"end\"\nstatic_assert(false, \"end of the probe\");\n#endif" }' "$1" "$1"
}

# support_errors PREFIX LIST: prints what the aicpu-cc of PREFIX says about the probe.
support_errors() (
    folder=$(mktemp -d) || exit
    trap 'rm -rf "$folder"' EXIT
    support_probe "$2" >"$folder/probe.asc"
    LC_ALL=C AICPU_CXX="clang++ -ferror-limit=0 -fno-spell-checking -fno-caret-diagnostics" \
        "$1/bin/aicpu-cc" --no-lint -fsyntax-only -w "$folder/probe.asc" 2>&1 || true
)

# support_marks LIST ERRORS: prints the list with the marks that the errors show to be right.
support_marks() {
    awk '
        function refuse(text) { print text >"/dev/stderr"; status = 1 }
        FILENAME == ARGV[1] {
            split($0, place, ":")
            if ($0 ~ /end of the probe/)
                is_complete = 1
            else if ($0 ~ /^list:.* error: (no (member|template) named|aicpu lacks|expected unq)/)
                is_lacking[place[2]] = 1
            else if ($0 ~ /^list:.* error: /)
                other_error[place[2]] = $0
            else if ($0 ~ /error: / && $0 !~ /expected namespace name|undeclared identifier/)
                refuse("the probe does not compile: " $0)
            next
        }
        $1 ~ /^[-+]$/ && $2 !~ /\*>?$/ {
            is_member = split($2, parts, "::") == 2
            $1 = FNR in is_lacking || (is_member && mark[parts[1]] == "-") ? "-" : "+"
            if (is_member && !(parts[1] in mark))
                refuse($2 " is listed before its class")
            if ($1 == "+" && is_member && other_error[FNR] ~ /is ambiguous|class template.*requires/)
                refuse(parts[1] " needs a \"class\" line in the list: " other_error[FNR])
            if ($2 in mark)
                refuse($2 " is listed twice")
            mark[$2] = $1
        }
        { print }
        END {
            if (!is_complete)
                refuse("the compiler did not reach the end of the probe")
            exit status
        }' "$2" "$1"
}

# support_page LIST
support_page() {
    cat <<'END'
<!-- ./dev support writes this page from compiler-checks/support/names.txt. Do not edit it. -->
# What aicpu has and lacks

This page lists the calls, classes and headers of Ascend C and of `acl`, and says which of them aicpu
has. If your program uses one that aicpu lacks, the first error
[says so](compatibility.md#what-aicpu-lacks).

Names are shown without their namespaces, and a name with a `*` stands for all that start so. A call
that aicpu has may still lack [some of its forms](aicore.md#what-exists).
END
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    awk '
        function paragraph(label, names,    words, count, i, line) {
            count = split(names, words)
            for (i = 1; i <= count; i++) {
                if (i == 1)
                    line = "\n**" label ":**"
                if (length(line words[i]) > 100) {
                    print line
                    line = "`" words[i] "`"
                } else {
                    line = line " `" words[i] "`"
                }
            }
            if (count)
                print line
        }
        function anchor(text) {
            text = tolower(text)
            gsub(/[^a-z0-9 -]/, "", text)
            gsub(/ /, "-", text)
            return text
        }
        $1 == "area" {
            split(substr($0, length("area ") + 1), parts, "; ")
            title[++areas] = parts[1]
            reason[areas] = parts[2]
        }
        $1 ~ /^[-+]$/ {
            names[areas, $1] = names[areas, $1] " " $2
            total[areas, $1]++
        }
        END {
            print "\n| Area | Has | Lacks | Why aicpu will not get the rest |\n|---|---|---|---|"
            for (i = 1; i <= areas; i++)
                printf "| [%s](#%s) | %d | %d | %s |\n", title[i], anchor(title[i]), total[i, "+"],
                       total[i, "-"], reason[i] ? toupper(substr(reason[i], 1, 1)) substr(reason[i], 2) "." : ""
            for (i = 1; i <= areas; i++) {
                print "\n## " title[i]
                paragraph("Has", names[i, "+"])
                paragraph("Lacks", names[i, "-"])
            }
        }' "$1"
}

# support_macros LIST: a macro for each lacking function.
support_macros() {
    awk '$1 == "-" && $3 == "()" {
        print "#ifndef " $2 "\n#line 1 \"<aicpu lacks " $2 ">\""
        print "#define " $2 "(...) " $2 "(__VA_ARGS__)\n#endif"
    }' "$1"
}

# support_header LIST
support_header() {
    cat <<'END'
/* aicpu_lacks.h: makes a plain gcc or g++ say that aicpu lacks a function of acl.
 *
 * ./dev support writes this file from compiler-checks/support/names.txt. Do not edit it.
 *
 * Each function is a macro that expands to the same call, and nothing is declared. So a program may
 * have its own function or member of such a name. If it has none, the compiler's message starts
 * with the name of the file that defines the macro, which #line has turned into our message. The
 * angle brackets tell tools such as ccache that there is no such file.
 *
 * aicpu-cc leaves these macros out, because it explains the errors itself.
 */
#if !defined(AICPU_ACL_LACKS_H) && !defined(AICPU_LANGUAGE_H) && !defined(AICPU_NO_LACKING_MACROS)
#define AICPU_ACL_LACKS_H

/* gcc hides the macros of a system header from its errors. The marker below makes the rest of this
 * file an ordinary header, and the pragma keeps -pedantic from warning of the marker. */
/* clang-format off */
#pragma GCC system_header
# 1 "<aicpu>"

END
    support_macros "$1"
    printf '\n#endif\n'
}

# support_update FILE: replaces the file with the input. An equal file keeps its time, for make.
support_update() {
    cat >build/support.new
    cmp -s build/support.new "$1" || { cp build/support.new "$1" && echo "updated $1"; }
}

dev_support() {
    need_packages "${BUILD_PACKAGES[@]}" clang
    configure_main
    quietly "building" make_in build install
    support_errors "$PREFIX" "$SUPPORT_LIST" >build/support.log
    support_marks "$SUPPORT_LIST" build/support.log >build/support.txt || die "see build/support.log"
    support_update "$SUPPORT_LIST" <build/support.txt
    support_page "$SUPPORT_LIST" | support_update "$SUPPORT_PAGE"
    support_header "$SUPPORT_LIST" | support_update "$SUPPORT_HEADER"
}
