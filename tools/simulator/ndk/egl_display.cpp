// Displays, configurations and contexts.

#include <android/native_window.h>
#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "simulator/extension.h"
#include "simulator/ndk/egl_driver.h"

using namespace reprise::sim;

namespace {

struct Displays {
  std::mutex mutex;
  std::map<EGLDisplay, int> users;
  std::mutex context_mutex;
  std::map<EGLContext, int> losses_at_creation;
};

Displays& displays() {
  static auto* const instance = new Displays;
  return *instance;
}

#ifdef __ANDROID__
constexpr bool has_android_driver = true;
#else
constexpr bool has_android_driver = false;
#endif

thread_local EGLint own_error = EGL_SUCCESS;

// A phone's driver is never unloaded. Mesa's leaks each time that it is.
void keep_driver_loaded() {
  std::vector<std::string> libraries;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* list) {
        static_cast<std::vector<std::string>*>(list)->emplace_back(library->dlpi_name);
        return 0;
      },
      &libraries);
  for (const std::string& path : libraries) {
    if (path.ends_with("_dri.so")) dlopen(path.c_str(), RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
  }
}

// Not the surfaceless platform: there, Mesa 25 gives a multisampled pbuffer no pixels.
EGLDisplay first_usable_device() {
  const auto query_devices =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(DRIVER(eglGetProcAddress)("eglQueryDevicesEXT"));
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (query_devices != nullptr) query_devices(devices.size(), devices.data(), &count);
  for (EGLint index = 0; index < count; ++index) {
    EGLDisplay display =
        DRIVER(eglGetPlatformDisplay)(EGL_PLATFORM_DEVICE_EXT, devices[index], nullptr);
    if (index == count - 1) return display;
    if (DRIVER(eglInitialize)(display, nullptr, nullptr) == EGL_FALSE) continue;
    DRIVER(eglTerminate)(display);
    return display;
  }
  return EGL_NO_DISPLAY;
}

EGLint attribute_of(EGLDisplay display, EGLConfig config, EGLint attribute) {
  EGLint value = 0;
  DRIVER(eglGetConfigAttrib)(display, config, attribute, &value);
  return value;
}

// Windows are pbuffers to the driver, which knows none of Android's own attributes.
std::vector<EGLint> wishes_for_driver(const EGLint* wishes) {
  std::vector<EGLint> result;
  EGLint surfaces = EGL_WINDOW_BIT;
  for (; wishes != nullptr && wishes[0] != EGL_NONE; wishes += 2) {
    if (wishes[0] == EGL_SURFACE_TYPE) {
      surfaces = wishes[1];
    } else if (wishes[0] != EGL_RECORDABLE_ANDROID && wishes[0] != EGL_FRAMEBUFFER_TARGET_ANDROID) {
      result.insert(result.end(), wishes, wishes + 2);
    }
  }
  if (surfaces != EGL_DONT_CARE && (surfaces & EGL_WINDOW_BIT) != 0) surfaces = EGL_PBUFFER_BIT;
  result.insert(result.end(), {EGL_SURFACE_TYPE, surfaces, EGL_NONE});
  return result;
}

}  // namespace

namespace reprise::sim {

void* find_in_egl_driver(const char* name) {
  static void* const library = dlopen(has_android_driver ? "libEGL.so" : "libEGL.so.1", RTLD_NOW);
  return dlsym(library, name);
}

EGLBoolean fail_egl(EGLint error) {
  DRIVER(eglGetError)();
  own_error = error;
  return EGL_FALSE;
}

void clear_egl_error() { own_error = EGL_SUCCESS; }

bool is_lost(EGLContext context) {
  const std::lock_guard lock(displays().context_mutex);
  const auto found = displays().losses_at_creation.find(context);
  return found != displays().losses_at_creation.end() && found->second != context_losses();
}

}  // namespace reprise::sim

extern "C" {

EGLint eglGetError() {
  const EGLint ours = std::exchange(own_error, EGL_SUCCESS);
  const EGLint drivers = DRIVER(eglGetError)();
  return drivers != EGL_SUCCESS ? drivers : ours;
}

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void* native, const EGLAttrib* attributes) {
  clear_egl_error();
  if (has_android_driver) return DRIVER(eglGetDisplay)(EGL_DEFAULT_DISPLAY);
  if (platform != EGL_PLATFORM_ANDROID_KHR) {
    return DRIVER(eglGetPlatformDisplay)(platform, native, attributes);
  }
  static auto* const phones = first_usable_device();
  return phones;
}

