// What a device does when its driver refuses, and what it never asks of its driver.
#include <GLES3/gl3.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <thread>

#include "rhi/driver_faults.h"
#include "rhi/interposed_platform.h"
#include "rig.h"
#include "support/paths.h"
#include "support/system_call.h"

namespace {

// Laid over the system's drivers.
struct Driver {
  bool out_of_memory = false;
  bool refuses_shaders = false;
  const char* name = nullptr;
  int refusals = 0;
  int drains = 0;
  int links = 0;
  PFN_vkCreateImage create_image = nullptr;
  PFN_vkCreateGraphicsPipelines create_pipelines = nullptr;
  PFN_vkQueueWaitIdle wait_idle = nullptr;
  GLenum gl_error = GL_NO_ERROR;
} driver;

}  // namespace

extern "C" {

void glTexStorage2D(GLenum target, GLsizei levels, GLenum format, GLsizei width, GLsizei height) {
  if (!driver.out_of_memory || width < 64) {
    return SYSTEM(glTexStorage2D)(target, levels, format, width, height);
  }
  ++driver.refusals;
  driver.gl_error = GL_OUT_OF_MEMORY;
}

GLenum glGetError() {
  const GLenum error = std::exchange(driver.gl_error, GL_NO_ERROR);
  return error != GL_NO_ERROR ? error : SYSTEM(glGetError)();
}

void glLinkProgram(GLuint program) {
  ++(driver.refuses_shaders ? driver.refusals : driver.links);
  if (!driver.refuses_shaders) SYSTEM(glLinkProgram)(program);
}

void glFinish() {
  ++driver.drains;
  SYSTEM(glFinish)();
}

const GLubyte* glGetString(GLenum name) {
  if (name != GL_RENDERER || driver.name == nullptr) return SYSTEM(glGetString)(name);
  return reinterpret_cast<const GLubyte*>(driver.name);
}

}  // extern "C"

