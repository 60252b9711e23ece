#pragma once

#include <gtest/gtest.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "gpu/platforms.h"
#include "rhi/command_list.h"
#include "rhi/device.h"
#include "validation.h"

namespace reprise::test {

using Pixel = std::array<int, 4>;
inline constexpr Pixel kRed{255, 0, 0, 255};
inline constexpr Pixel kGreen{0, 255, 0, 255};
inline constexpr Pixel kBlue{0, 0, 255, 255};
inline constexpr Pixel kWhite{255, 255, 255, 255};
inline constexpr Pixel kClear{0, 0, 0, 0};

Pixel pixel(const Image& image, int x, int y);
Bytes pixel_bytes(const std::vector<Pixel>& pixels);

// A square from -1 to 1, with the top left of its texture at its top left.
struct Quad {
  std::array<float, 4> scale_and_offset = {1, 1, 0, 0};
  std::array<float, 4> tint = {1, 1, 1, 1};
  std::array<float, 4> direction{};
  float depth = 0;
  rhi::TextureBinding picture;
  rhi::PipelineHandle pipeline;                         // Null is the plain one.
  std::vector<std::array<float, 2>> shifts = {{0, 0}};  // One for each instance.
};

// A device, a list for it, and the resources of the test's shader.
class Rig {
 public:
  // Without a platform in `desc`, it is the headless one.
  explicit Rig(rhi::DeviceDesc desc);
  explicit Rig(GpuBackend backend) : Rig(rhi::DeviceDesc{.settings = {.backend = backend}}) {}

  static rhi::PipelineDesc plain_pipeline();
  static rhi::PipelineDesc depth_pipeline();
  // These add to the list.
  rhi::PipelineHandle create(const rhi::PipelineDesc& desc);
  rhi::TextureHandle create(rhi::TextureDesc desc);
  rhi::Draw make_draw(const Quad& quad);
  void add(const Quad& quad) { list.draw(make_draw(quad)); }
  // Red, green over blue, white.
  void add_four_colors();

  rhi::SurfaceHandle surface(Size size, void* window = nullptr);
  // Prepares, draws, presents and clears the list.
  Image frame(rhi::SurfaceHandle surface, Size size);
  // The same, on a surface of its own.
  Image picture(Size size = {8, 8});

  std::vector<std::string> log;
  std::unique_ptr<rhi::Device> device;
  rhi::CommandList list;

 private:
  rhi::HandlePool<rhi::BufferTag> buffers_;
  rhi::HandlePool<rhi::TextureTag> textures_;
  rhi::HandlePool<rhi::PipelineTag> pipelines_;
  rhi::PipelineHandle plain_;
  rhi::BufferHandle constants_;
  rhi::BufferHandle indices_;
  rhi::TextureHandle cube_;
  rhi::TextureHandle four_colors_;
};

testing::AssertionResult shows_four_colors(const Image& image);

// Runs each test on OpenGL ES, and on Vulkan under validation.
class OnBothBackends : public testing::TestWithParam<GpuBackend> {
 protected:
  Validation validation;
};

#define ON_BOTH_BACKENDS(Suite)                                          \
  INSTANTIATE_TEST_SUITE_P(                                              \
      Gpu, Suite, testing::Values(GpuBackend::Gles, GpuBackend::Vulkan), \
      [](const auto& row) { return row.param == GpuBackend::Gles ? "Gles" : "Vulkan"; })

}  // namespace reprise::test
