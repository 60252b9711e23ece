// A small game that shows from outside what the engine does: it moves, hums, counts taps and logs.
#include <reprise/app.h>
#include <reprise/files.h>
#include <reprise/mixer.h>
#include <reprise/overlay.h>
#include <reprise/scene.h>

#include <charconv>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <string>
#include <vector>

namespace {

// One period of 400 Hz.
reprise::Result<reprise::Sound> make_tone() {
  std::vector<float> samples(120);
  const float step = 2 * std::numbers::pi_v<float> / static_cast<float>(samples.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = 0.25F * std::sin(step * static_cast<float>(i));
  }
  return reprise::Sound::from_samples(samples, {.rate = 48000, .channels = 1});
}

class ProbeGame final : public reprise::App {
 public:
  std::string save() override { return std::to_string(taps_); }

  void restore(std::string_view state) override {
    std::from_chars(state.data(), state.data() + state.size(), taps_);
    engine().log().info("restored taps=" + std::to_string(taps_));
  }

  reprise::Result<> start() override {
    if (reprise::Result<> read = read_named_file(); !read) return read;
    engine().view().scene().set_background(reprise::srgb(0x20406A));
    const reprise::Result<reprise::Sound> tone = make_tone();
    if (!tone) return tone.error();
    const reprise::Result<reprise::Voice> voice = engine().mixer().play(*tone, {.loop = true});
    if (!voice) return voice.error();
    return {};
  }

  void tick(float seconds) override {
    progress_ = std::fmod(progress_ + seconds / 2, 1.0F);
    const auto width = static_cast<float>(engine().view().size().width);
    const auto height = static_cast<float>(engine().view().size().height);
    const float side = std::min(width, height) / 12;
    reprise::Overlay& overlay = engine().view().scene().overlay();
    overlay.clear();
    overlay.quad({progress_ * (width - side), (height - side) / 2, side, side},
                 reprise::srgb(0xFFC033));
  }

  void resize(reprise::View& view) override {
    const reprise::Size size = view.size();
    engine().log().info("size " + std::to_string(size.width) + "x" + std::to_string(size.height));
  }

  void input(reprise::View& /*view*/, const reprise::Input& input) override {
    if (const auto* touch = std::get_if<reprise::Touch>(&input)) touched(*touch);
    if (const auto* axis = std::get_if<reprise::Axis>(&input)) moved(*axis);
    const auto* key = std::get_if<reprise::Key>(&input);
    if (key && key->code == reprise::KeyCode::Back && key->phase == reprise::KeyPhase::Up) {
      engine().request_quit();
    }
  }

  void quit() override { taps_ = 0; }

 private:
  // --game.read=PATH
  reprise::Result<> read_named_file() {
    const auto& settings = engine().settings().game;
    const auto path = settings.find("read");
    if (path == settings.end()) return {};
    const auto file = engine().files().open(path->second);
    if (!file) return file.error();
    const auto bytes = (*file)->map();
    if (!bytes) return bytes.error();
    engine().log().info("read bytes=" + std::to_string(bytes->text().size()));
    return {};
  }

  void moved(const reprise::Axis& axis) {
    constexpr const char* kNames[] = {"LeftX",       "LeftY",        "RightX", "RightY",
                                      "LeftTrigger", "RightTrigger", "HatX",   "HatY"};
    char line[64];
    std::snprintf(line, sizeof line, "axis %s %.2f", kNames[static_cast<int>(axis.axis)],
                  axis.value);
    engine().log().info(line);
  }

  void touched(const reprise::Touch& touch) {
    using enum reprise::TouchPhase;
    if (touch.phase == Move) return;
    if (touch.phase == Up) {
      ++taps_;
      (void)engine().refresh_saved_state();  // Fails only above 256 KiB.
    }
    const char* phase = touch.phase == Down ? "down " : touch.phase == Up ? "up " : "cancel ";
    engine().log().info("touch " + (phase + std::to_string(touch.id)));
  }

  int taps_ = 0;
  float progress_ = 0;  // Of the square, across the screen.
};

}  // namespace

REPRISE_APP(ProbeGame)
