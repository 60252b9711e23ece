// Frame time beside Filament: the same model, pose, camera and size, with every frame read back.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "filament_peer.h"
#include "median.h"
#include "render/studio.h"
#include "scene/frame_access.h"
#include "support/paths.h"
#include "support/xvfb.h"

namespace reprise::bench {
namespace {

constexpr float kStep = 1 / 60.0F;

// In per cent: what differs from the corner. It shows that the two engines shade as many pixels.
double coverage(const Image& image) {
  std::size_t covered = 0;
  for (auto pixel = image.rgba.begin(); pixel != image.rgba.end(); pixel += 4) {
    covered += std::equal(pixel, pixel + 4, image.rgba.begin()) ? 0 : 1;
  }
  return 400.0 * covered / image.rgba.size();
}

void compare(const std::string& name, Size size, bool staged) {
  const std::string path = test::shared_model_path(name);
  auto filament = FilamentPeer::create(path, size);
  if (!filament) throw std::runtime_error(filament.error().message);
  Scene scene;
  scene.set_background({0, 0, 0, 0});
  test::show_shared_model(scene, name);
  if (staged) {
    const std::string studio = test::read_file(test::shared_path("fidelity/studio.hdr"));
    scene.set_environment(
        {.background = {0, 0, 0, 0}, .map = *EnvironmentMap::load(Bytes::own(studio))});
    scene.set_light(scene.add_node({}, {.rotation = facing({0.4F, -0.6F, -0.7F})}),
                    Light{.casts_shadow = true});
    (*filament)->add_shadow_and_environment(std::max(size.width, 512));  // As ours is.
  }
  test::Studio gles(GpuBackend::Gles);
  test::Studio vulkan(GpuBackend::Vulkan);

  Image theirs;
  const Image* ours = nullptr;
  std::vector<double> times[3];
  for (int frame = 1; frame <= 41; ++frame) {
    advance(scene, kStep);
    times[0].push_back(milliseconds([&] { ours = &gles.draw(scene, size); }));
    times[1].push_back(milliseconds([&] { vulkan.draw(scene, size); }));
    times[2].push_back(milliseconds([&] { (*filament)->draw(0.5F + frame * kStep, &theirs); }));
  }
  std::printf("%-12s %4d %7.2f %7.2f %9.2f %14.2f %7.1f%% /%5.1f%%\n", name.c_str(), size.width,
              median(times[0]), median(times[1]), median(times[2]),
              median(times[0]) / median(times[2]), coverage(*ours), coverage(theirs));
}

}  // namespace
}  // namespace reprise::bench

int main() {
  using namespace reprise;
  if (!test::has_shared_folder()) {
    std::puts("Frame time: skipped, because no shared/ folder lies beside the checkout");
    return 0;
  }
  const test::Xvfb server;
  setenv("DISPLAY", server.display().c_str(), 1);
  for (const bool staged : {false, true}) {
    std::printf("Frame time in ms (median of 41)%s\n",
                staged ? ", with a shadow and an environment map" : "");
    std::puts("model        side    GLES  Vulkan  Filament  GLES/Filament  covered, ours/theirs");
    for (const char* name : {"CesiumMan", "WaterBottle"}) {
      for (const int side : {256, 1024}) bench::compare(name, {side, side}, staged);
    }
  }
}
