lib_LTLIBRARIES += libaicpu-blas.la
libaicpu_blas_la_SOURCES = runtime/blas/multiply.c
libaicpu_blas_la_CPPFLAGS = $(AM_CPPFLAGS) $(BLAS_CFLAGS)
libaicpu_blas_la_LIBADD = $(BLAS_LIBS)
libaicpu_blas_la_LDFLAGS = -version-info 1:0:0 -no-undefined -Wl,-z,nodelete
