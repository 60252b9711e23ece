// The sample of docs/phone.md, which only has to compile.
#include <reprise/app.h>
#include <reprise/phone.h>

class Marble final : public reprise::App {
  reprise::Result<> start() override {
    reprise::Phone& phone = reprise::phone(engine());
    constexpr std::string_view kLanguages[] = {"en", "zh-Hans", "ar"};
    language_ = phone.choose_language(kLanguages);
    // The game can do without these two, so a refusal is no failure.
    (void)phone.set_keep_screen_on(true);
    (void)phone.set_orientation(reprise::ScreenOrientation::Locked);
    const auto tilted = [this](const reprise::Motion& motion) { tilt_ = motion.value.x; };
    uses_touch_ = !phone.watch_sensor(reprise::Sensor::Gravity, tilted);
    return {};
  }

  std::string language_;
  float tilt_ = 0;
  bool uses_touch_ = false;
};

REPRISE_APP(Marble)
