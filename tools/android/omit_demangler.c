// This definition comes first in the viewer's link, and so keeps libc++abi's out.
#include <stddef.h>

// libc++abi demangles only the name of an uncaught exception, and prints it as it is if this fails.
// The viewer exports no part of its C++ library, so the app's own code is not affected.
char* __cxa_demangle(const char* name, char* buffer, size_t* length, int* status) {
  if (status != NULL) *status = -2;  // Not a valid name.
  return NULL;
}
