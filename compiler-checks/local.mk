TOOL_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/compiler-checks $(GLIB_CFLAGS)

noinst_LTLIBRARIES += libsyntax.la
libsyntax_la_SOURCES = \
	compiler-checks/syntax/aicore_rewrite.c \
	compiler-checks/syntax/aicore_spellings.c \
	compiler-checks/syntax/launches.c \
	compiler-checks/syntax/lexer.c \
	compiler-checks/syntax/lexer.h \
	compiler-checks/syntax/names.c \
	compiler-checks/syntax/names.h \
	compiler-checks/syntax/passes.h \
	compiler-checks/syntax/returns.c \
	compiler-checks/syntax/rewrite.c \
	compiler-checks/syntax/rewrite.h \
	compiler-checks/syntax/token_file.c \
	compiler-checks/syntax/token_file.h
libsyntax_la_CPPFLAGS = $(TOOL_CPPFLAGS)
libsyntax_la_LIBADD = $(GLIB_LIBS)

noinst_LTLIBRARIES += libarm.la
libarm_la_SOURCES = \
	compiler-checks/arm/emulate.c \
	compiler-checks/arm/emulate.h \
	compiler-checks/arm/fp16.c \
	compiler-checks/arm/fp16.h \
	compiler-checks/arm/instructions.c \
	compiler-checks/arm/instructions.h \
	compiler-checks/arm/preprocessed.c \
	compiler-checks/arm/preprocessed.h \
	compiler-checks/arm/statement.c \
	compiler-checks/arm/statement.h \
	compiler-checks/arm/translate.c \
	compiler-checks/arm/translate.h
libarm_la_CPPFLAGS = $(TOOL_CPPFLAGS)

noinst_LTLIBRARIES += libfrontend.la
libfrontend_la_SOURCES = \
	compiler-checks/frontend/computed_includes.c \
	compiler-checks/frontend/computed_includes.h \
	compiler-checks/frontend/error.h \
	compiler-checks/frontend/flags.c \
	compiler-checks/frontend/flags.h \
	compiler-checks/frontend/installation.c \
	compiler-checks/frontend/installation.h \
	compiler-checks/frontend/name_clash.c \
	compiler-checks/frontend/name_clash.h \
	compiler-checks/frontend/options.c \
	compiler-checks/frontend/options.h \
	compiler-checks/frontend/own_headers.c \
	compiler-checks/frontend/own_headers.h \
	compiler-checks/frontend/passes.c \
	compiler-checks/frontend/passes.h \
	compiler-checks/frontend/string_list.c \
	compiler-checks/frontend/string_list.h \
	compiler-checks/frontend/translation_unit.c \
	compiler-checks/frontend/translation_unit.h
libfrontend_la_CPPFLAGS = $(TOOL_CPPFLAGS) -DAICPU_BINDIR='"$(bindir)"' \
	-DAICPU_INCLUDEDIR='"$(pkgincludedir)"' -DAICPU_LIBDIR='"$(libdir)"'
libfrontend_la_LIBADD = libsyntax.la libsupport.la

noinst_LTLIBRARIES += libsupport.la
libsupport_la_SOURCES = \
	compiler-checks/support/explain.c \
	compiler-checks/support/explain.h \
	compiler-checks/support/log.c \
	compiler-checks/support/log.h \
	compiler-checks/support/names.c \
	compiler-checks/support/names.h
libsupport_la_CPPFLAGS = $(TOOL_CPPFLAGS) \
	-DAICPU_VENDOR_NAMES_FILE='"$(srcdir)/compiler-checks/support/names.txt"'
