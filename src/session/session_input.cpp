// Input on its way from the queue to the game.
#include <functional>
#include <utility>

#include "session/session.h"

namespace reprise {

void Session::push_input(ViewId view, const Input& input) {
  if (input_.push(view, input)) post(Role::Game, [this] { deliver_input(); });
}

void Session::push_input(ViewId view, const Mouse& mouse) {
  if (input_.push(view, mouse)) post(Role::Game, [this] { deliver_input(); });
}

void Session::gamepads_changed() noexcept {
  if (gamepads_changed_.exchange(true) || !flags_.running) return;
  post(Role::Game, [this] { deliver_input(); });
}

void Session::run_input_devices(bool running) {
  parts_.game.run(Role::Game, [&] {
    gamepads_.set_running(running);
    text_entry_.set_running(running);
    text_entry_.end_composition(
        [this](const Text& text) { parts_.game.app().input(*views_.find(kMainView), text); });
  });
}

void Session::deliver_input() {
  if (!resumed_) return;
  const auto tell = [this](const auto& code) {
    parts_.game.call(code);
    frames_->request_tick();
  };
  std::optional<std::vector<Gamepad>> pads;
  // Also between events, since a pad may come and be pressed while the game is at work.
  const auto greet_pads = [&] {
    if (!gamepads_changed_.exchange(false)) return;
    pads = parts_.services.input_services().gamepads();
    gamepads_.add_new(
        *pads, [&](const Gamepad& pad) { tell([&](App& app) { app.gamepad_connected(pad); }); });
  };
  const auto deliver = [&](ViewId id, const InputQueue::Event& event) {
    greet_pads();
    View* view = views_.find(id);
    if (view == nullptr) return;
    const auto pass = [&](const Input& input) { tell([&](App& app) { app.input(*view, input); }); };
    if (const auto* touch = std::get_if<Touch>(&event)) pass(*touch);
    if (const auto* key = std::get_if<Key>(&event)) pass(*key);
    if (const auto* axis = std::get_if<Axis>(&event)) gamepads_.receive(*axis, pass);
    if (const auto* text = std::get_if<Text>(&event)) text_entry_.receive(*text, pass);
    if (const auto* mouse = std::get_if<Mouse>(&event)) {
      tell([&](App& app) { app.mouse_input(*view, *mouse); });
    }
  };
  greet_pads();
  input_.drain(deliver);
  while (pads) {
    // The last events of a pad that has gone were queued before it left the list.
    const std::vector<Gamepad> present = *std::exchange(pads, std::nullopt);
    input_.drain(deliver);
    if (pads) continue;
    gamepads_.remove_gone(present, [&](const Gamepad& pad) {
      tell([&](App& app) { app.gamepad_disconnected(pad); });
    });
  }
}

}  // namespace reprise
