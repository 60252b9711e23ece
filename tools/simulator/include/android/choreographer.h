/* From API 33 Android's header uses size_t, which Bionic's stdint.h declares and glibc's does not.
 */
#pragma GCC system_header
#include_next <android/choreographer.h>
#include <stddef.h>
