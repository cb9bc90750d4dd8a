# Everything goes under $(includedir)/aicpu, so that it never shadows a real CANN.
aclincludedir = $(pkgincludedir)/acl
aclinclude_HEADERS =

ownincludedir = $(pkgincludedir)/aicpu
owninclude_HEADERS = \
	include/aicpu/abi.h \
	include/aicpu/aicpu.h

deviceincludedir = $(pkgincludedir)/device
deviceinclude_HEADERS =
