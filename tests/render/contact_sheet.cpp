// contact_sheet gles|vulkan OUT.png [SIDE [MODEL...]] draws models side by side. A MODEL is a
// file, or the name of a shared model; by default, each of those.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <stdexcept>

#include "render/studio.h"
#include "reprise/overlay.h"

namespace reprise::test {
namespace {

Image contact_sheet(GpuBackend backend, int side, const std::vector<std::string>& names) {
  const int count = names.size();
  const int columns = std::ceil(std::sqrt(count));
  Image sheet{{columns * side, (count + columns - 1) / columns * side}};
  sheet.rgba.resize(sheet.size.width * sheet.size.height * 4);
  Studio studio(backend);
  for (int i = 0; i < count; ++i) {
    Scene scene;
    const std::filesystem::path name = names[i];
    show_model(scene, is_regular_file(name) ? names[i] : shared_model_path(name));
    // From a little aside, unless the model is a flat chart.
    const Vec3 extent = scene.bounds().size();
    if (extent.z > 0.2F * extent.x) scene.set_orbit({.yaw = 0.6F, .pitch = 0.35F});
    scene.overlay().text(name.stem().string(), 6, 4, {.size = 15});
    const Image& cell = studio.draw(scene, {side, side});
    for (int row = 0; row < side; ++row) {
      const int start = (i / columns * side + row) * sheet.size.width + i % columns * side;
      std::copy_n(&cell.rgba[row * side * 4], side * 4, &sheet.rgba[start * 4]);
    }
  }
  return sheet;
}

}  // namespace
}  // namespace reprise::test

int main(int count, char** values) try {
  using namespace reprise;
  const std::vector<std::string> arguments(values + 1, values + count);
  if (arguments.size() < 2 || (arguments[0] != "gles" && arguments[0] != "vulkan")) {
    throw std::invalid_argument("usage: contact_sheet gles|vulkan OUT.png [SIDE [MODEL...]]");
  }
  const GpuBackend backend = arguments[0] == "gles" ? GpuBackend::Gles : GpuBackend::Vulkan;
  const int side = arguments.size() > 2 ? std::clamp(std::stoi(arguments[2]), 16, 2048) : 320;
  const std::vector<std::string> names = arguments.size() > 3
                                             ? std::vector(arguments.begin() + 3, arguments.end())
                                             : test::shared_models();
  test::write_png(test::contact_sheet(backend, side, names), arguments[1]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
