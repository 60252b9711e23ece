#include <EGL/egl.h>
#include <GLES3/gl3.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <functional>
#include <stdexcept>
#include <thread>

#include "egl_device.h"
#include "reprise/vulkan_renderer.h"
#include "rig.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct ScriptedGl final : GlRenderer {
  GlOptions options() const override { return wanted; }
  Result<> device_created(const GlDevice& made) override {
    device = made;
    calls.emplace_back(eglGetCurrentContext() == made.context ? "created" : "not current");
    return start_result;
  }
  void device_ending(bool /*lost*/) override {
    calls.emplace_back(eglGetCurrentContext() == device.context ? "ending" : "not current");
  }
  void draw(const GlFrame& frame) override { on_draw(frame); }

  GlOptions wanted;
  Result<> start_result;
  std::function<void(const GlFrame&)> on_draw = [](const GlFrame&) {};
  GlDevice device;
  std::vector<std::string> calls;
};

GLint gl_integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

// Mesa 25 lists the extension, but has no such config off screen.
bool driver_has_srgb_pbuffers() {
  EGLDisplay display = first_device_display(nullptr);
  EXPECT_TRUE(eglInitialize(display, nullptr, nullptr));
  std::array<EGLConfig, 256> configs{};
  EGLint count = 0;
  EXPECT_TRUE(eglGetConfigs(display, configs.data(), configs.size(), &count));
  const bool has = std::any_of(configs.begin(), configs.begin() + count, [&](EGLConfig config) {
    const std::array srgb = {EGL_GL_COLORSPACE, EGL_GL_COLORSPACE_SRGB, EGL_NONE};
    return eglCreatePbufferSurface(display, config, srgb.data()) != EGL_NO_SURFACE;
  });
  eglTerminate(display);
  return has;
}

class GlGame : public testing::Test {
 protected:
  Rig make_rig(GpuSettings settings = {}) {
    return Rig({.settings = settings, .game_renderer = game});
  }
  Result<std::unique_ptr<rhi::Device>> try_device() {
    return rhi::create_device({.platform = make_headless_gpu_platform(), .game_renderer = game});
  }

  std::shared_ptr<ScriptedGl> game = std::make_shared<ScriptedGl>();
};

