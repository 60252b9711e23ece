// What a load costs with and without the cache.

#include <fmt/core.h>

#include <stdexcept>

#include "../render/median.h"
#include "scene/load_model.h"
#include "support/paths.h"

namespace reprise {
namespace {

double load_ms(const std::string& folder, const std::string& path, const LoadOptions& options,
               int runs) {
  const auto mount = folder_mount(folder);
  std::vector<double> times(runs);
  for (double& time : times) {
    time = bench::milliseconds([&] {
      const auto model = load_model(**mount, path, options);
      if (!model) throw std::runtime_error(model.error().message);
    });
  }
  return bench::median(times);
}

void print_loads() {
  for (const char* path :
       {"CesiumMan/glTF-Binary/CesiumMan.glb", "WaterBottle/glTF/WaterBottle.gltf"}) {
    const test::TempDir cache;
    const std::string folder = test::shared_path("assets/models");
    const LoadOptions cached = {.cache_dir = cache.path(), .cache_limit_bytes = 256U << 20U};
    const double none = load_ms(folder, path, {}, 3);
    const double cold = load_ms(folder, path, cached, 1);
    const double warm = load_ms(folder, path, cached, 11);
    fmt::print("{}: no cache {:.1f} ms, cold {:.1f} ms, warm {:.2f} ms ({:.0f} times faster)\n",
               path, none, cold, warm, none / warm);
  }
}

}  // namespace
}  // namespace reprise

int main() {
  if (reprise::test::has_shared_folder()) {
    reprise::print_loads();
  } else {
    fmt::print("Loads: skipped, because no shared/ folder lies beside the checkout\n");
  }
}
