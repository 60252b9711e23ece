#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>
#include <vector>

#include "reprise/game_renderer.h"

namespace reprise {

struct VulkanOptions {
  std::uint32_t api_version = VK_API_VERSION_1_1;  // At least this one, from 1.1 on.
  TargetOptions target;
  std::vector<const char*> device_extensions;  // Besides VK_KHR_swapchain.
  VkPhysicalDeviceFeatures features{};
};

// All of these are the engine's to destroy. Use the queue on the RHI role only.
struct VulkanDevice {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;
  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice physical_device = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  VkQueue queue = VK_NULL_HANDLE;
  std::uint32_t queue_family = 0;
  VkPipelineCache pipeline_cache = VK_NULL_HANDLE;  // Kept in Settings::cache_dir.
  // Of every frame of every view: one subpass, with colour and, if asked for, depth and stencil.
  VkRenderPass render_pass = VK_NULL_HANDLE;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
};

struct VulkanFrame {
  ViewId view = kMainView;
  Size size;          // As the user sees it: for the aspect ratio.
  VkExtent2D extent;  // Of the target, whose sides are swapped on a rotated display.
  // The columns of a mat2 by which to multiply gl_Position.xy, so as to follow that rotation.
  std::array<float, 4> rotation = {1, 0, 0, 1};
  VkCommandBuffer commands = VK_NULL_HANDLE;
  // A device numbers its frames from 1. The GPU is done with all up to `finished`.
  std::uint64_t number = 0;
  std::uint64_t finished = 0;
};

// The engine owns the swapchains, submits and presents. The GPU is idle in device_ending.
class REPRISE_API VulkanRenderer : public GameRenderer {
 public:
  VulkanRenderer() : GameRenderer(GpuBackend::Vulkan) {}

  // Before each device is made.
  virtual VulkanOptions options() const { return {}; }
  // Before App::start, and again after each device_ending, once there is something to draw.
  virtual Result<> device_created(const VulkanDevice& /*device*/) { return {}; }
  // Outside any render pass: record copies, compute work and passes of your own.
  virtual void before_pass(const VulkanFrame& /*frame*/) {}
  // Inside the render pass, cleared to transparent black and a depth of 1. The dynamic viewport and
  // scissor cover the target.
  virtual void draw(const VulkanFrame& frame) = 0;
};

// Records into the scene's pass, which is then VulkanDevice::render_pass: linear colour with
// premultiplied alpha, and the scene's depth. Its first row is the bottom one, so the front faces
// of glTF are VK_FRONT_FACE_CLOCKWISE, and there is no rotation. The dynamic viewport and scissor
// cover it as each hook starts, and a hook may leave anything bound or set. Of the options,
// `target` is unused. before_pass comes before both hooks.
class REPRISE_API VulkanHooks : public VulkanRenderer {
 public:
  VulkanHooks() { is_hooks_ = true; }

  // Over the background. The frame's size is the target's, which a render scale makes smaller.
  virtual void before_scene(const VulkanFrame& /*frame*/, const SceneCamera& /*camera*/) {}
  // Under the overlay.
  virtual void after_scene(const VulkanFrame& /*frame*/, const SceneCamera& /*camera*/) {}

 private:
  void draw(const VulkanFrame& /*frame*/) final {}
};

}  // namespace reprise
