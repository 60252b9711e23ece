#include "session/text_entry.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "base/utf8.h"

namespace reprise {
namespace {

// Not a session's own, since a host's editor may still speak of a field from before a quit.
std::atomic<std::uint32_t> last_id = 0;

// Of the first character in `text`.
bool allows(TextType type, std::string_view text) {
  const char lead = text.front();
  if (type == TextType::Number) return lead >= '0' && lead <= '9';
  if (lead == '\n') return type == TextType::Multiline;
  if (text >= "\u0080" && text < "\u00A0") return false;  // The second block of controls.
  return static_cast<unsigned char>(lead) >= ' ' && lead != '\x7F';
}

bool begins_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

// Drops what the field does not take. Of a text that is too long, that is what was typed last: the
// characters before the cursor.
void apply_rules(TextField& field, TextRange& selection) {
  const std::string typed = std::exchange(field.text, {});
  const auto rest = [&](std::size_t at) { return std::string_view(typed).substr(at); };
  std::size_t count = 0;
  std::size_t before_cursor = 0;
  for (std::size_t at = 0; at < typed.size(); ++at) {
    if (!begins_character(typed[at]) || !allows(field.type, rest(at))) continue;
    ++count;
    if (at < selection.end) ++before_cursor;
  }
  const std::size_t excess = count - std::min(count, field.max_characters);
  const std::size_t first_cut = before_cursor - std::min(before_cursor, excess);

  TextRange moved;
  std::size_t index = 0;
  bool keeps = false;
  for (std::size_t at = 0; at < typed.size(); ++at) {
    if (begins_character(typed[at])) {
      keeps = allows(field.type, rest(at));
      if (keeps && index++ >= first_cut) keeps = index > first_cut + excess;
    }
    if (keeps) field.text += typed[at];
    if (at < selection.begin) moved.begin = field.text.size();
    if (at < selection.end) moved.end = field.text.size();
  }
  selection = moved;
}

}  // namespace

Result<> TextEntry::open(TextField field) {
  if (!is_supported()) {
    return Error{ErrorCode::Unsupported,
                 "this host cannot edit text; on Android, use RepriseActivity or GameActivity"};
  }
  if (!is_utf8(field.text)) {
    return Error{ErrorCode::InvalidArgument, "the text field's text is not UTF-8"};
  }
  if (field.max_characters == 0 || field.max_characters > TextField::kMaxCharacters) {
    return Error{ErrorCode::InvalidArgument, "a text field's max_characters is from 1 to 4096"};
  }
  TextRange cursor = {field.text.size(), field.text.size()};
  apply_rules(field, cursor);
  wanted_ = {++last_id, std::move(field), cursor};
  composing_ = {};
  tell_host();
  return {};
}

void TextEntry::close() {
  wanted_.reset();
  tell_host();
}

void TextEntry::set_running(bool running) {
  running_ = running;
  tell_host();
}

void TextEntry::end_composition(const std::function<void(const Text&)>& deliver) {
  if (!wanted_ || composing_.empty()) return;
  const TextRequest last = *wanted_;
  receive({.utf8 = last.field.text, .selection = last.selection, .field = last.id}, deliver);
}

void TextEntry::tell_host() {
  const std::uint32_t id = running_ && wanted_ ? wanted_->id : 0;
  if (std::exchange(told_, id) != id) host_.edit_text(id != 0 ? wanted_ : std::nullopt);
}

void TextEntry::receive(const Text& text, const std::function<void(const Text&)>& deliver) {
  if (text.field == 0) return deliver(text);
  if (!wanted_ || wanted_->id != text.field) return;

  TextRequest now = *wanted_;
  now.field.text = text.utf8;
  now.selection = text.selection;
  const TextRange composing =
      text.submitted || text.composing.empty() ? TextRange() : text.composing;
  // To change the text under an input method would end its composition.
  if (composing.empty()) apply_rules(now.field, now.selection);
  const bool is_news = now.field.text != wanted_->field.text ||
                       now.selection != wanted_->selection || composing != composing_;
  composing_ = composing;
  wanted_ = text.submitted ? std::nullopt : std::optional(now);
  if (wanted_ && told_ != 0 && now.field.text != text.utf8) host_.edit_text(wanted_);
  if (is_news || text.submitted) {
    deliver({now.field.text, now.selection, composing, text.submitted, now.id});
  }
  // Only now, so that the keyboard stays up if the game has gone on to another field.
  tell_host();
}

}  // namespace reprise
