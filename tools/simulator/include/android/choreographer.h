#pragma GCC system_header
#include <stddef.h>
/* From API 33 it uses size_t, which Bionic's stdint.h declares and glibc's does not. */
#include_next <android/choreographer.h>
