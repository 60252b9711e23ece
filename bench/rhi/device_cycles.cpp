// Starts a device, draws one small frame and destroys the device, again and again, and shows what
// that takes and what it leaves behind. The argument is the count of cycles.
#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "rhi/rig.h"
#include "support/paths.h"

namespace {

using namespace reprise;

struct Footprint {
  Footprint() {
    malloc_trim(0);
    heap_kib = static_cast<double>(mallinfo2().uordblks) / 1024;
    const std::string status = test::read_file("/proc/self/status");
    const auto field = [&](const std::string& name) {
      return std::stol(status.substr(status.find(name) + name.size()));
    };
    anonymous_kib = field("RssAnon:");
    threads = field("Threads:");
    descriptors = std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
  }

  double heap_kib;
  long anonymous_kib;
  long threads;
  long descriptors;
};

// False if a frame was wrong.
bool measure(const char* name, GpuBackend backend, int cycles) {
  const test::TempDir cache;
  std::vector<double> milliseconds(cycles);
  const auto cycle = [&](double& taken) {
    const auto start = std::chrono::steady_clock::now();
    test::Rig rig({.settings = {.backend = backend}, .cache_dir = cache.path()});
    rig.add_four_colors();
    const Image image = rig.picture();
    taken =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    return test::shows_four_colors(image) && rig.log.empty();
  };
  constexpr int kSettlingCycles = 20;
  for (int i = 0; i < kSettlingCycles; ++i) cycle(milliseconds[0]);
  const Footprint before;
  if (!std::all_of(milliseconds.begin(), milliseconds.end(), cycle)) return false;
  const Footprint after;
  std::ranges::sort(milliseconds);
  fmt::print(
      "{}: start to first picture {:.1f} ms (median). After {} more cycles: heap {:+.0f} KiB, "
      "RssAnon {} to {} KiB, threads {:+}, descriptors {:+}\n",
      name, milliseconds[cycles / 2], cycles, after.heap_kib - before.heap_kib,
      before.anonymous_kib, after.anonymous_kib, after.threads - before.threads,
      after.descriptors - before.descriptors);
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  const int cycles = argc > 1 ? std::max(std::stoi(argv[1]), 1) : 1000;
  const bool right = measure("OpenGL ES", GpuBackend::Gles, cycles) &&
                     measure("Vulkan", GpuBackend::Vulkan, cycles);
  if (!right) fmt::print(stderr, "a frame was wrong\n");
  return right ? 0 : 1;
}
