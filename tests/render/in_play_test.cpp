// A frame in play waits for no shader and no large upload, whatever the game changes.
#include <GLES3/gl3.h>
#include <gmock/gmock.h>

#include <atomic>
#include <functional>
#include <thread>

#include "gpu/platforms.h"
#include "render/stage.h"
#include "rhi/builder.h"
#include "rhi/interposed_platform.h"
#include "support/eventually.h"
#include "support/paths.h"
#include "support/system_call.h"

namespace {

const std::thread::id kDrawingThread = std::this_thread::get_id();
int stalls = 0;  // Links and drains on the drawing thread.
std::size_t uploaded = 0;
std::atomic<int> other_links = 0;
std::atomic<bool> compiler_is_stuck = false;
std::atomic<bool> compiler_fails = false;
PFN_vkCreateGraphicsPipelines drivers_create_pipelines = nullptr;

bool may_link() {
  if (std::this_thread::get_id() == kDrawingThread) return ++stalls > 0;
  ++other_links;
  compiler_is_stuck.wait(true);
  return !compiler_fails;
}

VkResult create_pipelines(VkDevice device, VkPipelineCache cache, std::uint32_t count,
                          const VkGraphicsPipelineCreateInfo* info,
                          const VkAllocationCallbacks* allocator, VkPipeline* pipelines) {
  if (!may_link()) return VK_ERROR_OUT_OF_HOST_MEMORY;
  return drivers_create_pipelines(device, cache, count, info, allocator, pipelines);
}

void stick_compiler(bool stuck) {
  compiler_is_stuck = stuck;
  compiler_is_stuck.notify_all();
}

}  // namespace

extern "C" {

void glLinkProgram(GLuint program) {
  if (may_link()) SYSTEM(glLinkProgram)(program);
}

void glFinish() {
  if (std::this_thread::get_id() == kDrawingThread) ++stalls;
  SYSTEM(glFinish)();
}

void glTexSubImage2D(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                     GLenum format, GLenum type, const void* pixels) {
  uploaded += std::size_t{type == GL_HALF_FLOAT ? 8U : 4U} * width * height;
  SYSTEM(glTexSubImage2D)(target, level, x, y, width, height, format, type, pixels);
}

}  // extern "C"

namespace reprise::test {
namespace {

constexpr Size kSize = {32, 32};
constexpr Material kChalk = {.base_color = {0.8F, 0.8F, 0.8F}, .metallic = 0, .roughness = 0.5F};

std::shared_ptr<rhi::Platform> counting_platform() {
  auto platform = std::make_shared<InterposedPlatform>(make_headless_gpu_platform());
  platform->replace("vkCreateGraphicsPipelines", drivers_create_pipelines, create_pipelines);
  return platform;
}

class InPlayTest : public testing::TestWithParam<GpuBackend> {
 protected:
  InPlayTest() {
    compiler_fails = false;
    scene.set_transform(scene.spawn(make_square(kChalk)), {{0, 0, -2}, {}, {3, 3, 3}});
    const Node camera = scene.add_node({}, {{0, 4, 8}, facing({0, -1, -2})});
    scene.set_camera(camera, Camera{});
    scene.use_camera(camera);
    scene.set_light(sun, Light{});
  }
  ~InPlayTest() override { stick_compiler(false); }

  Image frame(Renderer::Use use = Renderer::Use::InPlay) {
    studio.use = use;
    return studio.draw_without_presenting(scene, kSize);
  }

  Image settle() {
    Image image;
    EXPECT_TRUE(eventually([&] {
      uploaded = 0;
      image = frame();
      EXPECT_LE(uploaded, rhi::Builder::kBytesAhead + 4096) << "a share, to the end of a row";
      return !studio.recorded.lags && !studio.is_uploading();
    }));
    return image;
  }

  // While the compiler is stuck, frames go on and show what they did. Then the change shows, as an
  // exact frame has it.
  void expect_no_stall(const char* what, const std::function<void()>& change) {
    SCOPED_TRACE(what);
    const Image before = frame();
    stalls = 0;
    other_links = 0;
    stick_compiler(true);
    change();
    EXPECT_TRUE(eventually([&] { return frame() != before || other_links > 0; }));
    for (int turn = 0; turn < 3; ++turn) {
      EXPECT_TRUE(frame() == before && studio.recorded.lags);
    }
    stick_compiler(false);
    const Image after = settle();
    EXPECT_EQ(stalls, 0);
    EXPECT_TRUE(after != before);
    EXPECT_TRUE(after == frame(Renderer::Use::Once));
  }

  void change_environment(const char* what, const std::function<void(Environment&)>& edit) {
    Environment environment = scene.environment();
    edit(environment);
    expect_no_stall(what, [&] { scene.set_environment(environment); });
  }

