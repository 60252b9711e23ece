/* Adds funopen, through which games read assets as files, to glibc's header. */
#pragma GCC system_header
#include_next <stdio.h>

#ifndef REPRISE_SIMULATOR_STDIO_H
#define REPRISE_SIMULATOR_STDIO_H

/* Bionic's fpos_t is a number. <cstdio> would undo these macros, so C++ keeps glibc's. */
#ifndef __cplusplus
#define fpos_t __off_t
#define fgetpos(file, position) ((*(position) = ftello(file)) < 0 ? -1 : 0)
#define fsetpos(file, position) fseeko((file), *(position), SEEK_SET)
#endif

__BEGIN_DECLS
FILE* funopen(const void* cookie, int (*read)(void*, char*, int),
              int (*write)(void*, const char*, int), __off_t (*seek)(void*, __off_t, int),
              int (*close)(void*));
__END_DECLS

#endif
