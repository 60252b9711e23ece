// The viewer as `--without view-sound,vulkan` builds it.
#include <gmock/gmock.h>

#include <atomic>

#include "c_api/embedding.h"
#include "embedded.h"

namespace reprise::test {
namespace {

using testing::HasSubstr;

constexpr std::uint32_t kRed = 0xFFFF0000;

TEST(SmallViewerTest, OpenGlEsDrawsInPlaceOfVulkanAndTheLogSaysWhy) {
  static std::atomic<bool> said = false;
  Embedded engine([](reprise_config& config) {
    config.arguments = "--gpu=vulkan";
    config.on_log = [](void* /*user*/, std::int32_t /*level*/, const char* line) {
      if (std::string_view(line).ends_with("built without Vulkan")) said = true;
    };
  });
  ASSERT_TRUE(engine.show(card_model()));
  EXPECT_EQ(centre(engine.capture()), kRed);
  EXPECT_TRUE(said);
}

TEST(SmallViewerTest, ASoundIsAnErrorAndTheModelStays) {
  Embedded engine;
  engine.folder.write("a.wav", loud_wav(800));
  ASSERT_TRUE(engine.show(card_model()));
  const reprise_source source = {sizeof source, REPRISE_SOURCE_ASSET, "a.wav"};
  ASSERT_OK(reprise_play_sound(engine, kMain, &source, nullptr, nullptr));
  EXPECT_EQ(engine.take("error 1"), "error 1 " + std::to_string(REPRISE_UNSUPPORTED) +
                                        " the viewer was built without sound");
  ASSERT_TRUE(engine.quit_and_reenter());
  engine.take("ready 1");
  EXPECT_EQ(centre(engine.capture()), kRed);
  EXPECT_THAT(engine.lines(), testing::Not(testing::Contains(HasSubstr("without sound"))));
}

TEST(SmallViewerTest, ALibraryWithOnlyTheCApiRefusesAGame) {
  const reprise_config config = {.struct_size = sizeof config,
                                 .create_app = [](void*) -> reprise_app* { return nullptr; }};
  reprise_engine engine = 0;
  EXPECT_EQ(
      c_api::create(&config, &engine, [](const reprise_config&) { return c_api::Platform{}; }),
      REPRISE_UNSUPPORTED);
  EXPECT_THAT(reprise_last_error(), HasSubstr("c++_shared"));
}

}  // namespace
}  // namespace reprise::test
