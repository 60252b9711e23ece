#include <dlfcn.h>

#include <string>
#include <utility>

#include "embedding/lua_module.h"

namespace reprise {

#ifdef REPRISE_LUA_MODULE

namespace {

Result<std::unique_ptr<RunningPackage>> make_package(Engine& engine, View& view,
                                                     std::shared_ptr<const Mount> files,
                                                     PackageOptions options) {
  Dl_info own{};
  dladdr(reinterpret_cast<void*>(&make_package), &own);
  std::string path = own.dli_fname;
  path.replace(path.rfind('/') + 1, std::string::npos, REPRISE_LUA_MODULE);
  // It is never closed: like this library, it stays for the life of the process.
  void* module = dlopen(path.c_str(), RTLD_NOW);
  void* entry = module == nullptr ? nullptr : dlsym(module, "reprise_lua_module");
  if (entry == nullptr) {
    return Error{ErrorCode::Unsupported, std::string("a Lua package needs ") + dlerror()};
  }
  PackageFactory factory;
  reinterpret_cast<decltype(&reprise_lua_module)>(entry)(&factory);
  return factory(engine, view, std::move(files), std::move(options));
}

}  // namespace

PackageFactory packages_from_lua_module() { return make_package; }

#else

PackageFactory packages_from_lua_module() { return nullptr; }

#endif

}  // namespace reprise
