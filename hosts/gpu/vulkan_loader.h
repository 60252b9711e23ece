#pragma once

#include <dlfcn.h>

#include <string>

#include "reprise/result.h"
#include "rhi/vulkan/connection.h"

namespace reprise {

// Vulkan is loaded at run time, so that a system without it still runs OpenGL ES. The loader then
// stays mapped, as a linked one would.
inline Result<PFN_vkGetInstanceProcAddr> load_vulkan(const char* library_name) {
  void* library = dlopen(library_name, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  if (library == nullptr) {
    return Error{ErrorCode::Unsupported, std::string("Vulkan cannot be loaded: ") + dlerror()};
  }
  void* entry = dlsym(library, "vkGetInstanceProcAddr");
  dlclose(library);
  if (entry == nullptr) {
    return Error{ErrorCode::Unsupported, std::string(library_name) + " is no Vulkan loader"};
  }
  return reinterpret_cast<PFN_vkGetInstanceProcAddr>(entry);
}

}  // namespace reprise
