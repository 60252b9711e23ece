#pragma once

#include <map>
#include <optional>

#include "c_api/embedded.h"

namespace reprise::test {

// A view of 64 x 64 in an engine that the test steps, so that each frame can be looked at. It notes
// the events of clips and sounds as "ended 1 NAME", "looped 1 NAME" and "sound ended".
class SteppedTest : public testing::Test {
 protected:
  static constexpr std::uint32_t kRed = 0xFFFF0000;
  static constexpr std::uint32_t kGreen = 0xFF00FF00;
  static constexpr std::uint32_t kBlue = 0xFF0000FF;
  static constexpr int kSide = 64;

  void SetUp() override;

  void step(float seconds = 0) { ASSERT_OK(reprise_step(engine, seconds)); }
  void run(float seconds) {
    for (int steps = 0; static_cast<float>(steps) < seconds * 16; ++steps) step(0.0625F);
  }
  // Opens a model as a file of that name.
  void open(reprise_view model, const std::string& name, const std::string& bytes);
  reprise_view add(std::int32_t kind, const std::string& name, const std::string& bytes);
  Image picture();
  void quit_and_reenter();
  // The lines since the last call that start so.
  std::vector<std::string> heard(const std::string& start);
  reprise_camera camera();
  reprise_status status();
  void touch(std::int32_t phase, std::int32_t finger, float x, float y) {
    ASSERT_OK(reprise_send_touch(engine, kMain, phase, finger, x, y));
    step();
  }

  struct Seen {
    float x = 0;
    float y = 0;
    bool visible = false;
  };
  std::map<std::string, Seen> anchors;
  int anchor_events = 0;

 private:
  static SteppedTest*& current();
  static void on_event(void* user, const reprise_event* event);

  std::vector<std::string> lines_;

 protected:
  Embedded engine{[](reprise_config& config) {
    config.flags |= REPRISE_CONFIG_MANUAL;
    config.on_event = on_event;
    config.on_log = [](void*, std::int32_t, const char*) {};
  }};
};

}  // namespace reprise::test
