// libc++ links a demangler of over 100 KB, only to name an exception that ends the process. None
// leaves the viewer, whose link therefore wraps that function: the name would stay mangled.
#include <cstddef>

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" char* __wrap___cxa_demangle(const char* /*name*/, char* /*buffer*/,
                                       std::size_t* /*size*/, int* status) {
  constexpr int kNotAName = -2;
  if (status != nullptr) *status = kNotAName;
  return nullptr;
}
