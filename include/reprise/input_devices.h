#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "reprise/export.h"
#include "reprise/input.h"
#include "reprise/result.h"

namespace reprise {

// Chooses the soft keyboard's layout. Number takes only digits, and only Multiline a line break.
enum class TextType { Plain, Name, Email, Url, Password, Number, Decimal, Phone, Multiline };

// The label of the soft keyboard's Enter key.
enum class TextAction { Done, Go, Next, Search, Send };

// A line of text that the game draws and the host edits.
struct TextField {
  static constexpr std::size_t kMaxCharacters = 4096;

  std::string text;  // In UTF-8. The cursor starts at its end.
  TextType type = TextType::Plain;
  TextAction action = TextAction::Done;
  // In code points. A composition may run over, and is cut when it ends.
  std::size_t max_characters = kMaxCharacters;
  // The bottom left corner of the field in the view, where a desktop lists its candidates.
  float x = 0;
  float y = 0;
};

// Text entry, through the soft keyboard, an input method or real keys. Thread: the Game role.
class REPRISE_API Keyboard {
 public:
  // Shows the keyboard, and replaces any field that is open. Each change comes to App::input as a
  // Text, until one is submitted or close is called. The field stays open across a pause and a new
  // activity. Fails as Unsupported where the host cannot edit text.
  virtual Result<> open(TextField field) = 0;
  // No Text comes after it.
  virtual void close() = 0;
  virtual bool is_open() const = 0;
  virtual bool is_supported() const = 0;

 protected:
  ~Keyboard() = default;
};

struct Gamepad {
  int device = 0;    // As in Key and Axis. A pad that returns may have another.
  std::string name;  // Empty where the host cannot tell.
  bool can_rumble = false;
  float dead_zone = 0.1F;  // Its maker's, where the host knows it.

  bool operator==(const Gamepad&) const = default;
};

struct Rumble {
  float low = 1;  // The strength of the heavy motor, from 0 to 1, and of the light one.
  float high = 1;
  float seconds = 0.2F;  // At most 10.
};

// Thread: the Game role.
class REPRISE_API Gamepads {
 public:
  // Those that App::gamepad_connected has announced, oldest first. Valid until the game returns.
  virtual std::span<const Gamepad> connected() const = 0;
  // If not, a pad is announced at its first event and never leaves.
  virtual bool hears_connections() const = 0;
  // A stick within this distance of its centre, or a trigger of its rest, reads 0. Other values are
  // not changed. It holds for every pad, in place of Gamepad::dead_zone.
  virtual void set_dead_zone(float radius) = 0;
  // Replaces the pad's last rumble, so zeros stop it; so does a pause. Fails as NotFound, as
  // Unsupported, or as WrongState while the game is suspended.
  virtual Result<> rumble(int device, const Rumble& rumble) = 0;

 protected:
  ~Gamepads() = default;
};

}  // namespace reprise
