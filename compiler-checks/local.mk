TOOL_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/compiler-checks $(GLIB_CFLAGS)

noinst_LTLIBRARIES += libsyntax.la
libsyntax_la_SOURCES = \
	compiler-checks/syntax/launches.c \
	compiler-checks/syntax/lexer.c \
	compiler-checks/syntax/lexer.h \
	compiler-checks/syntax/names.c \
	compiler-checks/syntax/names.h \
	compiler-checks/syntax/outline.c \
	compiler-checks/syntax/outline.h \
	compiler-checks/syntax/passes.h \
	compiler-checks/syntax/returns.c \
	compiler-checks/syntax/rewrite.c \
	compiler-checks/syntax/rewrite.h
libsyntax_la_CPPFLAGS = $(TOOL_CPPFLAGS)
libsyntax_la_LIBADD = $(GLIB_LIBS)

noinst_LTLIBRARIES += libfrontend.la
libfrontend_la_SOURCES = \
	compiler-checks/frontend/error.h \
	compiler-checks/frontend/flags.c \
	compiler-checks/frontend/flags.h \
	compiler-checks/frontend/installation.c \
	compiler-checks/frontend/installation.h \
	compiler-checks/frontend/options.c \
	compiler-checks/frontend/options.h \
	compiler-checks/frontend/unit.c \
	compiler-checks/frontend/unit.h \
	compiler-checks/frontend/words.c \
	compiler-checks/frontend/words.h
libfrontend_la_CPPFLAGS = $(TOOL_CPPFLAGS) -DAICPU_BINDIR='"$(bindir)"' \
	-DAICPU_INCLUDEDIR='"$(pkgincludedir)"' -DAICPU_LIBDIR='"$(libdir)"'
libfrontend_la_LIBADD = libsyntax.la

bin_PROGRAMS += aicpu-cc
aicpu_cc_SOURCES = \
	compiler-checks/driver/build.c \
	compiler-checks/driver/build.h \
	compiler-checks/driver/compile.c \
	compiler-checks/driver/files.c \
	compiler-checks/driver/files.h \
	compiler-checks/driver/image.c \
	compiler-checks/driver/image.h \
	compiler-checks/driver/link.c \
	compiler-checks/driver/main.c \
	compiler-checks/driver/mirror.c \
	compiler-checks/driver/mirror.h \
	compiler-checks/driver/report.c \
	compiler-checks/driver/report.h \
	compiler-checks/driver/workspace.c \
	compiler-checks/driver/workspace.h
aicpu_cc_CPPFLAGS = $(TOOL_CPPFLAGS) $(ELF_CFLAGS) \
	-DAICPU_STATIC_LIBS='"$(FFI_LIBS) $(JANSSON_LIBS)"'
aicpu_cc_LDADD = libfrontend.la $(ELF_LIBS)