TEST_F(GlGame, GetsTheTargetThatItAskedFor) {
  game->wanted = {3, 1, {.depth_bits = 16, .stencil_bits = 8, .srgb = true}};
  const bool srgb = driver_has_srgb_pbuffers();
  if (!srgb) {
    EXPECT_TRUE(failed_with(try_device(), ErrorCode::Device, "sRGB"));
    game->wanted.target.srgb = false;
  }
  game->on_draw = [](const GlFrame& frame) {
    EXPECT_EQ(frame.view, 7);
    EXPECT_EQ(frame.size, (Size{6, 4}));
    EXPECT_GE(gl_integer(GL_MINOR_VERSION), 1);
    EXPECT_GE(gl_integer(GL_DEPTH_BITS), 16);
    EXPECT_EQ(gl_integer(GL_STENCIL_BITS), 8);
    glClearColor(0.5F, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
  };
  for (const int msaa : {1, 4}) {
    Rig rig = make_rig({.backend = GpuBackend::Vulkan, .msaa = msaa});
    rig.list.set_view(7);
    EXPECT_NEAR(pixel(rig.picture({6, 4}), 5, 3)[0], srgb ? 188 : 128, 1) << msaa;
  }
}

TEST_F(GlGame, MayHaveVersionTwoAndNoDepth) {
  game->wanted = {2, 0, {.depth_bits = 0}};
  game->on_draw = [](const GlFrame&) {
    EXPECT_EQ(gl_integer(GL_DEPTH_BITS), 0);
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
  };
  EXPECT_EQ(pixel(make_rig().picture(), 0, 0), kBlue);
}

TEST_F(GlGame, KeepsItsStateAcrossAReadBack) {
  game->on_draw = [](const GlFrame&) {
    glClearColor(0, 1, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glPixelStorei(GL_PACK_ROW_LENGTH, 1000);
    glScissor(0, 0, 1, 1);
    glEnable(GL_SCISSOR_TEST);
  };
  Rig rig = make_rig({.msaa = 4});
  EXPECT_EQ(pixel(rig.picture(), 7, 0), kGreen);
  EXPECT_EQ(gl_integer(GL_PACK_ROW_LENGTH), 1000);
  EXPECT_TRUE(glIsEnabled(GL_SCISSOR_TEST));
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_F(GlGame, IsToldWhenTheDeviceComesAndGoes) {
  {
    Rig rig = make_rig();
    rig.device->trim();
    EXPECT_THAT(game->calls, ElementsAre("created", "ending"));
    rig.device->make_current();
    EXPECT_EQ(eglGetCurrentContext(), game->device.context);
    rig.device->release_current();
    EXPECT_EQ(eglGetCurrentContext(), EGL_NO_CONTEXT);
  }
  EXPECT_THAT(game->calls, ElementsAre("created", "ending", "created", "ending"));
}

TEST_F(GlGame, MayKeepItsContextOnATrimAndLoadOnAnotherThread) {
  game->wanted.loader_context = true;
  Rig rig = make_rig({.keep_context_on_trim = true});
  GLuint texture = 0;
  std::thread([&] {
    const GlDevice& device = game->device;
    ASSERT_TRUE(eglMakeCurrent(device.display, device.loader_surface, device.loader_surface,
                               device.loader_context));
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glFinish();
    eglReleaseThread();
  }).join();
  rig.device->trim();
  rig.device->make_current();
  EXPECT_TRUE(glIsTexture(texture));
  EXPECT_THAT(game->calls, ElementsAre("created"));
}

TEST_F(GlGame, WhatCannotBeHadIsNamed) {
  game->wanted = {.target = {.stencil_bits = 64}};
  EXPECT_TRUE(failed_with(try_device(), ErrorCode::Unsupported, "64 of stencil"));
  game->wanted = {3, 9};
  EXPECT_TRUE(failed_with(try_device(), ErrorCode::Device, "OpenGL ES 3.9"));
  game->wanted = {};
  game->start_result = Error{ErrorCode::BadData, "my shader"};
  EXPECT_TRUE(failed_with(try_device(), ErrorCode::BadData, "my shader"));
  EXPECT_THAT(game->calls, ElementsAre("created"));
}

TEST_F(GlGame, AnExceptionIsLoggedOnce) {
  game->on_draw = [](const GlFrame&) { throw std::runtime_error("oops"); };
  Rig rig = make_rig();
  rig.picture();
  rig.picture();
  EXPECT_THAT(rig.log, ElementsAre("the game's renderer threw: oops"));
}

class HalfGreen : public VulkanRenderer {
 public:
  VulkanOptions options() const override { return {.target = {.stencil_bits = 8, .srgb = true}}; }

  Result<> device_created(const VulkanDevice& device) override {
    clear_ = reinterpret_cast<PFN_vkCmdClearAttachments>(
        device.get_instance_proc_addr(device.instance, "vkCmdClearAttachments"));
    return {};
  }

  void draw(const VulkanFrame& frame) override {
    const VkClearAttachment green{VK_IMAGE_ASPECT_COLOR_BIT, 0, {{{0, 0.5F, 0, 1}}}};
    const VkClearRect half{{{0, 0}, {frame.extent.width / 2, frame.extent.height}}, 0, 1};
    clear_(frame.commands, 1, &green, 1, &half);
  }

 private:
  PFN_vkCmdClearAttachments clear_ = nullptr;
};

TEST(VulkanGame, DrawsInThePassAndLearnsWhichFramesAreDone) {
  struct Counting final : HalfGreen {
    void before_pass(const VulkanFrame& frame) override {
      frames.emplace_back(frame.number, frame.finished);
    }
    void device_ending(bool lost) override { endings.push_back(lost); }

    std::vector<std::pair<int, int>> frames;
    std::vector<bool> endings;
  };
  const Validation validation;
  const auto game = std::make_shared<Counting>();
  {
    Rig rig({.settings = {.msaa = 4}, .game_renderer = game});
    const Image image = rig.picture();
    EXPECT_NEAR(pixel(image, 0, 0)[1], 188, 1);
    EXPECT_EQ(pixel(image, 7, 0), kClear);
    rig.picture();
    rig.device->trim();
    EXPECT_EQ(rig.picture(), image);
    EXPECT_THAT(rig.log, IsEmpty());
  }
  EXPECT_THAT(game->frames, ElementsAre(std::pair(1, 0), std::pair(2, 1), std::pair(1, 0)));
  EXPECT_THAT(game->endings, ElementsAre(false, false));
}

TEST(VulkanGame, AMissingExtensionIsAnErrorWithNoFallback) {
  struct Demanding final : HalfGreen {
    VulkanOptions options() const override { return {.device_extensions = {"VK_NV_mesh_shader"}}; }
  };
  EXPECT_TRUE(failed_with(rhi::create_device({.platform = make_headless_gpu_platform(),
                                              .game_renderer = std::make_shared<Demanding>()}),
                          ErrorCode::Device, "an extension is missing"));
}

// The other tests take the layer's silence as a pass, so it must be shown to speak.
TEST(ValidationTest, NoticesAMissingBarrier) {
  struct Racy final : VulkanRenderer {
#define CALL(name) reinterpret_cast<PFN_##name>(made.get_instance_proc_addr(made.instance, #name))
    Result<> device_created(const VulkanDevice& device) override {
      made = device;
      const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                    .size = 64,
                                    .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
      const VkMemoryAllocateInfo room{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, 65536, 0};
      CALL(vkCreateBuffer)(made.device, &info, nullptr, &buffer);
      CALL(vkAllocateMemory)(made.device, &room, nullptr, &memory);
      CALL(vkBindBufferMemory)(made.device, buffer, memory, 0);
      return {};
    }
    void before_pass(const VulkanFrame& frame) override {
      for (const unsigned value : {1, 2})
        CALL(vkCmdFillBuffer)(frame.commands, buffer, 0, 64, value);
    }
    void draw(const VulkanFrame& /*frame*/) override {}
    void device_ending(bool /*lost*/) override {
      CALL(vkDestroyBuffer)(made.device, buffer, nullptr);
      CALL(vkFreeMemory)(made.device, memory, nullptr);
    }
#undef CALL

    VulkanDevice made;
    VkBuffer buffer = VK_NULL_HANDLE;
    VkDeviceMemory memory = VK_NULL_HANDLE;
  };
  Validation validation;
  Rig({.game_renderer = std::make_shared<Racy>()}).picture();
  EXPECT_THAT(validation.take(), HasSubstr("SYNC-HAZARD-WRITE-AFTER-WRITE"));
}

}  // namespace
}  // namespace reprise::test
