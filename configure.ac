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
AICPU_REQUIRE([ELF], [libelf], [libelf-dev])

AC_CHECK_TOOL([OBJCOPY], [objcopy])
AS_IF([test -z "$OBJCOPY"], [AICPU_MISSING([objcopy], [binutils])])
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
