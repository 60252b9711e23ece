// A game that tells Java, in messages, all that happens to it.

#include <string>

#include "../../../examples/purchase/purchases.h"
#include "../../android/phone_commands.h"
#include "reprise/embedded_app.h"

namespace {

using namespace reprise;
using std::to_string;

class ReportingGame final : public App {
 public:
  Result<> start() override {
    const auto& keys = engine().settings().game;
    return engine().send_message("start " + (keys.contains("level") ? keys.at("level") : "-"));
  }
  void did_resume() override { tell("resume"); }
  void will_suspend() override { tell("suspend"); }
  void low_memory(MemoryPressure level) override {
    tell("trim " + to_string(static_cast<int>(level)));
  }

  void resize(View& view) override {
    const Display& display = view.display();
    tell("view " + to_string(view.id()) + " top " + to_string(display.safe_area.top) + " bottom " +
         to_string(display.safe_area.bottom) + " keyboard " + to_string(display.keyboard.bottom));
  }

  void input(View& /*view*/, const Input& input) override {
    const auto* key = std::get_if<Key>(&input);
    if (key != nullptr && key->code == KeyCode::Back && key->phase == KeyPhase::Up) tell("back");
    if (const auto* touch = std::get_if<Touch>(&input)) {
      tell("touch " + to_string(static_cast<int>(touch->phase)));
    }
    if (const auto* text = std::get_if<Text>(&input)) {
      tell((text->submitted ? "submitted " : "text ") + std::string(text->utf8) + " cursor " +
           to_string(text->selection.end) + " composing " + to_string(text->composing.begin) + "-" +
           to_string(text->composing.end));
    }
  }

  void gamepad_connected(const Gamepad& pad) override {
    tell("connected " + to_string(pad.device) + " " + pad.name);
    (void)engine().gamepads().rumble(pad.device, {.seconds = 10});
  }
  void gamepad_disconnected(const Gamepad& pad) override {
    tell("disconnected " + to_string(pad.device));
  }

  void message(std::string_view text) override {
    if (text == "quit") engine().request_quit();
    if (constexpr std::string_view kPhone = "phone "; text.starts_with(kPhone)) {
      return test::PhoneCommands(engine(), [this](const std::string& line) { tell(line); })
          .obey(std::string(text.substr(kPhone.size())));
    }
    if (text == "flood") {
      for (int turn = 0; turn < 60; ++turn) {
        flooded_ += engine().send_message(std::string(100'000, 'x')) ? 1 : 0;
      }
      engine().request_quit();
      return;
    }
    if (text.starts_with("edit ")) {
      (void)engine().keyboard().open(
          {"\U0001F98A", static_cast<TextType>(text.back() - '0'), TextAction::Send});
    }
    if (text == "flooded?") tell("flooded " + to_string(flooded_));
    if (text == "shop") tell("buy gems");
    if (constexpr std::string_view kPurchased = "purchased "; text.starts_with(kPurchased)) {
      const Result<> granted = grant_purchase(engine(), text.substr(kPurchased.size()));
      if (!granted) tell(granted.error().message);
    }
    if (text == "owned?") {
      const Result<Save> saved = engine().saves().read("purchases");
      tell("owns " + (saved ? saved->data : saved.error().message));
    }
    tell("echo " + to_string(text.size()) + " " + std::string(text));
  }

 private:
  void tell(std::string text) {
    const Result<> sent = engine().send_message(std::move(text));
    if (!sent) engine().log().error(sent.error().message);
  }

  int flooded_ = 0;
};

}  // namespace

REPRISE_APP(ReportingGame)
REPRISE_EMBEDDED_APP(ReportingGame)