namespace reprise::test {
namespace {

using namespace rhi;
using namespace std::chrono_literals;
using testing::HasSubstr;
using Clock = std::chrono::steady_clock;

VkResult create_image(VkDevice device, const VkImageCreateInfo* info,
                      const VkAllocationCallbacks* allocator, VkImage* image) {
  if (!driver.out_of_memory || info->extent.width < 64) {
    return driver.create_image(device, info, allocator, image);
  }
  ++driver.refusals;
  return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

VkResult create_pipelines(VkDevice device, VkPipelineCache cache, std::uint32_t count,
                          const VkGraphicsPipelineCreateInfo* info,
                          const VkAllocationCallbacks* allocator, VkPipeline* pipelines) {
  ++(driver.refuses_shaders ? driver.refusals : driver.links);
  if (driver.refuses_shaders) return VK_ERROR_INITIALIZATION_FAILED;
  return driver.create_pipelines(device, cache, count, info, allocator, pipelines);
}

VkResult wait_idle(VkQueue queue) {
  ++driver.drains;
  return driver.wait_idle(queue);
}

std::shared_ptr<Platform> watched_platform() {
  driver = {};
  auto platform = std::make_shared<InterposedPlatform>(make_headless_gpu_platform());
  platform->replace("vkCreateImage", driver.create_image, create_image);
  platform->replace("vkCreateGraphicsPipelines", driver.create_pipelines, create_pipelines);
  platform->replace("vkQueueWaitIdle", driver.wait_idle, wait_idle);
  return platform;
}

TextureDesc filled(Pixel color) {
  return {.size = {64, 1}, .levels = {pixel_bytes(std::vector(64, color))}};
}

class Failures : public OnBothBackends {
 protected:
  Pixel show(TextureHandle texture) {
    rig.add({.picture = {texture}});
    return pixel(rig.picture(), 4, 4);
  }
  const std::optional<Shortfall>& shortfall() const { return rig.device->shortfall(); }

  Rig rig{{.settings = {.backend = GetParam()}, .platform = watched_platform()}};
};
ON_BOTH_BACKENDS(Failures);

TEST_P(Failures, AnUploadWithNoMemoryIsAShortfallAndIsTriedAgainInTime) {
  show({});
  const TextureHandle texture = rig.create(filled(kGreen));
  driver.out_of_memory = true;
  const Clock::time_point start = Clock::now();
  for (int frame = 0; frame < 20; ++frame) {
    EXPECT_EQ(show(texture), kWhite);
    ASSERT_TRUE(shortfall() && shortfall()->retry_at);
  }
  EXPECT_THAT(shortfall()->error.message, HasSubstr("memory is short"));
  EXPECT_LE(driver.refusals, 1 + (Clock::now() - start) / 125ms);
  EXPECT_EQ(rig.log.size(), 1U);
  const Clock::time_point retry_at = *shortfall()->retry_at;

  show({});
  EXPECT_FALSE(shortfall()) << "a frame that does not need it is whole";
  driver.out_of_memory = false;
  std::this_thread::sleep_until(retry_at);
  EXPECT_EQ(show(texture), kGreen);
  EXPECT_FALSE(shortfall());
}

TEST_P(Failures, SoIsATarget) {
  const TextureHandle target = rig.create({.size = {64, 64}, .target_levels = 1});
  for (const bool fails : {true, false}) {
    driver.out_of_memory = fails;
    rig.device->retry_now();
    rig.list.begin_pass({.color = target, .clear_color = {0, 0, 1, 1}});
    rig.list.end_pass();
    EXPECT_EQ(show(target), fails ? kWhite : kBlue);
    EXPECT_EQ(shortfall().has_value(), fails);
  }
}

TEST_P(Failures, ARefusedShaderIsGivenUpOnUntilAFrameInsists) {
  driver.refuses_shaders = true;
  for (int tries = 1; tries <= 4; ++tries) {
    rig.device->retry_now();
    EXPECT_EQ(show({}), kClear);
    ASSERT_TRUE(shortfall());
    EXPECT_EQ(shortfall()->retry_at.has_value(), tries < 4);
  }
  driver.refuses_shaders = false;
  EXPECT_EQ(show({}), kClear);
  EXPECT_EQ(driver.refusals, 4);
  rig.device->retry_now();
  EXPECT_EQ(show({}), kWhite);
  EXPECT_FALSE(shortfall());
}

TEST_P(Failures, ChangesAmongFramesInFlightNeitherDrainTheGpuNorLink) {
  const SurfaceHandle surface = rig.surface({8, 8});
  rig.list.warm(rig.make_draw({}));
  rig.frame(surface, {8, 8});
  EXPECT_EQ(std::exchange(driver.links, 0), 1);
  driver.drains = 0;
  const TextureHandle updated = rig.create(filled(kRed));
  TextureHandle passing;
  for (int frame = 0; frame < 20; ++frame) {
    rig.list.destroy(passing);
    passing = rig.create(filled(kBlue));
    rig.list.update(updated, filled({frame, 0, 0, 255}), {0, 1});
    rig.add({.picture = {passing}});
    rig.add({.picture = {updated}});
    ASSERT_EQ(rig.device->prepare(rig.list), Status::Ok);
    ASSERT_EQ(rig.device->draw(surface, {8, 8}, rig.list, nullptr), Status::Ok);
    rig.list.clear();
  }
  EXPECT_EQ(driver.drains + driver.links, 0);
  EXPECT_EQ(show(updated), (Pixel{19, 0, 0, 255}));
}

TEST(DriverFaultsTest, ProgramBinariesAreKeptOnlyWhereTheyWork) {
  const std::pair<const char*, bool> rows[] = {{"Adreno (TM) 330", false},
                                               {"Adreno (TM) 506", false},
                                               {"Adreno (TM) 640", true},
                                               {"Mali-G52", true}};
  for (const auto& [name, kept] : rows) {
    driver = {.name = name};
    EXPECT_EQ(find_gpu_name(make_headless_gpu_platform()), name);
    for (const bool wanted : {true, false}) {
      const TempDir cache;
      Rig rig({.settings = {.shader_cache = wanted}, .cache_dir = cache.path()});
      rig.add_four_colors();
      EXPECT_TRUE(shows_four_colors(rig.picture()));
      EXPECT_EQ(std::filesystem::exists(cache / "gpu"), kept && wanted) << name;
    }
  }
}

}  // namespace
}  // namespace reprise::test
