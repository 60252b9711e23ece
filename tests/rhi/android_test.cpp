// The Android platform, on the simulated NDK.
#include <gmock/gmock.h>

#include "reprise/game_renderer.h"
#include "rhi/interposed_platform.h"
#include "rig.h"
#include "simulator/ndk/device.h"
#include "simulator/standalone.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

using namespace rhi;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr Size kSize{24, 10};

class Android : public OnBothBackends {
 protected:
  void TearDown() override {
    rig.device.reset();
    EXPECT_FALSE(sim::has_producer(window));
    EXPECT_EQ(sim::reference_count(window), 1);
    EXPECT_THAT(sim::violations(), IsEmpty());
  }

  Status try_frame(SurfaceHandle surface) {
    Status status = rig.device->prepare(rig.list);
    if (status == Status::Ok) status = rig.device->draw(surface, kSize, rig.list, nullptr);
    if (status == Status::Ok) status = rig.device->present(surface);
    rig.list.clear();
    return status;
  }

  ANativeWindow* window = sim::make_window(kSize);
  Rig rig{{.settings = {.backend = GetParam()}, .platform = make_android_gpu_platform()}};
};
ON_BOTH_BACKENDS(Android);

TEST_P(Android, ThePictureStaysUprightAsTheDisplayTurns) {
  const SurfaceHandle surface = rig.surface(kSize, window);
  const std::pair<int, Size> rows[] = {{ACONFIGURATION_ORIENTATION_LAND, kSize},
                                       {ACONFIGURATION_ORIENTATION_PORT, {10, 24}},
                                       {ACONFIGURATION_ORIENTATION_LAND, {10, 24}}};
  for (const auto& [orientation, size] : rows) {
    sim::device().orientation = orientation;
    sim::resize_window(window, size);
    for (int frame = 0; frame < 2; ++frame) {
      rig.add_four_colors();
      EXPECT_TRUE(shows_four_colors(rig.frame(surface, size)));
      EXPECT_EQ(sim::last_frame(window).size, size);
      EXPECT_TRUE(shows_four_colors(sim::last_frame(window)));
    }
  }
  EXPECT_THAT(rig.log, IsEmpty());
}

TEST_P(Android, ALostDeviceIsRebuiltFromTheRecipes) {
  SurfaceHandle surface = rig.surface(kSize, window);
  rig.add_four_colors();
  ASSERT_EQ(try_frame(surface), Status::Ok);

  sim::lose_contexts();
  // What arrives while it is lost is kept too.
  const TextureHandle late = rig.create({.size = {1, 1}, .levels = {pixel_bytes({kGreen})}});
  rig.add({.picture = {late}});
  EXPECT_EQ(try_frame(surface), Status::DeviceLost);
  rig.device->destroy_surface(surface);

  surface = rig.surface(kSize, window);
  rig.add_four_colors();
  EXPECT_EQ(try_frame(surface), Status::Ok);
  EXPECT_TRUE(shows_four_colors(sim::last_frame(window)));
  rig.add({.picture = {late}});
  EXPECT_EQ(pixel(rig.picture(), 0, 0), kGreen);
  EXPECT_THAT(rig.log, ElementsAre("gpu: the device was lost, and is being rebuilt"));
}

TEST_P(Android, ALossIsFoundInASteadyFrame) {
  const SurfaceHandle surface = rig.surface(kSize, window);
  rig.add_four_colors();
  ASSERT_EQ(try_frame(surface), Status::Ok);
  sim::lose_contexts();
  rig.add_four_colors();
  EXPECT_EQ(try_frame(surface), Status::DeviceLost);
}

TEST_P(Android, PreparingTouchesNoWindow) {
  const SurfaceHandle surface = rig.surface(kSize, window);
  ASSERT_EQ(try_frame(surface), Status::Ok);
  sim::mark_window_destroyed(window);
  rig.add_four_colors();
  EXPECT_EQ(rig.device->prepare(rig.list), Status::Ok);
  rig.device->destroy_surface(surface);
  EXPECT_FALSE(sim::has_producer(window));
  EXPECT_EQ(sim::reference_count(window), 1);
  EXPECT_TRUE(shows_four_colors(rig.picture()));
}

TEST_P(Android, AnAbandonedWindowLosesOnlyItsSurface) {
  const SurfaceHandle surface = rig.surface(kSize, window);
  ASSERT_EQ(try_frame(surface), Status::Ok);
  EXPECT_TRUE(failed_with(rig.device->create_surface(window, kSize), ErrorCode::Device));
  sim::abandon_window(window);
  EXPECT_EQ(try_frame(surface), Status::SurfaceLost);
  rig.device->destroy_surface(surface);
  EXPECT_TRUE(failed_with(rig.device->create_surface(window, kSize), ErrorCode::Device));
  rig.add_four_colors();
  EXPECT_TRUE(shows_four_colors(rig.picture()));
}

TEST_P(Android, AFrameMayBeDrawnAndNeverPresented) {
  const SurfaceHandle surface = rig.surface(kSize, window);
  ASSERT_EQ(rig.device->prepare(rig.list), Status::Ok);
  for (int frame = 0; frame < 5; ++frame) {
    ASSERT_EQ(rig.device->draw(surface, kSize, rig.list, nullptr), Status::Ok);
  }
  rig.list.set_clear_color({0.2F, 0, 0, 0.4F});
  EXPECT_EQ(try_frame(surface), Status::Ok);
  EXPECT_EQ(sim::frame_count(window), 1);
  EXPECT_EQ(pixel(sim::last_frame(window), 0, 0), (Pixel{51, 0, 0, 102}));
}

