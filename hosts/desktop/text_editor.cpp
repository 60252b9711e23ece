#include "desktop/text_editor.h"

#include <algorithm>

#include "base/utf8.h"

namespace reprise::desktop {
namespace {

std::size_t next_character(std::string_view text, std::size_t at) {
  return at + utf8_length(text.substr(at));
}

std::size_t previous_character(std::string_view text, std::size_t at) {
  if (at > 0) --at;
  while (at > 0 && utf8_length(text.substr(at)) == 0) --at;
  return at;
}

}  // namespace

void TextEditor::edit_text(const std::optional<TextRequest>& request) {
  const std::lock_guard lock(mutex_);
  request_ = request;
  anchor_ = request ? request->selection.begin : 0;
  cursor_ = request ? request->selection.end : 0;
  composing_ = {};
}

std::optional<TextRequest> TextEditor::request() {
  const std::lock_guard lock(mutex_);
  return request_;
}

TextRange TextEditor::selection() const {
  return {std::min(anchor_, cursor_), std::max(anchor_, cursor_)};
}

std::string TextEditor::selected() {
  const std::lock_guard lock(mutex_);
  if (!request_ || request_->field.type == TextType::Password) return {};
  return request_->field.text.substr(selection().begin, selection().end - selection().begin);
}

// `change` returns whether it submits the text.
template <class Change>
bool TextEditor::edit(const Sink& sink, const Change& change) {
  std::unique_lock lock(mutex_);
  if (!request_) return false;
  const bool submitted = change();
  const std::string text = request_->field.text;
  const Text event = {text, selection(), composing_, submitted, request_->id};
  lock.unlock();
  sink(event);
  return true;
}

void TextEditor::replace(std::string_view text) {
  const TextRange old = composing_.empty() ? selection() : composing_;
  request_->field.text.replace(old.begin, old.end - old.begin, text);
  anchor_ = cursor_ = old.begin + text.size();
  composing_ = {};
}

bool TextEditor::type(std::string_view text, const Sink& sink) {
  return edit(sink, [&] {
    if (is_utf8(text)) replace(text);
    return false;
  });
}

bool TextEditor::compose(std::string_view text, int cursor, const Sink& sink) {
  return edit(sink, [&] {
    // An input method may end a composition that it never began, which must spare the selection.
    if (!is_utf8(text) || (text.empty() && composing_.empty())) return false;
    replace(text);
    composing_ = {cursor_ - text.size(), cursor_};
    std::size_t within = 0;
    for (; cursor > 0 && within < text.size(); --cursor) within = next_character(text, within);
    anchor_ = cursor_ = composing_.begin + within;
    return false;
  });
}

bool TextEditor::key(const Key& key, const Sink& sink) {
  // The end of a key that went down before the field was opened is still the game's.
  if (!is_editing_key(key.code) || key.phase > KeyPhase::Repeat) return false;
  return edit(sink, [&] {
    if (key.code != KeyCode::Enter) {
      if (composing_.empty()) move_or_erase(key);
      return false;
    }
    composing_ = {};
    if (request_->field.type != TextType::Multiline) return key.phase == KeyPhase::Down;
    replace("\n");
    return false;
  });
}

void TextEditor::move_or_erase(const Key& key) {
  using enum KeyCode;
  const std::string& text = request_->field.text;
  const bool selects = anchor_ != cursor_;
  if (key.code == A && key.modifiers.control) {
    anchor_ = 0;
    cursor_ = text.size();
  } else if (key.code == Backspace || key.code == Delete) {
    if (!selects)
      anchor_ = (key.code == Delete ? next_character : previous_character)(text, cursor_);
    replace("");
  } else if (key.code == Left || key.code == Right || key.code == Home || key.code == End) {
    const bool collapses = selects && !key.modifiers.shift;
    if (key.code == Left)
      cursor_ = collapses ? selection().begin : previous_character(text, cursor_);
    if (key.code == Right) cursor_ = collapses ? selection().end : next_character(text, cursor_);
    if (key.code == Home) cursor_ = 0;
    if (key.code == End) cursor_ = text.size();
    if (!key.modifiers.shift) anchor_ = cursor_;
  }
}

}  // namespace reprise::desktop
