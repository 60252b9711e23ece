// A game that uses the phone as it is told: by a link such as "do:screen_on 1;haptic 0", by
// --game.start=... as it starts, and by --game.resume=... each time that it resumes.
#include <reprise/app.h>
#include <reprise/scene.h>

#include <algorithm>

#include "phone_commands.h"

namespace {

class PhoneGame final : public reprise::App {
 public:
  reprise::Result<> start() override {
    engine().view().scene().set_background(reprise::srgb(0x20406A));
    obey(setting("start"));
    return reprise::phone(engine()).on_link([this](const std::string& url) {
      url.starts_with("do:") ? obey(url.substr(3)) : engine().log().info("link " + url);
    });
  }
  void did_resume() override { obey(setting("resume")); }
  void will_suspend() override { obey(setting("suspend")); }

 private:
  // A launch argument has no blanks, so there a + stands for one.
  std::string setting(const char* key) const {
    const auto& game = engine().settings().game;
    std::string text = game.contains(key) ? game.at(key) : "";
    std::ranges::replace(text, '+', ' ');
    return text;
  }

  void obey(const std::string& lines) {
    const reprise::test::PhoneCommands commands(
        engine(), [this](const std::string& line) { engine().log().info(line); });
    for (std::size_t from = 0, end = 0; from < lines.size(); from = end + 1) {
      end = std::min(lines.find(';', from), lines.size());
      commands.obey(lines.substr(from, end - from));
    }
  }
};

}  // namespace

REPRISE_APP(PhoneGame)
