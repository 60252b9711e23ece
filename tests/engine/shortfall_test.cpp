// An engine whose driver is short of memory.
#include <GLES3/gl3.h>
#include <gmock/gmock.h>

#include <utility>

#include "rig.h"
#include "support/system_call.h"

namespace {

std::atomic<bool> out_of_memory = false;
std::atomic<int> refusals = 0;
thread_local GLenum error = GL_NO_ERROR;

}  // namespace

extern "C" void glBufferData(GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
  if (!out_of_memory || target != GL_ELEMENT_ARRAY_BUFFER) {
    return SYSTEM(glBufferData)(target, size, data, usage);
  }
  ++refusals;
  error = GL_OUT_OF_MEMORY;
}

extern "C" GLenum glGetError() {
  return error != GL_NO_ERROR ? std::exchange(error, GL_NO_ERROR) : SYSTEM(glGetError)();
}

namespace reprise::test {
namespace {

using ShortfallTest = EngineTest;
IN_ALL_LAYOUTS(ShortfallTest);

TEST_P(ShortfallTest, AStillViewIsReportedOnceAndMendsItselfWhenThereIsMemory) {
  rig->real_gpu = true;
  rig->configure = [](Settings& settings) { settings.draw_on_demand = true; };
  out_of_memory = true;
  refusals = 0;
  ASSERT_TRUE(open_squares(kMainView, "1,0,0") && runtime->attach(kMainView, window) &&
              runtime->send(Event::Activate));
  const Clock::time_point began = Clock::now();
  ASSERT_TRUE(until([] { return refusals >= 3; }));
  EXPECT_GE(Clock::now() - began, std::chrono::milliseconds(375));

  std::atomic<bool> answered = false;
  ASSERT_TRUE(runtime->capture(kMainView, {}, [&](const Result<Image>& image) {
    EXPECT_TRUE(failed_with(image, ErrorCode::Device, "memory is short"));
    answered = true;
  }));
  ASSERT_TRUE(until([&] { return answered.load(); }));
  EXPECT_EQ(rig->first_whole_frames, 0);

  out_of_memory = false;
  ASSERT_TRUE(until([this] { return rig->first_whole_frames == 1; }));
  const auto once = testing::ElementsAre(testing::HasSubstr("memory is short"));
  EXPECT_THAT(rig->lines("view failed "), once);
  EXPECT_THAT(rig->lines("game draw_failed "), once);
  const Image image = capture(kMainView, {8, 8});
  EXPECT_EQ(image.rgba.at(4 * (4 * 8 + 4)), 255);
}

}  // namespace
}  // namespace reprise::test
