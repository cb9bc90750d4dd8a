lib_LTLIBRARIES += libaicpu.la
libaicpu_la_SOURCES =
libaicpu_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/runtime $(FFI_CFLAGS) $(JANSSON_CFLAGS)
libaicpu_la_LIBADD = $(FFI_LIBS) $(JANSSON_LIBS)
