/* Adds to glibc's header the annotations that Android's headers expect of Bionic's. */
#pragma GCC system_header
#include_next <sys/cdefs.h>

#ifndef __ANDROID_API__
#define __ANDROID_API__ 29
#endif
#ifndef __INTRODUCED_IN
#define __INTRODUCED_IN(level)
#endif
#ifndef __DEPRECATED_IN
#define __DEPRECATED_IN(level)
#endif
#ifndef __RENAME_IF_FILE_OFFSET64
#define __RENAME_IF_FILE_OFFSET64(name)
#endif
