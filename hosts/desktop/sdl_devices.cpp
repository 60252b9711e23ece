#include "desktop/sdl_devices.h"

#include <SDL.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "desktop/sdl_input.h"

namespace reprise::desktop {
namespace {

using SdlText = std::unique_ptr<char, decltype(&SDL_free)>;

// By SDL_GameControllerButton, up to the D-pad.
constexpr std::array kButtons = {
    KeyCode::ButtonA,          KeyCode::ButtonB,    KeyCode::ButtonX,     KeyCode::ButtonY,
    KeyCode::ButtonSelect,     KeyCode::ButtonMode, KeyCode::ButtonStart, KeyCode::ButtonThumbLeft,
    KeyCode::ButtonThumbRight, KeyCode::ButtonL1,   KeyCode::ButtonR1};

// The keyboard is device 0.
int device_of(SDL_JoystickID instance) { return instance + 1; }

}  // namespace

SdlDevices::SdlDevices(Sinks sinks)
    : sinks_(std::move(sinks)), has_controllers_(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) {
  SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");  // Or a composition ends at 31 bytes.
  SDL_StopTextInput();  // It starts on, and an input method would take the game's keys.
}

SdlDevices::~SdlDevices() {
  for (const auto& [device, controller] : controllers_) SDL_GameControllerClose(controller);
  if (has_controllers_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void SdlDevices::edit_text(const std::optional<TextRequest>& request) {
  TextEditor::edit_text(request);
  sinks_.wake();
}

std::vector<Gamepad> SdlDevices::gamepads() {
  const std::lock_guard lock(mutex_);
  return pads_;
}

void SdlDevices::rumble(int device, const Rumble& rumble) {
  {
    const std::lock_guard lock(mutex_);
    rumbles_[device] = rumble;
  }
  sinks_.wake();
}

void SdlDevices::update(bool running) {
  const std::optional<TextRequest> wanted = request();
  if (const std::uint32_t id = wanted ? wanted->id : 0; std::exchange(field_, id) != id) {
    SDL_StopTextInput();  // Also drops what was composed for the last field.
    if (wanted) {
      SDL_Rect place = {static_cast<int>(wanted->field.x), static_cast<int>(wanted->field.y), 0, 0};
      SDL_StartTextInput();
      SDL_SetTextInputRect(&place);
    }
  }

  std::unique_lock lock(mutex_);
  std::map<int, Rumble> rumbles = std::exchange(rumbles_, {});
  lock.unlock();
  if (std::exchange(running_, running) != running) {
    // With a controller attached, SDL would otherwise wake every millisecond.
    SDL_SetHint(SDL_HINT_AUTO_UPDATE_JOYSTICKS, running ? "1" : "0");
    for (const auto& [device, controller] : controllers_) rumbles.try_emplace(device, kNoRumble);
  }
  for (const auto& [device, asked] : rumbles) {
    const auto found = controllers_.find(device);
    if (found == controllers_.end()) continue;
    const Rumble& now = running ? asked : kNoRumble;
    SDL_GameControllerRumble(found->second, static_cast<Uint16>(now.low * 0xFFFF),
                             static_cast<Uint16>(now.high * 0xFFFF),
                             static_cast<Uint32>(now.seconds * 1000));
  }
}

void SdlDevices::handle(const SDL_Event& event) {
  if (const std::optional<Mouse> mouse = translate_mouse(event, cursor_)) {
    cursor_ = *mouse;
    sinks_.mouse(*mouse);
  }
  if (const std::optional<Input> input = translate_input(event)) {
    const auto* key = std::get_if<Key>(&*input);
    key != nullptr ? handle_key(*key) : sinks_.input(*input);
  } else if (event.type == SDL_TEXTINPUT) {
    type(event.text.text, text_sink_);
  } else if (event.type == SDL_TEXTEDITING) {
    compose(event.edit.text, event.edit.start, text_sink_);
  } else if (event.type == SDL_TEXTEDITING_EXT) {
    const SdlText text(event.editExt.text, SDL_free);
    compose(text.get(), event.editExt.start, text_sink_);
  } else {
    handle_controller(event);
  }
}

void SdlDevices::handle_key(const Key& pressed) {
  if (!key(pressed, text_sink_)) return sinks_.input(pressed);
  if (!pressed.modifiers.control) return;
  if (pressed.code == KeyCode::V) type(SdlText(SDL_GetClipboardText(), SDL_free).get(), text_sink_);
  const std::string text = selected();
  if (text.empty() || (pressed.code != KeyCode::C && pressed.code != KeyCode::X)) return;
  if (SDL_SetClipboardText(text.c_str()) == 0 && pressed.code == KeyCode::X) type("", text_sink_);
}

void SdlDevices::handle_controller(const SDL_Event& event) {
  if (event.type == SDL_CONTROLLERDEVICEADDED) {
    connect(event.cdevice.which);
  } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
    disconnect(device_of(event.cdevice.which));
  } else if (event.type == SDL_CONTROLLERAXISMOTION) {
    // SDL numbers its six axes as GamepadAxis does.
    const float value = std::max(static_cast<float>(event.caxis.value) / 0x7FFF, -1.0F);
    sinks_.input(
        Axis{static_cast<GamepadAxis>(event.caxis.axis), value, device_of(event.caxis.which)});
  } else if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) {
    handle_button(device_of(event.cbutton.which), event.cbutton.button,
                  event.type == SDL_CONTROLLERBUTTONDOWN);
  }
}

// The D-pad is a hat, as most pads have it on Android.
void SdlDevices::handle_button(int device, int button, bool down) {
  if (button < static_cast<int>(kButtons.size())) {
    sinks_.input(Key{down ? KeyPhase::Down : KeyPhase::Up, kButtons.at(button), device});
  } else if (button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT) {
    const bool is_vertical = button <= SDL_CONTROLLER_BUTTON_DPAD_DOWN;
    const int negative =
        is_vertical ? SDL_CONTROLLER_BUTTON_DPAD_UP : SDL_CONTROLLER_BUTTON_DPAD_LEFT;
    const auto side = [&](int which) { return which == negative ? -1.0F : 1.0F; };
    const int opposite = button == negative ? negative + 1 : negative;
    const auto found = controllers_.find(device);
    const bool holds_opposite =
        found != controllers_.end() &&
        SDL_GameControllerGetButton(found->second,
                                    static_cast<SDL_GameControllerButton>(opposite)) != 0;
    const float released = holds_opposite ? side(opposite) : 0;
    sinks_.input(Axis{is_vertical ? GamepadAxis::HatY : GamepadAxis::HatX,
                      down ? side(button) : released, device});
  }
}

void SdlDevices::connect(int index) {
  const int device = device_of(SDL_JoystickGetDeviceInstanceID(index));
  if (controllers_.contains(device)) return;
  SDL_GameController* controller = SDL_GameControllerOpen(index);
  if (controller == nullptr) return;
  controllers_[device] = controller;
  const char* name = SDL_GameControllerName(controller);
  const bool can_rumble = SDL_GameControllerHasRumble(controller) == SDL_TRUE;
  {
    const std::lock_guard lock(mutex_);
    pads_.push_back({device, name != nullptr ? name : "", can_rumble});
  }
  sinks_.gamepads_changed();
}

// SDL has let go of its buttons and centred its sticks.
void SdlDevices::disconnect(int device) {
  const auto controller = controllers_.extract(device);
  if (!controller) return;
  SDL_GameControllerClose(controller.mapped());
  {
    const std::lock_guard lock(mutex_);
    std::erase_if(pads_, [device](const Gamepad& pad) { return pad.device == device; });
  }
  sinks_.gamepads_changed();
}

}  // namespace reprise::desktop
