#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <thread>

#include "egl_device.h"
#include "rhi/driver_cache.h"
#include "rig.h"
#include "support/eventually.h"
#include "support/expect_result.h"
#include "x_server.h"

namespace reprise::test {
namespace {

using namespace rhi;
using testing::ElementsAre;
using testing::HasSubstr;
namespace fs = std::filesystem;

std::ptrdiff_t entries(const fs::path& folder) {
  return std::distance(fs::directory_iterator(folder), fs::directory_iterator());
}

class Lifetime : public OnBothBackends {};
ON_BOTH_BACKENDS(Lifetime);

TEST_P(Lifetime, ATrimFreesEverythingAndTheRecipesBringItBack) {
  for (const bool keep : {false, true}) {
    Rig rig({.settings = {.backend = GetParam(), .keep_context_on_trim = keep}});
    rig.add_four_colors();
    const Image before = rig.picture();
    EXPECT_EQ(rig.device->memory().textures, 2 * 2 * 4 + 6 * 4);
    EXPECT_EQ(rig.device->memory().buffers, 8 + 16);
    const auto threads = entries("/proc/self/task");

    rig.device->trim();
    const DeviceMemory left = rig.device->memory();
    EXPECT_EQ(left.textures + left.buffers + left.targets, 0);
    if (!keep) {
      EXPECT_TRUE(eventually([&] { return entries("/proc/self/task") < threads; }));
    }
    rig.add_four_colors();
    EXPECT_EQ(rig.picture(), before);
  }
}

TEST_P(Lifetime, DestroyingAResourceLetsGoOfItsRecipe) {
  Rig rig(GetParam());
  auto pixels = std::make_shared<std::array<std::uint8_t, 4>>(std::array<std::uint8_t, 4>{9, 9, 9});
  const TextureHandle texture =
      rig.create({.size = {1, 1}, .levels = {Bytes(std::as_bytes(std::span(*pixels)), pixels)}});
  rig.add({.picture = {texture}});
  EXPECT_EQ(pixel(rig.picture(), 0, 0), (Pixel{9, 9, 9, 0}));
  EXPECT_EQ(pixels.use_count(), 2);

  rig.list.destroy(texture);
  rig.add({.picture = {texture}});
  EXPECT_EQ(pixel(rig.picture(), 0, 0), kWhite);
  EXPECT_EQ(pixels.use_count(), 1);
}

TEST_P(Lifetime, AnEndedDeviceLeavesNoThreadAndNoDescriptor) {
  XServer server;
  void* window = server.create_window({8, 8});
  const auto threads = entries("/proc/self/task");
  const auto descriptors = entries("/proc/self/fd");
  for (int cycle = 0; cycle < 4; ++cycle) {
    const bool windowed = cycle % 2 == 0;
    Rig rig({.settings = {.backend = GetParam()},
             .platform = windowed ? make_x11_gpu_platform(server.name()) : nullptr});
    rig.add_four_colors();
    EXPECT_TRUE(
        shows_four_colors(rig.frame(rig.surface({8, 8}, windowed ? window : nullptr), {8, 8})));
  }
  EXPECT_TRUE(eventually([&] { return entries("/proc/self/task") == threads; }));
  EXPECT_EQ(entries("/proc/self/fd"), descriptors);
}

TEST_P(Lifetime, DevicesShareAThreadAndOutliveEachOther) {
  auto first = std::make_unique<Rig>(GetParam());
  Rig second(GetParam());
  const SurfaceHandle surface = second.surface({8, 8});
  for (int round = 0; round < 2; ++round) {
    first->add({.tint = {1, 0, 0, 1}});
    EXPECT_EQ(pixel(first->picture(), 0, 7), kRed);
    second.add_four_colors();
    EXPECT_TRUE(shows_four_colors(second.frame(surface, {8, 8})));
  }
  first.reset();
  second.add_four_colors();
  EXPECT_TRUE(shows_four_colors(second.frame(surface, {8, 8})));
}

TEST_P(Lifetime, ADamagedOrUnusableCacheCostsTimeOnly) {
  const TempDir cache;
  const auto draws_with = [&](const std::string& folder) {
    Rig rig({.settings = {.backend = GetParam()}, .cache_dir = folder});
    rig.add_four_colors();
    return shows_four_colors(rig.picture()) && rig.log.empty();
  };
  EXPECT_TRUE(draws_with(cache.path()));
  ASSERT_EQ(entries(cache / "gpu"), 1);
  const fs::path file = fs::directory_iterator(cache / "gpu")->path();
  const auto written = fs::last_write_time(file);
  EXPECT_TRUE(draws_with(cache.path()));
  EXPECT_EQ(fs::last_write_time(file), written) << "it was not used";

  std::string damaged = read_file(file);
  damaged[damaged.size() / 2] ^= 1;
  cache.write("gpu/" + file.filename().string(), damaged);
  EXPECT_TRUE(draws_with(cache.path()));
  EXPECT_NE(read_file(file), damaged);
  EXPECT_TRUE(draws_with(file)) << "a file in place of the folder";
}

TEST(DriverCacheTest, ReadsVersionOneAndRefusesEveryDamage) {
  const TempDir folder;
  const DriverCache cache(folder.path());
  const std::string name = "gpu/0000000000000000";
  const std::string sample(
      "RGPU\1\0\0\0\x99\x09\x77\xad\xf5\x2c\xbc\x44"
      "abc",
      19);
  folder.write(name, sample);
  EXPECT_EQ(cache.load(0), "abc");
  for (std::size_t at = 0; at < sample.size(); ++at) {
    std::string damaged = sample;
    damaged[at] ^= 4;
    folder.write(name, damaged);
    EXPECT_EQ(cache.load(0), "") << at;
    folder.write(name, sample.substr(0, at));
    EXPECT_EQ(cache.load(0), "") << at;
  }
}

TEST(DriverCacheTest, ALimitOnFileSizesMeansNoCacheAndNoSignal) {
  const TempDir folder;
  const DriverCache cache(folder.path());
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tight{16, before.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &tight), 0);
  cache.store(1, "binary");
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_EQ(entries(folder / "gpu"), 0);
}

TEST(DriverCacheTest, KeepsAtMost256FilesAndSparesOthers) {
  const TempDir folder;
  const std::string other = folder.write("gpu/notes.txt", "mine");
  const DriverCache cache(folder.path());
  for (int key = 0; key < 300; ++key) cache.store(key, "binary");
  EXPECT_LE(entries(folder / "gpu"), 257);
  EXPECT_EQ(cache.load(299), "binary");
  EXPECT_EQ(read_file(other), "mine");
}

// What a host app might have: a context of its own, on the very device that the engine picks.
class HostContext {
 public:
  explicit HostContext(const EGLAttrib* attributes) {
    display_ = first_device_display(attributes);
    eglInitialize(display_, nullptr, nullptr);
    const std::array version = {EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE};
    context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
    glGenTextures(1, &texture_);
    glBindTexture(GL_TEXTURE_2D, texture_);
  }
  ~HostContext() {
    eglReleaseThread();
    eglTerminate(display_);
  }

