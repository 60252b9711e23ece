#pragma once

#include "reprise/export.h"
#include "reprise/gpu_settings.h"
#include "reprise/math.h"
#include "reprise/result.h"
#include "reprise/size.h"
#include "reprise/view.h"

namespace reprise {

// What a renderer needs of the pictures that it draws to. Colour is always RGBA with 8 bits each,
// and GpuSettings::msaa gives the samples.
struct TargetOptions {
  int depth_bits = 24;   // At least so many; 0 needs none.
  int stencil_bits = 0;  // Likewise.
  bool srgb = false;     // The target then encodes what a shader writes.
};

// Draws in place of the engine's renderer, or with it. Derive from GlRenderer or VulkanRenderer, or
// from GlHooks or VulkanHooks; that choice overrides GpuSettings::backend, unless that is Null, and
// there is no fallback. Thread: the RHI role. An exception that leaves a call is logged, and goes
// no further.
class REPRISE_API GameRenderer {
 public:
  virtual ~GameRenderer() = default;

  // Once for each device_created that succeeded: on quit, on a trim, or after a loss. Free all that
  // lives on the device. If it is `lost`, its contents are gone, and freeing is still harmless.
  virtual void device_ending(bool /*lost*/) {}

  GpuBackend backend() const { return backend_; }
  // Whether the engine still draws the scene and its overlay.
  bool is_hooks() const { return is_hooks_; }

 private:
  friend class GlRenderer;
  friend class GlHooks;
  friend class VulkanRenderer;
  friend class VulkanHooks;
  explicit GameRenderer(GpuBackend backend) : backend_(backend) {}

  GpuBackend backend_;
  bool is_hooks_ = false;
};

// The camera of the frame that a hook draws into.
struct SceneCamera {
  Mat4 view;
  Mat4 projection;  // To the clip space of the hook's own API.
  Vec3 position;
};

struct GlOptions {
  int major_version = 3;  // Of OpenGL ES: at least this one, from 2.0 on.
  int minor_version = 0;
  TargetOptions target;
  bool loader_context = false;
};

// EGL's own handles, which are the engine's to destroy.
struct GlDevice {
  void* display = nullptr;
  void* config = nullptr;
  void* context = nullptr;
  // If asked for: a context that shares objects with the first, and a pbuffer to bind it to. Make
  // it current on a thread of yours, and release it before device_ending returns.
  void* loader_context = nullptr;
  void* loader_surface = nullptr;
};

struct GlFrame {
  ViewId view = kMainView;
  Size size;
};

// The context is current in every call but options. The engine changes no GL state, except that it
// binds framebuffer 0 and sets the viewport before draw.
class REPRISE_API GlRenderer : public GameRenderer {
 public:
  GlRenderer() : GameRenderer(GpuBackend::Gles) {}

  // Before each device is made.
  virtual GlOptions options() const { return {}; }
  // Before App::start, and again after each device_ending, once there is something to draw.
  virtual Result<> device_created(const GlDevice& /*device*/) { return {}; }
  // Cover all of framebuffer 0; the engine presents it.
  virtual void draw(const GlFrame& frame) = 0;
};

// Draws into the engine's scene: linear colour with premultiplied alpha, and the scene's depth.
// Each hook starts with GL's default state, but for the framebuffer and the viewport, and may leave
// any OpenGL ES 3.0 state changed. Of the options, `target` is unused, and the version is at least
// 3.0. Call GL only inside these calls, device_created and device_ending.
class REPRISE_API GlHooks : public GlRenderer {
 public:
  GlHooks() { is_hooks_ = true; }

  // Over the background. The frame's size is the target's, which a render scale makes smaller.
  virtual void before_scene(const GlFrame& /*frame*/, const SceneCamera& /*camera*/) {}
  // Under the overlay.
  virtual void after_scene(const GlFrame& /*frame*/, const SceneCamera& /*camera*/) {}

 private:
  void draw(const GlFrame& /*frame*/) final {}
};

}  // namespace reprise
