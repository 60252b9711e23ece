/* Adds to glibc's header what Bionic's has and older versions of it lack. */
#pragma GCC system_header
#include_next <string.h>

/* The NDK's C++ library brings this in with nearly every header, and games come to rely on it. */
#ifdef __cplusplus
#include <stdio.h>
#endif

#if !__GLIBC_PREREQ(2, 38)
__BEGIN_DECLS
size_t strlcpy(char* to, const char* from, size_t capacity);
size_t strlcat(char* to, const char* from, size_t capacity);
__END_DECLS
#endif