libsupport_la_LIBADD = $(GLIB_LIBS)
$(libsupport_la_OBJECTS): compiler-checks/support/names.txt
EXTRA_DIST += compiler-checks/support/names.txt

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
	compiler-checks/ast/cursor.c \
	compiler-checks/ast/cursor.h \
	compiler-checks/ast/errors.c \
	compiler-checks/ast/errors.h \
	compiler-checks/ast/lacking.c \
	compiler-checks/ast/lacking.h \
	compiler-checks/ast/parse.c \
	compiler-checks/ast/parse.h \
	compiler-checks/editor/clangd_config.c \
	compiler-checks/editor/clangd_config.h \
	compiler-checks/editor/context.c \
	compiler-checks/editor/context.h \
	compiler-checks/editor/overlay.c \
	compiler-checks/editor/overlay.h \
	compiler-checks/editor/project.c \
	compiler-checks/editor/project.h \
	compiler-checks/editor/user_files.c \
	compiler-checks/editor/user_files.h \
	compiler-checks/editor/view.c \
	compiler-checks/editor/view.h \
	compiler-checks/lint/check.c \
	compiler-checks/lint/check.h \
	compiler-checks/lint/editor_config.c \
	compiler-checks/lint/editor_config.h \
	compiler-checks/lint/fix.c \
	compiler-checks/lint/fix.h \
	compiler-checks/lint/formats.h \
	compiler-checks/lint/inputs.c \
	compiler-checks/lint/inputs.h \
	compiler-checks/lint/json.c \
	compiler-checks/lint/main.c \
	compiler-checks/lint/options.c \
	compiler-checks/lint/options.h \
	compiler-checks/lint/reuse.c \
	compiler-checks/lint/reuse.h \
	compiler-checks/lint/reuse_text.c \
	compiler-checks/lint/sarif.c \
	compiler-checks/reuse/model/parameters.h \
	compiler-checks/reuse/reuse.h \
	compiler-checks/rules/aicore.c \
	compiler-checks/rules/calls.c \
	compiler-checks/rules/declarations.c \
	compiler-checks/rules/host_use.c \
	compiler-checks/rules/kernel.c \
	compiler-checks/rules/kernel.h \
	compiler-checks/rules/launches.c \
	compiler-checks/rules/layouts.c \
	compiler-checks/rules/rules.h \
	compiler-checks/rules/sizes.c \
	compiler-checks/rules/types.c \
	compiler-checks/rules/types.h \
	compiler-checks/rules/walk.c \
	compiler-checks/rules/walk.h
aicpu_lint_CPPFLAGS = $(TOOL_CPPFLAGS) $(JANSSON_CFLAGS) $(LIBCLANG_CFLAGS) $(ISL_CFLAGS)
aicpu_lint_LDADD = libfindings.la libfrontend.la $(LIBCLANG_LIBS) $(ISL_LIBS) -lm
if HAVE_ISL
aicpu_lint_SOURCES += \
	compiler-checks/reuse/analysis/advice.c \
	compiler-checks/reuse/analysis/analysis.h \
	compiler-checks/reuse/analysis/delinearize.c \
	compiler-checks/reuse/analysis/dependence.c \
	compiler-checks/reuse/analysis/groups.c \
	compiler-checks/reuse/analysis/locality.c \
	compiler-checks/reuse/analysis/order.c \
	compiler-checks/reuse/analysis/report.c \
	compiler-checks/reuse/analysis/sets.c \
	compiler-checks/reuse/analysis/sets.h \
	compiler-checks/reuse/analysis/sizes.c \
	compiler-checks/reuse/analysis/traffic.c \
	compiler-checks/reuse/extract/calls.c \
	compiler-checks/reuse/extract/effects.c \
	compiler-checks/reuse/extract/loops.c \
	compiler-checks/reuse/extract/lvalues.c \
	compiler-checks/reuse/extract/reader.c \
	compiler-checks/reuse/extract/reader.h \
	compiler-checks/reuse/extract/reductions.c \
	compiler-checks/reuse/extract/summary.c \
	compiler-checks/reuse/extract/validate.c \
	compiler-checks/reuse/extract/values.c \
	compiler-checks/reuse/extract/variables.c \
	compiler-checks/reuse/extract/variables.h \
	compiler-checks/reuse/model/nest.c \
	compiler-checks/reuse/model/nest.h \
	compiler-checks/reuse/model/polynomial.c \
	compiler-checks/reuse/model/polynomial.h \
	compiler-checks/reuse/reuse.c
endif
else
aicpu_lint_SOURCES = compiler-checks/lint/main_without_libclang.c
endif

editorconfigdir = $(pkgincludedir)
dist_editorconfig_DATA = compiler-checks/editor/for-headers/.clangd

bin_PROGRAMS += aicpu-stubs
if HAVE_LIBCLANG
aicpu_stubs_SOURCES = \
	compiler-checks/ast/cursor.c \
	compiler-checks/ast/errors.c \
	compiler-checks/ast/errors.h \
	compiler-checks/ast/lacking.c \
	compiler-checks/ast/lacking.h \
	compiler-checks/ast/parse.c \
	compiler-checks/rules/kernel.c \
	compiler-checks/stubs/headers.c \
	compiler-checks/stubs/headers.h \
	compiler-checks/stubs/kernels.c \
	compiler-checks/stubs/kernels.h \
	compiler-checks/stubs/main.c \
	compiler-checks/stubs/source.c \
	compiler-checks/stubs/source.h
