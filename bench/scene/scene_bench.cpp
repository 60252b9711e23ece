// What a load costs with and without the cache.

#include <fmt/core.h>

#include <filesystem>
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

// Small models that differ in a node's name, each into a cache that starts empty.
double cold_loads_ms(int count, std::uint64_t limit_bytes) {
  const test::TempDir folder;
  for (int i = 0; i < count; ++i) {
    folder.write(fmt::format("{}.gltf", i),
                 fmt::format(R"({{"asset":{{"version":"2.0"}},"scenes":[{{"nodes":[0]}}],)"
                             R"("nodes":[{{"name":"{}"}}]}})",
                             i));
  }
  const auto mount = folder_mount(folder.path());
  const LoadOptions options = {.cache_dir = folder / "cache", .cache_limit_bytes = limit_bytes};
  const double time = bench::milliseconds([&] {
    for (int i = 0; i < count; ++i) {
      const auto model = load_model(**mount, fmt::format("{}.gltf", i), options);
      if (!model) throw std::runtime_error(model.error().message);
    }
  });
  if (std::filesystem::is_empty(options.cache_dir)) throw std::runtime_error("nothing was cached");
  return time;
}

bool cache_scales() {
  bool met = true;
  // The second limit is reached half way.
  for (const std::uint64_t bytes_a_model : {50'000, 128}) {
    std::vector<double> few;
    std::vector<double> many;
    for (int run = 0; run < 5; ++run) {
      few.push_back(cold_loads_ms(500, 500 * bytes_a_model));
      many.push_back(cold_loads_ms(5000, 5000 * bytes_a_model));
    }
    const double ratio = bench::median(many) / bench::median(few);
    fmt::print(
        "A cold cache {}: 500 models {:.0f} ms, 5,000 {:.0f} ms, {:.1f} times (at most 12)\n",
        bytes_a_model > 128 ? "with room" : "that fills up", bench::median(few),
        bench::median(many), ratio);
    met = met && ratio <= 12;
  }
  return met;
}

}  // namespace
}  // namespace reprise

int main() {
  if (reprise::test::has_shared_folder()) {
    reprise::print_loads();
  } else {
    fmt::print("Loads: skipped, because no shared/ folder lies beside the checkout\n");
  }
  return reprise::cache_scales() ? 0 : 1;
}
