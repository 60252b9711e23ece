#pragma once

#include <dlfcn.h>

// The library's function that a test has hidden with one of the same name.
#define SYSTEM(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))
