AC_PREREQ([2.69])
AC_INIT([aicpu], [0.1.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_SRCDIR([include/aicpu/aicpu.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AC_PROG_AWK
AC_PROG_LN_S
AM_PROG_AR
LT_INIT([pic-only])

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing (Debian: pkg-config)])])
PKG_PROG_PKG_CONFIG

dnl Collects what is missing, so that one run names every package.
missing=
AC_DEFUN([AICPU_MISSING], [missing="$missing
    $1 (Debian: $2)"])
AC_DEFUN([AICPU_REQUIRE], [PKG_CHECK_MODULES([$1], [$2], [], [AICPU_MISSING([$2], [$3])])])

AS_IF([test -z "$PKG_CONFIG"], [AICPU_MISSING([pkg-config], [pkg-config])])
AICPU_REQUIRE([FFI], [libffi], [libffi-dev])
AICPU_REQUIRE([JANSSON], [jansson], [libjansson-dev])
AICPU_REQUIRE([GLIB], [glib-2.0 >= 2.68], [libglib2.0-dev])
AICPU_REQUIRE([DW], [libdw], [libdw-dev])
PKG_CHECK_MODULES_STATIC([RUNTIME_STATIC], [libffi jansson libdw], [], [:])
AICPU_REQUIRE([ELF], [libelf], [libelf-dev])
AICPU_REQUIRE([SLEEF], [sleef], [libsleef-dev])

dnl libclang has no pkg-config file. Versions before 17 cannot name an operator.
AC_ARG_WITH([libclang],
    [AS_HELP_STRING([--with-libclang=PREFIX], [where LLVM is; without it, no rule is checked])])
AS_CASE([$with_libclang],
    [no], [llvm_prefixes=],
    [""|yes], [llvm_prefixes="/usr/lib/llvm-19 $(ls -dr /usr/lib/llvm-* 2>/dev/null) /usr /usr/local"],
    [llvm_prefixes=$with_libclang])
AC_MSG_CHECKING([for libclang 17 or later])
llvm=no
for candidate in $llvm_prefixes; do
    AS_IF([grep -qs clang_getCursorBinaryOperatorKind "$candidate/include/clang-c/Index.h"],
          [llvm=$candidate; break])
done
AC_MSG_RESULT([$llvm])
AS_IF([test "$llvm" != no], [
    llvm_lib=$llvm/lib
    test -e "$llvm_lib/libclang.so" || llvm_lib=$llvm/lib64
    llvm_resources=$(ls -d "$llvm"/lib*/clang/*/include | sed -n '$s|/include$||p')
    AC_DEFINE_UNQUOTED([AICPU_CLANG_RESOURCES], ["$llvm_resources"], [Holds clang's own headers.])
    AC_SUBST([LIBCLANG_CFLAGS], ["-I$llvm/include"])
    AC_SUBST([LIBCLANG_LIBS], ["-L$llvm_lib -R$llvm_lib -lclang"])
], [test "$with_libclang" != no], [AICPU_MISSING([libclang 17 or later], [libclang-19-dev])])

dnl aicpu-cc looks at this path whenever it runs, so the package may also be installed later.
AC_ARG_VAR([CLANGXX], [the full path of the clang++ for --check; by default, the one of libclang])
AS_IF([test -z "$CLANGXX" && test "$llvm" != no && test "$cross_compiling" = no],
      [CLANGXX=$llvm/bin/clang++])
AS_IF([test -x "$CLANGXX"], [],
      [AC_MSG_WARN([without clang (Debian: clang-19), --check misses structs in calls])])
AC_DEFINE_UNQUOTED([AICPU_CLANG], ["$CLANGXX"], [The back end for --check, or an empty string.])
AC_DEFINE_UNQUOTED([AICPU_GCC_HEADERS], ["$($CC -print-file-name=include)"], [The C compiler's own.])
AM_CONDITIONAL([HAVE_LIBCLANG], [test "$llvm" != no])
AS_IF([test "$llvm" = no], [has_rules=0], [has_rules=1])
AC_DEFINE_UNQUOTED([AICPU_HAS_RULES], [$has_rules], [1 if built with libclang.])

AC_ARG_WITH([isl], [AS_HELP_STRING([--without-isl], [leave out aicpu-lint --reuse])])
AS_IF([test "$with_isl" = no || test "$with_libclang" = no], [has_isl=0], [has_isl=1
    AICPU_REQUIRE([ISL], [isl >= 0.23], [libisl-dev])])
AM_CONDITIONAL([HAVE_ISL], [test "$has_isl" = 1])
AC_DEFINE_UNQUOTED([AICPU_HAS_ISL], [$has_isl], [1 if built with isl.])

dnl docs/matmul.md says why it is OpenBLAS, in the OpenMP build that Debian keeps in a folder apart.
AC_ARG_WITH([blas], [AS_HELP_STRING([--without-blas], [multiply matrices without OpenBLAS, which is slower on CPUs that lack AVX-512])])
AS_IF([test "$with_blas" = no], [has_blas=0], [has_blas=1
    saved_path=$PKG_CONFIG_PATH
    folder=/usr/lib/$($CC -print-multiarch)/openblas-openmp
    export PKG_CONFIG_PATH=$folder/pkgconfig${saved_path:+:$saved_path}
    AICPU_REQUIRE([BLAS], [openblas], [libopenblas-openmp-dev])
    PKG_CONFIG_PATH=$saved_path
    AS_CASE([$BLAS_LIBS], [*$folder*], [BLAS_LIBS="$BLAS_LIBS -Wl,-rpath,$folder"])
    BLAS_LIBS="$BLAS_LIBS -lgomp"])
AC_DEFINE_UNQUOTED([AICPU_HAS_BLAS], [$has_blas], [1 if built with a BLAS.])

dnl For kernels in plain C. On AArch64, clang before 18 lacks the flag, and would warn of it.
STACK_PROBE_CFLAGS=-fstack-clash-protection
AS_CASE([$host_cpu],
    [aarch64*], [STACK_PROBE_CFLAGS="$STACK_PROBE_CFLAGS -Wno-unused-command-line-argument"])
AC_SUBST([STACK_PROBE_CFLAGS])
AM_CONDITIONAL([HOST_IS_X86_64], [test "$host_cpu" = x86_64])

AC_CHECK_TOOL([OBJCOPY], [objcopy])
AS_IF([test -z "$OBJCOPY"], [AICPU_MISSING([objcopy], [binutils])])
AC_DEFINE_UNQUOTED([AICPU_OBJCOPY], ["$OBJCOPY"], [Edits objects of the machine that aicpu runs on.])
AC_LANG_PUSH([C++])
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <type_traits>]])], [],
                  [AICPU_MISSING([a C++ compiler], [g++])])
AC_LANG_POP([C++])

AS_IF([test -n "$missing"], [AC_MSG_ERROR([these packages are missing:$missing])])

PKG_CHECK_MODULES([CRITERION], [criterion], [have_criterion=yes], [have_criterion=no
    AC_MSG_WARN([make check needs Criterion (Debian: libcriterion-dev)])])
AM_CONDITIONAL([HAVE_CRITERION], [test "$have_criterion" = yes])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [turn compiler warnings into errors])])
WARNING_CFLAGS="-Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes"
WARNING_CFLAGS="$WARNING_CFLAGS -Wwrite-strings -Wformat=2 -Wundef -Wvla"
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile aicpu.pc])
AC_OUTPUT
