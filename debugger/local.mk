# The script for gdb. load.py says how gdb finds it.
gdbpackagedir = $(pkgdatadir)/gdb/aicpu_gdb
dist_gdbpackage_DATA = \
	debugger/aicpu_gdb/__init__.py \
	debugger/aicpu_gdb/frames.py \
	debugger/aicpu_gdb/printers.py \
	debugger/aicpu_gdb/runtime.py \
	debugger/aicpu_gdb/stops.py \
	debugger/aicpu_gdb/tensors.py \
	debugger/aicpu_gdb/threads.py

dist_man_MANS += man/aicpu-gdb.1
EXTRA_DIST += debugger/aicpu-gdb.sh debugger/load.py debugger/stubs

gdb_loader = $(DESTDIR)$(datadir)/gdb/auto-load/aicpu.py
gdb_wrapper = $(DESTDIR)$(pkgdatadir)/gdb/aicpu-gdb
# gdb adds "-gdb.py" to the real name of a library, which libtool has chosen.
gdb_link = $(DESTDIR)$(libdir)/$$(. ./libaicpu.la && echo "$${library_names%% *}")-gdb.py

.PHONY: install-gdb uninstall-gdb
install-data-local: install-gdb
uninstall-local: uninstall-gdb

install-gdb: libaicpu.la
	$(MKDIR_P) '$(DESTDIR)$(datadir)/gdb/auto-load' '$(DESTDIR)$(pkgdatadir)/gdb' \
	    '$(DESTDIR)$(bindir)' '$(DESTDIR)$(libdir)'
	$(INSTALL_DATA) $(srcdir)/debugger/load.py '$(gdb_loader)'
	$(INSTALL_SCRIPT) $(srcdir)/debugger/aicpu-gdb.sh '$(gdb_wrapper)'
	ln -sfrn '$(gdb_loader)' "$(gdb_link)"
	ln -sfrn '$(gdb_wrapper)' '$(DESTDIR)$(bindir)/aicpu-gdb'

uninstall-gdb:
	rm -f '$(gdb_loader)' '$(gdb_wrapper)' '$(DESTDIR)$(bindir)/aicpu-gdb' \
	    '$(DESTDIR)$(libdir)'/libaicpu.so.*-gdb.py
