#include "gpu/mesa_drivers.h"

#include <dlfcn.h>
#include <link.h>

#include <string>
#include <string_view>
#include <vector>

namespace reprise {

void pin_mesa_drivers() {
  std::vector<std::string> drivers;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* found) {
        const std::string_view path = library->dlpi_name;
        const std::string_view name = path.substr(path.rfind('/') + 1);
        if (name.ends_with("_dri.so") || name.starts_with("libvulkan_")) {
          static_cast<std::vector<std::string>*>(found)->emplace_back(path);
        }
        return 0;
      },
      &drivers);
  for (const std::string& path : drivers) {
    if (void* driver = dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE)) {
      dlclose(driver);
    }
  }
}

}  // namespace reprise