  Studio studio{GetParam(), 1, counting_platform()};
  Scene scene;
  const Node cube = scene.spawn(make_cube(kChalk));
  const Node sun = scene.add_node({}, {.rotation = facing({1, 0, -1})});
};
ON_BOTH_BACK_ENDS(InPlayTest);

TEST_P(InPlayTest, LightsAndSurroundingsComeWithoutAStall) {
  frame(Renderer::Use::Exact);
  expect_no_stall("a shadow", [&] { scene.set_light(sun, Light{.casts_shadow = true}); });
  expect_no_stall("another", [&] {
    scene.set_light(scene.add_node({}, {.rotation = facing({-1, 0, -1})}),
                    Light{.intensity = 1e-9F, .casts_shadow = true});
    scene.set_environment({.ground_shadow = 1});
  });
  change_environment("fog", [](Environment& it) { it.fog = {{1, 0, 0}, 0.1F}; });
  change_environment("the sky", [](Environment& it) { it.sky = true; });
}

TEST_P(InPlayTest, AMapGoesUpInSharesAndTheDefaultLightStaysUntilThen) {
  scene.remove(sun);
  frame(Renderer::Use::Exact);
  change_environment("a map", [](Environment& it) {
    it.map = make_environment([](auto...) { return Vec3{1, 0, 0}; });
  });
  const std::uint64_t with_one = studio.memory().textures;
  ASSERT_GT(with_one, 4'000'000U);

  const Image red = frame();
  const auto panorama = hdr_file(1040, [](auto...) { return Vec3{0, 1, 0}; });
  scene.set_environment({.map = *EnvironmentMap::load(Bytes::own(panorama))});
  for (int turn = 0; turn < 3; ++turn) EXPECT_TRUE(frame() == red) << "16 MiB take four frames";
  EXPECT_GT(pixel_at(settle(), 16, 16).g, 200);
  frame();
  EXPECT_NEAR(studio.memory().textures, 4 * with_one, 4096) << "the first is freed";

  change_environment("no map", [](Environment& it) { it.fog = {{1, 0, 0}, 0.1F}, it.map = {}; });
}

TEST_P(InPlayTest, AMaterialGainsFeaturesWithoutAStall) {
  frame(Renderer::Use::Exact);
  Material coated = kChalk;
  coated.sheen_color = {1, 0, 0};
  expect_no_stall("sheen", [&] { ASSERT_TRUE(scene.set_material(cube, "paint", coated)); });

  ASSERT_TRUE(scene.set_material(cube, "paint", kChalk));
  Material glass = kChalk;
  glass.transmission = 1;
  expect_no_stall("glass", [&] { ASSERT_TRUE(scene.set_material(cube, "paint", glass)); });
}

TEST_P(InPlayTest, WhatFadesInIsNotFirstShownSolid) {
  scene.set_visible(cube, false);
  const Image without = frame(Renderer::Use::Exact);
  stalls = 0;
  scene.set_visible(cube, true);
  ASSERT_TRUE(scene.set_material(cube, "paint",
                                 {.base_color = {1, 0, 0, 0.3F}, .alpha_mode = AlphaMode::Blend}));
  EXPECT_TRUE(frame() == without);
  EXPECT_TRUE(settle() != without);
  EXPECT_EQ(stalls, 0);
}

TEST_P(InPlayTest, AVariantFollowsTheLastWithNoOtherBetween) {
  const TempDir folder;
  scene.clear();
  const Node copy = scene.spawn(load(folder.write("variants.gltf", R"({
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "extensions": {"KHR_materials_variants": {"variants": [{"name": "a"}, {"name": "b"}]}},
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0, "extensions": {
      "KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]},
                                              {"material": 2, "variants": [1]}]}}}]}],
    "materials": [{}, {"extensions": {"KHR_materials_unlit": {}}},
                  {"emissiveFactor": [1, 0, 0], "alphaMode": "MASK"}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                   "min": [0, 0, 0], "max": [1, 1, 0]}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36, "uri":
      "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})")));
  scene.set_position(scene.spawn(scene.model(copy)), {1, 0, 0});  // It keeps the default.
  frame(Renderer::Use::Exact);
  for (const char* name : {"a", "b"}) {
    expect_no_stall(name, [&] { ASSERT_TRUE(scene.set_variant(copy, name)); });
  }
}

TEST_P(InPlayTest, AModelOutOfViewIsBuiltBesideTheFramesAndAgainOnANewContext) {
  frame(Renderer::Use::Exact);
  Material unlit;
  unlit.unlit = true;
  const Node later = scene.spawn(make_cube(unlit));
  scene.set_position(later, {0, 0, 2});
  for (const bool lost : {false, true}) {
    scene.set_visible(later, false);
    if (lost) {
      studio.drop_context();
      frame(Renderer::Use::Exact);
    }
    stalls = 0;
    const Image hidden = settle();
    scene.set_visible(later, true);
    EXPECT_TRUE(frame() != hidden);
    EXPECT_EQ(stalls, 0) << lost;
  }
}

TEST_P(InPlayTest, ACaptureShowsTheChangeWhateverTheCompilerDoes) {
  const Image before = frame(Renderer::Use::Exact);
  stick_compiler(true);
  scene.set_environment({.fog = {{1, 0, 0}, 0.1F}});
  EXPECT_TRUE(frame() == before);
  const Image captured = frame(Renderer::Use::Once);
  EXPECT_TRUE(captured != before);
  stick_compiler(false);
  EXPECT_TRUE(settle() == captured);
}

TEST_P(InPlayTest, WhatTheCompilerCannotBuildIsBuiltInTheFrame) {
  frame(Renderer::Use::Exact);
  compiler_fails = true;
  stalls = 0;
  scene.set_environment({.fog = {{1, 0, 0}, 1}});
  EXPECT_LT(pixel_at(settle(), 16, 16).g, 20);
  EXPECT_GT(stalls, 0);
}

TEST_P(InPlayTest, AContextMayGoInTheMiddleOfABatch) {
  frame(Renderer::Use::Exact);
  scene.set_environment({.fog = {{1, 0, 0}, 1}});
  frame();
  studio.drop_context();
  EXPECT_LT(pixel_at(settle(), 16, 16).g, 20);
}

}  // namespace
}  // namespace reprise::test