// What phones do and the simulator does not, laid over the simulator's Vulkan.
struct Quirks {
  int stale_acquires = 0;  // So many more are out of date.
  int stale_presents = 0;
  bool upside_down = false;
  int swapchains_made = 0;
  PFN_vkGetPhysicalDeviceSurfaceCapabilitiesKHR capabilities = nullptr;
  PFN_vkCreateSwapchainKHR create_swapchain = nullptr;
  PFN_vkAcquireNextImageKHR acquire = nullptr;
  PFN_vkQueuePresentKHR present = nullptr;
} quirks;

// The bits of the four rotations are in order, so two places are half a turn.
VkResult turned_capabilities(VkPhysicalDevice gpu, VkSurfaceKHR surface,
                             VkSurfaceCapabilitiesKHR* offer) {
  const VkResult result = quirks.capabilities(gpu, surface, offer);
  offer->currentTransform = static_cast<VkSurfaceTransformFlagBitsKHR>(
      offer->currentTransform << (quirks.upside_down ? 2 : 0));
  return result;
}

VkResult turned_swapchain(VkDevice device, const VkSwapchainCreateInfoKHR* info,
                          const VkAllocationCallbacks* allocator, VkSwapchainKHR* swapchain) {
  VkSwapchainCreateInfoKHR upright = *info;
  upright.preTransform = static_cast<VkSurfaceTransformFlagBitsKHR>(info->preTransform >>
                                                                    (quirks.upside_down ? 2 : 0));
  ++quirks.swapchains_made;
  return quirks.create_swapchain(device, &upright, allocator, swapchain);
}

VkResult stale_acquire(VkDevice device, VkSwapchainKHR swapchain, std::uint64_t timeout,
                       VkSemaphore ready, VkFence fence, std::uint32_t* index) {
  if (quirks.stale_acquires-- > 0) return VK_ERROR_OUT_OF_DATE_KHR;
  return quirks.acquire(device, swapchain, timeout, ready, fence, index);
}

VkResult stale_present(VkQueue queue, const VkPresentInfoKHR* info) {
  const VkResult result = quirks.present(queue, info);
  return quirks.stale_presents-- > 0 ? VK_ERROR_OUT_OF_DATE_KHR : result;
}

std::shared_ptr<Platform> quirky_platform() {
  quirks = {};
  auto platform = std::make_shared<InterposedPlatform>(make_android_gpu_platform());
  platform->replace("vkGetPhysicalDeviceSurfaceCapabilitiesKHR", quirks.capabilities,
                    turned_capabilities);
  platform->replace("vkCreateSwapchainKHR", quirks.create_swapchain, turned_swapchain);
  platform->replace("vkAcquireNextImageKHR", quirks.acquire, stale_acquire);
  platform->replace("vkQueuePresentKHR", quirks.present, stale_present);
  return platform;
}

class AndroidVulkan : public testing::Test {
 protected:
  void TearDown() override {
    EXPECT_THAT(sim::violations(), IsEmpty());
    EXPECT_GT(quirks.swapchains_made, 0) << "it has fallen back to OpenGL ES";
  }

  Image show_four_colors() {
    rig.add_four_colors();
    EXPECT_TRUE(shows_four_colors(rig.frame(surface, kSize)));
    return sim::last_frame(window);
  }

  Validation validation;
  ANativeWindow* window = sim::make_window(kSize);
  Rig rig{{.settings = {.backend = GpuBackend::Vulkan}, .platform = quirky_platform()}};
  SurfaceHandle surface = rig.surface(kSize, window);
};

TEST_F(AndroidVulkan, AnOutOfDateSwapchainIsReplacedAndNoFrameIsLost) {
  show_four_colors();
  quirks.stale_acquires = 2;
  EXPECT_TRUE(shows_four_colors(show_four_colors()));
  EXPECT_EQ(quirks.swapchains_made, 3);

  quirks.stale_presents = 1;
  for (int frame = 0; frame < 3; ++frame) EXPECT_TRUE(shows_four_colors(show_four_colors()));
  EXPECT_EQ(quirks.swapchains_made, 4);
  EXPECT_EQ(sim::frame_count(window), 5);

  quirks.stale_acquires = 1000;
  EXPECT_EQ(rig.device->draw(surface, kSize, rig.list, nullptr), Status::SurfaceLost);
}

TEST_F(AndroidVulkan, AnUpsideDownDisplayGetsAnUpsideDownPicture) {
  quirks.upside_down = true;
  for (const int orientation : {ACONFIGURATION_ORIENTATION_PORT, ACONFIGURATION_ORIENTATION_LAND}) {
    sim::device().orientation = orientation;
    show_four_colors();  // Its present learns of the turn.
    const Image shown = show_four_colors();
    EXPECT_EQ(pixel(shown, 0, 0), kWhite);
    EXPECT_EQ(pixel(shown, kSize.width - 1, 0), kBlue);
    EXPECT_EQ(pixel(shown, kSize.width - 1, kSize.height - 1), kRed);
  }
}

TEST(AndroidGlGame, IsToldOfALoss) {
  struct Game final : GlRenderer {
    void draw(const GlFrame& /*frame*/) override {}
    void device_ending(bool lost) override { endings.push_back(lost); }

    std::vector<bool> endings;
  };
  const auto game = std::make_shared<Game>();
  {
    Rig rig({.platform = make_android_gpu_platform(), .game_renderer = game});
    rig.device->release_current();
    sim::lose_contexts();
    rig.device->make_current();
    rig.picture();
  }
  EXPECT_THAT(game->endings, ElementsAre(true, false));
}

}  // namespace
}  // namespace reprise::test
