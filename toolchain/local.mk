# What stands in for the vendor's toolchain. Multiarch folders are not searched before project(), so
# the CMake packages go under $(datadir).
ascpackagedir = $(datadir)/cmake/ASC
dist_ascpackage_DATA = toolchain/cmake/ASCConfig.cmake
aicpupackagedir = $(datadir)/cmake/AICPU
dist_aicpupackage_DATA = toolchain/cmake/AICPUConfig.cmake

cmakemodulesdir = $(pkgdatadir)/cmake
dist_cmakemodules_DATA = \
	toolchain/cmake/AicpuKernelLibraries.cmake \
	toolchain/cmake/AicpuLanguages.cmake \
	toolchain/cmake/CMakeAICPUInformation.cmake \
	toolchain/cmake/CMakeASCInformation.cmake \
	toolchain/cmake/CMakeDetermineAICPUCompiler.cmake \
	toolchain/cmake/CMakeDetermineASCCompiler.cmake \
	toolchain/cmake/CMakeTestAICPUCompiler.cmake \
	toolchain/cmake/CMakeTestASCCompiler.cmake \
	toolchain/cmake/Compiler.cmake.in \
	toolchain/cmake/ascendc.cmake

dist_pkgdata_SCRIPTS = toolchain/cross-tool.sh

pkgdata_DATA = set_env.sh
set_env.sh: toolchain/set_env.sh.in Makefile
	$(AM_V_GEN)sed 's|[@]pkgdatadir@|$(pkgdatadir)|' $(srcdir)/toolchain/set_env.sh.in >$@

CLEANFILES += set_env.sh
EXTRA_DIST += toolchain/make-tree.sh toolchain/set_env.sh.in

install-data-hook:
	$(SHELL) $(srcdir)/toolchain/make-tree.sh '$(DESTDIR)$(bindir)' '$(DESTDIR)$(libdir)' \
	    '$(DESTDIR)$(pkgincludedir)' '$(DESTDIR)$(datadir)' '$(host_cpu)'

uninstall-hook:
	rm -rf '$(DESTDIR)$(pkgdatadir)/cann'
