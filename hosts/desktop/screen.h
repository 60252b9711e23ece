#pragma once

#include <memory>
#include <optional>
#include <string>

#include "desktop/text_editor.h"
#include "runtime/runtime.h"

struct SDL_Window;

namespace reprise::desktop {

// Where the main view is shown. Thread: the main thread; wake is called from any.
class Screen {
 public:
  virtual ~Screen() = default;

  // Makes the window, and attaches it.
  virtual Result<> open(Runtime& runtime, const std::string& title, Size size) = 0;
  // A window manager may choose another size.
  virtual void resize(Size size) = 0;
  virtual Size size() const = 0;
  // Sleeps until woken, the deadline or the user's input, which it passes on to the engine.
  virtual void wait(std::optional<Clock::time_point> deadline) = 0;
  virtual void wake() = 0;
  // The keyboard and the gamepads, as the engine sees them. Any thread.
  virtual TextEditor& text() = 0;
  // Whether the user has closed the window.
  virtual bool closed() const { return false; }
  // Null until it is open, and without a display.
  virtual SDL_Window* sdl_window() const { return nullptr; }
};

std::unique_ptr<Screen> make_headless_screen();
// Fails if there is no display.
Result<std::unique_ptr<Screen>> make_sdl_screen();

}  // namespace reprise::desktop