aicpu_stubs_CPPFLAGS = $(TOOL_CPPFLAGS) $(JANSSON_CFLAGS) $(LIBCLANG_CFLAGS)
aicpu_stubs_LDADD = libfindings.la libfrontend.la $(LIBCLANG_LIBS)
else
aicpu_stubs_SOURCES = compiler-checks/stubs/main_without_libclang.c
endif

bin_PROGRAMS += aicpu-cc
aicpu_cc_SOURCES = \
	compiler-checks/driver/arm_source.c \
	compiler-checks/driver/arm_source.h \
	compiler-checks/driver/base/back_end.c \
	compiler-checks/driver/base/back_end.h \
	compiler-checks/driver/base/diagnostics.c \
	compiler-checks/driver/base/diagnostics.h \
	compiler-checks/driver/base/files.c \
	compiler-checks/driver/base/files.h \
	compiler-checks/driver/base/job.h \
	compiler-checks/driver/base/messages.c \
	compiler-checks/driver/base/messages.h \
	compiler-checks/driver/base/workspace.c \
	compiler-checks/driver/base/workspace.h \
	compiler-checks/driver/build.c \
	compiler-checks/driver/build.h \
	compiler-checks/driver/command.c \
	compiler-checks/driver/command.h \
	compiler-checks/driver/compile.c \
	compiler-checks/driver/compile_commands.c \
	compiler-checks/driver/compile_commands.h \
	compiler-checks/driver/cores/assembly.c \
	compiler-checks/driver/cores/assembly.h \
	compiler-checks/driver/cores/constructors.c \
	compiler-checks/driver/cores/constructors.h \
	compiler-checks/driver/cores/dispatch.c \
	compiler-checks/driver/cores/dispatch.h \
	compiler-checks/driver/cores/kernels.c \
	compiler-checks/driver/cores/kernels.h \
	compiler-checks/driver/cores/merge.c \
	compiler-checks/driver/cores/merge.h \
	compiler-checks/driver/cores/symbols.c \
	compiler-checks/driver/cores/symbols.h \
	compiler-checks/driver/device_passes.c \
	compiler-checks/driver/device_passes.h \
	compiler-checks/driver/elf/link_check.c \
	compiler-checks/driver/elf/link_check.h \
	compiler-checks/driver/elf/object.c \
	compiler-checks/driver/elf/object.h \
	compiler-checks/driver/elf/relocatable.c \
	compiler-checks/driver/elf/relocatable.h \
	compiler-checks/driver/image.c \
	compiler-checks/driver/image.h \
	compiler-checks/driver/instrument.c \
	compiler-checks/driver/instrument.h \
	compiler-checks/driver/link.c \
	compiler-checks/driver/main.c \
	compiler-checks/driver/mirror/ccache.c \
	compiler-checks/driver/mirror/ccache.h \
	compiler-checks/driver/mirror/mirror.c \
	compiler-checks/driver/mirror/mirror.h \
	compiler-checks/driver/mirror/prefix_map.c \
	compiler-checks/driver/mirror/prefix_map.h \
	compiler-checks/driver/run_lint.c \
	compiler-checks/driver/run_lint.h \
	compiler-checks/driver/upgrade/header_copy.c \
	compiler-checks/driver/upgrade/header_copy.h \
	compiler-checks/driver/upgrade/host_branch.c \
	compiler-checks/driver/upgrade/host_branch.h \
	compiler-checks/driver/upgrade/lacking_call.c \
	compiler-checks/driver/upgrade/lacking_call.h \
	compiler-checks/driver/upgrade/name_clash.c \
	compiler-checks/driver/upgrade/name_clash.h
aicpu_cc_CPPFLAGS = $(TOOL_CPPFLAGS) $(ELF_CFLAGS) $(JANSSON_CFLAGS) \
	-DAICPU_STATIC_LIBS='"$(RUNTIME_STATIC_LIBS)"'
aicpu_cc_LDADD = libarm.la libfindings.la libfrontend.la $(ELF_LIBS)
