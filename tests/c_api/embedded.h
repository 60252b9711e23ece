#pragma once

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "reprise/image.h"
#include "reprise/reprise.h"
#include "support/paths.h"

#define ASSERT_OK(call) ASSERT_EQ(call, REPRISE_OK) << reprise_last_error()
#define EXPECT_OK(call) EXPECT_EQ(call, REPRISE_OK) << reprise_last_error()

namespace reprise::test {

inline constexpr reprise_view kMain = REPRISE_MAIN_VIEW;

// A .gltf in one piece: a square "Card", 2 m wide, that faces +Z. It has the red material "Paint",
// the morph "Shrink", a camera that looks away, and the clips "Stay" and "Leave", which hold it in
// its place and far from there.
std::string card_model(bool lit = false);
// A square wave, as 16-bit mono at 8 kHz.
std::string loud_wav(std::uint32_t frames);

// As 0xAARRGGBB.
std::uint32_t argb_at(const Image& image, int x, int y);
inline std::uint32_t centre(const Image& image) {
  return argb_at(image, image.size.width / 2, image.size.height / 2);
}
int count_pixels(const Image& image, std::uint32_t color);

// A headless engine that notes its callbacks, each as a line: "state 1", "ready 1", "opened 1 0 ",
// "error 1 3 MESSAGE", "progress 1 100", "message TEXT".
class Embedded {
 public:
  explicit Embedded(const std::function<void(reprise_config&)>& configure = {});
  ~Embedded() { reprise_destroy(engine_); }
  Embedded(const Embedded&) = delete;
  Embedded& operator=(const Embedded&) = delete;

  operator reprise_engine() const { return engine_; }

  // Waits for a line that starts so and that no earlier call took. Empty if none comes.
  std::string take(const std::string& start);
  std::string take_state(reprise_state state) { return take("state " + std::to_string(state)); }
  std::vector<std::string> lines();

  reprise_result attach(reprise_view view = kMain, void* window = nullptr) const;
  reprise_result open(const std::string& model, reprise_view view = kMain) const;
  // Attaches, opens, activates and waits for the first whole frame.
  testing::AssertionResult show(const std::string& model);
  testing::AssertionResult quit_and_reenter();
  Image capture(reprise_view view = kMain, Size size = {32, 32}) const;

  // For reprise_config::on_event, which is not set by default. With a request and a result, it
  // notes "event opened 5 0" and "event ready 5 0".
  static void note_event(void* self, const reprise_event* event);

  // Runs inside each callback. Set it before the engine is activated.
  std::function<void(const std::string& line)> on_line;
  const TempDir folder;

 private:
  static void note(void* self, const std::string& line);

  reprise_engine engine_ = 0;
  std::mutex mutex_;
  std::vector<std::string> lines_;
};

}  // namespace reprise::test