  bool is_current_and_whole() const {
    return eglGetCurrentContext() == context_ && glIsTexture(texture_) &&
           eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
  }

 private:
  EGLDisplay display_;
  EGLContext context_;
  GLuint texture_ = 0;
};

TEST(GuestTest, AHostsEarlierContextSurvives) {
  const EGLAttrib empty = EGL_NONE;
  for (const EGLAttrib* attributes : {static_cast<const EGLAttrib*>(nullptr), &empty}) {
    const HostContext host(attributes);
    {
      const CallerContextGuard guard;
      Rig rig(GpuBackend::Gles);
      rig.add_four_colors();
      EXPECT_TRUE(shows_four_colors(rig.picture()));
    }
    EXPECT_TRUE(host.is_current_and_whole());
  }
}

TEST(GuestTest, AHostsLaterContextSurvives) {
  auto rig = std::make_unique<Rig>(GpuBackend::Gles);
  const HostContext host(nullptr);
  {
    const CallerContextGuard guard;
    rig->add_four_colors();
    EXPECT_TRUE(shows_four_colors(rig->picture()));
    rig.reset();
  }
  EXPECT_TRUE(host.is_current_and_whole());
}

TEST(GuestTest, TheGuardLeavesNothingCurrentSoThatAnotherThreadMayGoOn) {
  std::unique_ptr<Rig> rig;
  {
    const CallerContextGuard guard;
    rig = std::make_unique<Rig>(GpuBackend::Gles);
  }
  EXPECT_EQ(eglGetCurrentContext(), EGL_NO_CONTEXT);
  std::thread([&] {
    rig->add_four_colors();
    EXPECT_TRUE(shows_four_colors(rig->picture()));
    rig.reset();
  }).join();
}

TEST(StartTest, VulkanWithNoDriverFallsBackAndSaysSo) {
  setenv("VK_DRIVER_FILES", "/nonexistent.json", 1);
  Rig rig(GpuBackend::Vulkan);
  unsetenv("VK_DRIVER_FILES");
  EXPECT_THAT(rig.log, ElementsAre(HasSubstr("falling back to OpenGL ES, because Vulkan cannot")));
  rig.add_four_colors();
  EXPECT_TRUE(shows_four_colors(rig.picture()));
}

TEST(StartTest, AMissingDisplayIsNamed) {
  EXPECT_TRUE(failed_with(create_device({.platform = make_x11_gpu_platform("no-colon")}),
                          ErrorCode::Device, "cannot open the X display \"no-colon\""));
}

TEST(StartTest, TheNullBackendCountsMemoryAndShowsTheClearColor) {
  Rig rig(GpuBackend::Null);
  rig.list.set_clear_color({0, 0, 1, 1});
  rig.add_four_colors();
  EXPECT_EQ(pixel(rig.picture(), 0, 0), kBlue);
  EXPECT_EQ(rig.device->memory().textures, 40);
}

}  // namespace
}  // namespace reprise::test
