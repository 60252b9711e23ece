#pragma once

#include <dlfcn.h>

namespace reprise::android {

// A system function that came after the oldest Android we run on. Null where it is missing.
template <class Signature>
Signature* optional_symbol(const char* name) {
  return reinterpret_cast<Signature*>(dlsym(RTLD_DEFAULT, name));
}

}  // namespace reprise::android
