#pragma once

#include <dlfcn.h>

namespace reprise::android {

// A system function that came after the oldest Android we run on. Null where it is missing.
template <class Signature>
Signature* optional_symbol(const char* name) {
  return reinterpret_cast<Signature*>(dlsym(RTLD_DEFAULT, name));
}

// The same, for one in a library that we cannot link, because the oldest Android lacks it.
template <class Signature>
Signature* optional_symbol(const char* library, const char* name) {
  // Every app's process has such a library already, so closing it unloads nothing.
  void* opened = dlopen(library, RTLD_NOW | RTLD_NODELETE);
  if (opened == nullptr) return optional_symbol<Signature>(name);
  void* symbol = dlsym(opened, name);
  dlclose(opened);
  return reinterpret_cast<Signature*>(symbol);
}

}  // namespace reprise::android
