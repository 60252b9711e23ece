#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/thread_role.h"
#include "render/renderer.h"
#include "reprise/image.h"
#include "reprise/scene.h"
#include "rhi/command_list.h"
#include "rhi/device.h"
#include "scene/snapshot.h"

namespace reprise::test {

// The path from a scene to pixels, off screen and on one thread. Throws if the GPU fails, if it
// logs a warning, and if Vulkan falls back to OpenGL ES.
class Studio {
 public:
  // By default, the platform is the headless one.
  explicit Studio(GpuBackend backend, int msaa = 1, std::shared_ptr<rhi::Platform> platform = {});
  explicit Studio(const GpuSettings& settings, std::shared_ptr<rhi::Platform> platform = {},
                  std::shared_ptr<GameRenderer> hooks = {});
  ~Studio();

  // Records and prepares a frame without drawing it.
  const rhi::CommandList& record(Scene& scene, Size size);
  // Valid until the next call.
  const Image& draw(Scene& scene, Size size);
  // Off screen, presenting drains the GPU.
  const Image& draw_without_presenting(Scene& scene, Size size);
  // The next frame builds everything anew, as after a loss.
  void drop_context();
  rhi::DeviceMemory memory() const { return device_->memory(); }
  const rhi::Capabilities& capabilities() const { return device_->capabilities(); }
  bool is_uploading() const { return device_->is_uploading(); }
  Renderer& renderer() { return renderer_; }

  std::uint32_t view = 1;
  float render_scale = 1;
  Renderer::Use use = Renderer::Use::Exact;
  Recorded recorded;  // Of the last frame.

 private:
  RoleScope roles_{Role::Game, Role::Render, Role::Rhi};
  std::string complaints_;
  std::unique_ptr<rhi::Device> device_;
  rhi::SurfaceHandle surface_;
  Renderer renderer_;
  Snapshot snapshot_;
  rhi::CommandList list_;
  Image image_;
};

// These throw on an error.
std::shared_ptr<const Model> load(const std::string& path);
// A square of side 2 about the origin that faces +Z, with (0, 0) of its texture at the top left.
std::shared_ptr<const Model> make_square(const Material& material, const Image* texture = nullptr);
std::shared_ptr<const Model> make_cube(const Material& material);

// The folders of shared/assets/models, in order.
std::vector<std::string> shared_models();
// One of the files in such a folder; a binary one, if there is any.
std::string shared_model_path(const std::string& name);
// Spawns it, and poses its first animation at half a second.
Node show_model(Scene& scene, const std::string& path);
Node show_shared_model(Scene& scene, const std::string& name);

void write_png(const Image& image, const std::string& path);

}  // namespace reprise::test
