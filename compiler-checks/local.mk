TOOL_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/compiler-checks $(GLIB_CFLAGS)

noinst_LTLIBRARIES += libsyntax.la
libsyntax_la_SOURCES = \
	compiler-checks/syntax/cores.c \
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
	compiler-checks/frontend/computed.c \
	compiler-checks/frontend/computed.h \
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

noinst_LTLIBRARIES += libfindings.la
libfindings_la_SOURCES = \
	compiler-checks/findings/catalog.c \
	compiler-checks/findings/catalog.h \
	compiler-checks/findings/compare.c \
	compiler-checks/findings/facts.c \
	compiler-checks/findings/facts.h \
	compiler-checks/findings/finding.c \
	compiler-checks/findings/finding.h \
	compiler-checks/findings/json.c \
	compiler-checks/findings/json.h \
	compiler-checks/findings/layout/compare.c \
	compiler-checks/findings/layout/layout.h \
	compiler-checks/findings/layout/rule.c \
	compiler-checks/findings/layout/scalars.c \
	compiler-checks/findings/layout/table.h \
	compiler-checks/findings/layout/wording.h \
	compiler-checks/findings/place.c \
	compiler-checks/findings/place.h \
	compiler-checks/findings/print.c
libfindings_la_CPPFLAGS = $(TOOL_CPPFLAGS) $(JANSSON_CFLAGS)
libfindings_la_LIBADD = $(JANSSON_LIBS)

bin_PROGRAMS += aicpu-lint
if HAVE_LIBCLANG
aicpu_lint_SOURCES = \
	compiler-checks/lint/check.c \
	compiler-checks/lint/check.h \
	compiler-checks/lint/fix.c \
	compiler-checks/lint/fix.h \
	compiler-checks/lint/formats.h \
	compiler-checks/lint/inputs.c \
	compiler-checks/lint/inputs.h \
	compiler-checks/lint/json.c \
	compiler-checks/lint/main.c \
	compiler-checks/lint/request.c \
	compiler-checks/lint/request.h \
	compiler-checks/lint/reuse.c \
	compiler-checks/lint/reuse.h \
	compiler-checks/lint/reuse_text.c \
	compiler-checks/lint/sarif.c \
	compiler-checks/reuse/reuse.h \
	compiler-checks/rules/calls.c \
	compiler-checks/rules/cores.c \
	compiler-checks/rules/declarations.c \
	compiler-checks/rules/kernel.c \
	compiler-checks/rules/kernel.h \
	compiler-checks/rules/launches.c \
	compiler-checks/rules/layouts.c \
	compiler-checks/rules/rules.h \
	compiler-checks/rules/sizes.c \
	compiler-checks/rules/types.c \
	compiler-checks/rules/types.h \
	compiler-checks/rules/walk.c \
	compiler-checks/rules/walk.h \
	compiler-checks/tree/cursor.c \
	compiler-checks/tree/cursor.h \
	compiler-checks/tree/parse.c \
	compiler-checks/tree/parse.h
aicpu_lint_CPPFLAGS = $(TOOL_CPPFLAGS) $(JANSSON_CFLAGS) $(LIBCLANG_CFLAGS) $(ISL_CFLAGS)
aicpu_lint_LDADD = libfindings.la libfrontend.la $(LIBCLANG_LIBS) $(ISL_LIBS) -lm
if HAVE_ISL
aicpu_lint_SOURCES += \
	compiler-checks/reuse/advice.c \
	compiler-checks/reuse/analysis.h \
	compiler-checks/reuse/calls.c \
	compiler-checks/reuse/dependence.c \
	compiler-checks/reuse/effects.c \
	compiler-checks/reuse/groups.c \
	compiler-checks/reuse/locality.c \
	compiler-checks/reuse/loops.c \
	compiler-checks/reuse/nest.c \
	compiler-checks/reuse/nest.h \
	compiler-checks/reuse/order.c \
	compiler-checks/reuse/outline.c \
	compiler-checks/reuse/places.c \
	compiler-checks/reuse/polynomial.c \
	compiler-checks/reuse/polynomial.h \
	compiler-checks/reuse/reader.c \
	compiler-checks/reuse/reader.h \
	compiler-checks/reuse/reductions.c \
	compiler-checks/reuse/report.c \
	compiler-checks/reuse/reuse.c \
	compiler-checks/reuse/rows.c \
	compiler-checks/reuse/sets.c \
	compiler-checks/reuse/sets.h \
	compiler-checks/reuse/settle.c \
	compiler-checks/reuse/sizes.c \
	compiler-checks/reuse/traffic.c \
	compiler-checks/reuse/values.c \
	compiler-checks/reuse/variables.c \
	compiler-checks/reuse/variables.h
endif
else
aicpu_lint_SOURCES = compiler-checks/lint/absent.c
endif

bin_PROGRAMS += aicpu-cc
aicpu_cc_SOURCES = \
	compiler-checks/driver/back_end.c \
	compiler-checks/driver/back_end.h \
	compiler-checks/driver/build.c \
	compiler-checks/driver/build.h \
	compiler-checks/driver/ccache.c \
	compiler-checks/driver/ccache.h \
	compiler-checks/driver/compile.c \
	compiler-checks/driver/database.c \
	compiler-checks/driver/database.h \
	compiler-checks/driver/files.c \
	compiler-checks/driver/files.h \
	compiler-checks/driver/image.c \
	compiler-checks/driver/image.h \
	compiler-checks/driver/instrument.c \
	compiler-checks/driver/instrument.h \
	compiler-checks/driver/joints.c \
	compiler-checks/driver/joints.h \
	compiler-checks/driver/link.c \
	compiler-checks/driver/main.c \
	compiler-checks/driver/mirror.c \
	compiler-checks/driver/mirror.h \
	compiler-checks/driver/object.c \
	compiler-checks/driver/object.h \
	compiler-checks/driver/prefix_map.c \
	compiler-checks/driver/prefix_map.h \
	compiler-checks/driver/report.c \
	compiler-checks/driver/report.h \
	compiler-checks/driver/rules.c \
	compiler-checks/driver/rules.h \
	compiler-checks/driver/workspace.c \
	compiler-checks/driver/workspace.h
aicpu_cc_CPPFLAGS = $(TOOL_CPPFLAGS) $(ELF_CFLAGS) $(JANSSON_CFLAGS) \
	-DAICPU_STATIC_LIBS='"$(RUNTIME_STATIC_LIBS)"'
aicpu_cc_LDADD = libfindings.la libfrontend.la $(ELF_LIBS)
