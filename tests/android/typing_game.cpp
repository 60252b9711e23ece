// Keeps a text field open and its gamepads rumbling, and logs its input. It is the same on every
// host.
#include <fmt/core.h>
#include <reprise/app.h>
#include <reprise/scene.h>

namespace {

using namespace reprise;

class Typist final : public App {
 public:
  Result<> start() override {
    engine().view().scene().set_background({0.5F, 0.25F, 0});
    open({.type = TextType::Name, .action = TextAction::Next, .max_characters = 4});
    return {};
  }

  void did_resume() override {
    for (const Gamepad& pad : engine().gamepads().connected()) rumble(pad);
  }
  void will_suspend() override {
    for (const Gamepad& pad : engine().gamepads().connected()) rumble(pad);
  }
  void resize(View& view) override { say("keyboard covers {}", view.display().keyboard.bottom); }

  void gamepad_connected(const Gamepad& pad) override {
    say("connected {} '{}'", pad.device, pad.name);
    rumble(pad);
  }
  void gamepad_disconnected(const Gamepad& pad) override {
    say("disconnected {}, {} left", pad.device, engine().gamepads().connected().size());
  }

  void mouse_input(View& /*view*/, const Mouse& mouse) override {
    constexpr const char* kPhases[] = {"move", "down", "up", "cancel", "wheel", "leave"};
    say("mouse {} {} at {},{} by {},{} control={}", kPhases[int(mouse.phase)], int(mouse.button),
        mouse.x, mouse.y, mouse.wheel_x, mouse.wheel_y, mouse.modifiers.control);
  }

  void input(View& /*view*/, const Input& input) override {
    std::visit([this](const auto& event) { on(event); }, input);
  }

 private:
  template <class... Arguments>
  void say(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    engine().log().info(fmt::format(format, std::forward<Arguments>(arguments)...) + ";");
  }

  void open(TextField field) {
    const Result<> opened = engine().keyboard().open(std::move(field));
    if (!opened) say("{}", opened.error().message);
  }
  void rumble(const Gamepad& pad) {
    const Result<> begun = engine().gamepads().rumble(pad.device, {1, 0.5F, 10});
    if (!begun) say("{}", begun.error().message);
  }

  void on(const Touch& touch) {
    say("touch {} {} mouse={}", int(touch.phase), touch.id, touch.from_mouse);
  }
  void on(const Axis& axis) { say("axis {}={}", int(axis.axis), axis.value); }

  void on(const Key& key) {
    if (key.phase != KeyPhase::Down) return;
    say("key {} shift={}", int(key.code), key.modifiers.shift);
    if (key.code == KeyCode::Back) engine().keyboard().close();
    if (key.code == KeyCode::F1) open({.text = "\U0001F98A", .type = TextType::Multiline});
    if (key.code == KeyCode::F2) engine().request_quit();
  }

  void on(const Text& text) {
    say("{} '{}' cursor={} composing={}-{}", text.submitted ? "submitted" : "text", text.utf8,
        text.selection.end, text.composing.begin, text.composing.end);
    if (text.submitted && text.utf8 != "0") open({.text = "7", .type = TextType::Number});
  }
};

}  // namespace

REPRISE_APP(Typist)
