// A libFuzzer target for the import, and for what a scene then does with the model.
// An input is a .glb, or else a .gltf, a zero byte, and the contents of "data.bin". One that
// begins with "#?" is a Radiance picture.

#include <algorithm>
#include <cstdlib>

#include "memory_mount.h"
#include "reprise/scene.h"
#include "scene/cache/cache_entry.h"
#include "scene/environment/radiance.h"
#include "scene/frame_access.h"
#include "scene/load_model.h"
#include "scene/packing.h"
#include "scene/snapshot.h"

namespace reprise {
namespace {

void use(const std::shared_ptr<const Model>& model) {
  Scene scene;
  Snapshot snapshot;
  const Node root = scene.spawn(model);
  for (std::size_t i = 0; i < std::min<std::size_t>(model->animations().size(), 3); ++i) {
    if (!scene.play(root, model->animations()[i], {.fade_seconds = 0.5F})) std::abort();
    advance(scene, 0.3F);
  }
  if (!model->morphs().empty() && !scene.set_morph(root, model->morphs().back(), 0.5F))
    std::abort();
  if (!model->variants().empty() && !scene.set_variant(root, model->variants().back()))
    std::abort();
  scene.pick({32, 32}, {64, 64});
  if (const auto cameras = scene.cameras(); !cameras.empty()) scene.use_camera(cameras.front());
  capture(scene, {64, 64}, snapshot);

  std::string file;
  for (const Bytes& piece : encode_cache_entry(Job(), {.model = ModelData::of(*model)}))
    file += piece.text();
  if (!decode_cache_entry(Job(), *memory_file("entry", Bytes::own(std::move(file))), nullptr))
    std::abort();
}

void read_panorama(std::string_view file) try {
  const Panorama panorama = read_radiance(Job(), Bytes::own(std::string(file)));
  const auto is_light = [](Vec3 it) { return is_finite(it) && std::min({it.x, it.y, it.z}) >= 0; };
  if (panorama.pixels.empty() ||
      panorama.pixels.size() != std::size_t{panorama.width} * panorama.height ||
      !std::ranges::all_of(panorama.pixels, is_light)) {
    std::abort();
  }
} catch (const Refusal& refusal) {
  if (refusal.error.message.find('\n') != std::string::npos) std::abort();
}

}  // namespace
}  // namespace reprise

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  if (input.starts_with("#?")) {
    reprise::read_panorama(input);
    return 0;
  }
  const std::size_t end = input.starts_with("glTF") ? size : std::min(input.find('\0'), size);
  reprise::test::MemoryMount mount;
  mount.files["model"] = input.substr(0, end);
  mount.files["data.bin"] = input.substr(std::min(end + 1, size));
  const auto model = reprise::load_model(mount, "model", {});
  if (model) {
    reprise::use(*model);
  } else if (!model.error().message.starts_with("model: ") ||
             model.error().message.find('\n') != std::string::npos) {
    std::abort();
  }
  return 0;
}
