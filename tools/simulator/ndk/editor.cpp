#include "simulator/ndk/editor.h"

#include <android/input.h>

#include <string_view>
#include <utility>

namespace reprise::sim {
namespace {

bool continues(char byte) { return (byte & 0xc0) == 0x80; }

int units_in(std::string_view text) {
  int units = 0;
  for (const char byte : text) {
    if (!continues(byte)) units += (byte & 0xf0) == 0xf0 ? 2 : 1;
  }
  return units;
}

std::size_t after(const std::string& text, std::size_t at) {
  if (at < text.size()) ++at;
  while (at < text.size() && continues(text[at])) ++at;
  return at;
}

std::size_t before(const std::string& text, std::size_t at) {
  if (at > 0) --at;
  while (at > 0 && continues(text[at])) --at;
  return at;
}

char character_of(int code, int meta_state) {
  const char first_letter = (meta_state & AMETA_SHIFT_ON) != 0 ? 'A' : 'a';
  if ((meta_state & (AMETA_CTRL_ON | AMETA_ALT_ON | AMETA_META_ON)) != 0) return 0;
  if (code >= AKEYCODE_A && code <= AKEYCODE_Z)
    return static_cast<char>(first_letter + code - AKEYCODE_A);
  if (code >= AKEYCODE_0 && code <= AKEYCODE_9) return static_cast<char>('0' + code - AKEYCODE_0);
  if (code == AKEYCODE_ENTER) return '\n';
  return code == AKEYCODE_SPACE ? ' ' : 0;
}

}  // namespace

void Editor::set(std::string text, int cursor) {
  const std::lock_guard lock(mutex_);
  text_ = std::move(text);
  composing_ = cursor_ = 0;
  while (cursor > 0 && cursor_ < text_.size()) {
    const std::size_t start = std::exchange(cursor_, after(text_, cursor_));
    cursor -= units_in(std::string_view(text_).substr(start, cursor_ - start));
  }
}

void Editor::insert(const std::string& text, bool composing) {
  const std::lock_guard lock(mutex_);
  text_.replace(cursor_ - composing_, composing_, text);
  cursor_ = cursor_ - composing_ + text.size();
  composing_ = composing ? text.size() : 0;
}

void Editor::finish_composing() {
  const std::lock_guard lock(mutex_);
  composing_ = 0;
}

bool Editor::press(int key_code, int meta_state) {
  const std::lock_guard lock(mutex_);
  const char typed = character_of(key_code, meta_state);
  if (typed != 0) {
    text_.insert(cursor_++, 1, typed);
  } else if (key_code == AKEYCODE_DEL) {
    const std::size_t end = std::exchange(cursor_, before(text_, cursor_));
    text_.erase(cursor_, end - cursor_);
  } else if (key_code == AKEYCODE_DPAD_LEFT || key_code == AKEYCODE_DPAD_RIGHT) {
    cursor_ = (key_code == AKEYCODE_DPAD_LEFT ? before : after)(text_, cursor_);
  } else {
    return false;
  }
  composing_ = 0;
  return true;
}

Editor::State Editor::state() {
  const std::lock_guard lock(mutex_);
  const int cursor = units_in(text_.substr(0, cursor_));
  if (composing_ == 0) return {text_, {cursor, cursor, -1, -1}};
  return {text_, {cursor, cursor, units_in(text_.substr(0, cursor_ - composing_)), cursor}};
}

}  // namespace reprise::sim