EGLDisplay eglGetDisplay(EGLNativeDisplayType native) {
  return eglGetPlatformDisplay(EGL_PLATFORM_ANDROID_KHR, native, nullptr);
}

// Android's libEGL adds extensions of its own.
const char* eglQueryString(EGLDisplay display, EGLint name) {
  clear_egl_error();
  const char* drivers = DRIVER(eglQueryString)(display, name);
  if (drivers == nullptr || display == EGL_NO_DISPLAY || name != EGL_EXTENSIONS) return drivers;
  static const auto* const all =
      new std::string(std::string("EGL_ANDROID_presentation_time ") + drivers);
  return all->c_str();
}

// Android counts these two; Mesa does not.
EGLBoolean eglInitialize(EGLDisplay display, EGLint* major, EGLint* minor) {
  clear_egl_error();
  const std::lock_guard lock(displays().mutex);
  if (DRIVER(eglInitialize)(display, major, minor) == EGL_FALSE) return EGL_FALSE;
  if (++displays().users[display] == 1) keep_driver_loaded();
  return EGL_TRUE;
}

EGLBoolean eglTerminate(EGLDisplay display) {
  clear_egl_error();
  const std::lock_guard lock(displays().mutex);
  int& users = displays().users[display];
  users = std::max(users - 1, 0);
  if (users > 0) return EGL_TRUE;
  destroy_window_surfaces(display);
  return DRIVER(eglTerminate)(display);
}

EGLBoolean eglChooseConfig(EGLDisplay display, const EGLint* wishes, EGLConfig* configs,
                           EGLint capacity, EGLint* count) {
  clear_egl_error();
  if (count == nullptr) return fail_egl(EGL_BAD_PARAMETER);
  std::vector<EGLConfig> found(1024);
  if (DRIVER(eglChooseConfig)(display, wishes_for_driver(wishes).data(), found.data(),
                              static_cast<EGLint>(found.size()), count) == EGL_FALSE) {
    return EGL_FALSE;
  }
  found.resize(*count);
  // Deep colour would sort first, and a game that takes the first would be slow to read back.
  const auto is_deep = [&](EGLConfig config) {
    return attribute_of(display, config, EGL_RED_SIZE) > 8;
  };
  std::vector<EGLConfig> deep;
  std::copy_if(found.begin(), found.end(), std::back_inserter(deep), is_deep);
  std::erase_if(found, is_deep);
  found.insert(found.end(), deep.begin(), deep.end());
  if (configs != nullptr) {
    *count = std::clamp(capacity, 0, *count);
    std::copy_n(found.begin(), *count, configs);
  }
  return EGL_TRUE;
}

EGLBoolean eglGetConfigAttrib(EGLDisplay display, EGLConfig config, EGLint attribute,
                              EGLint* value) {
  clear_egl_error();
  if (DRIVER(eglGetConfigAttrib)(display, config, attribute, value) == EGL_FALSE) return EGL_FALSE;
  if (attribute == EGL_SURFACE_TYPE && (*value & EGL_PBUFFER_BIT) != 0) *value |= EGL_WINDOW_BIT;
  if (attribute == EGL_NATIVE_VISUAL_ID) {
    const bool has_alpha = attribute_of(display, config, EGL_ALPHA_SIZE) > 0;
    *value = has_alpha ? WINDOW_FORMAT_RGBA_8888 : WINDOW_FORMAT_RGBX_8888;
    if (attribute_of(display, config, EGL_RED_SIZE) == 5) *value = WINDOW_FORMAT_RGB_565;
  }
  return EGL_TRUE;
}

EGLContext eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext shared,
                            const EGLint* attributes) {
  clear_egl_error();
  EGLContext context = DRIVER(eglCreateContext)(display, config, shared, attributes);
  if (context == EGL_NO_CONTEXT) return context;
  const std::lock_guard lock(displays().context_mutex);
  displays().losses_at_creation[context] = context_losses();
  return context;
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char* name) {
  // Whatever this library exports wins. A look-up in it also reaches the libraries that it needs.
  static void* const self = [] {
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&keep_driver_loaded), &library);
    return dlopen(library.dli_fname, RTLD_NOW | RTLD_NOLOAD);
  }();
  if (name != nullptr && (std::strncmp(name, "egl", 3) == 0 || std::strcmp(name, "glClear") == 0)) {
    if (void* function = dlsym(self, name)) {
      return reinterpret_cast<__eglMustCastToProperFunctionPointerType>(function);
    }
  }
  return DRIVER(eglGetProcAddress)(name);
}

}  // extern "C"
