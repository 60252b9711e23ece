#include "android/activity/editor_text.h"

#include <algorithm>

namespace reprise::android {
namespace {

// Java counts a character of four bytes as two.
int units_begun_by(unsigned char byte) {
  if ((byte & 0xC0U) == 0x80U) return 0;
  return byte >= 0xF0U ? 2 : 1;
}

std::size_t bytes_before(std::string_view utf8, int units) {
  std::size_t at = 0;
  for (; at < utf8.size() && (units > 0 || units_begun_by(utf8[at]) == 0); ++at) {
    units -= units_begun_by(utf8[at]);
  }
  return at;
}

// A selection that was made backwards ends before it starts.
TextRange range_in(std::string_view utf8, int start, int end) {
  return {bytes_before(utf8, std::min(start, end)), bytes_before(utf8, std::max(start, end))};
}

}  // namespace

Text EditorText::to_event(std::uint32_t field) const {
  Text text = {.utf8 = utf8, .selection = {utf8.size(), utf8.size()}, .field = field};
  if (selection_start >= 0) text.selection = range_in(utf8, selection_start, selection_end);
  if (composing_start >= 0) text.composing = range_in(utf8, composing_start, composing_end);
  return text;
}

int utf16_length(std::string_view utf8) {
  int length = 0;
  for (const unsigned char byte : utf8) length += units_begun_by(byte);
  return length;
}

int input_type_of(const TextField& field) {
  constexpr int kText = 1;  // InputType's classes. The rest are its variations and flags.
  constexpr int kNumber = 2;
  constexpr int kPhone = 3;
  switch (field.type) {
    case TextType::Plain:
      break;
    case TextType::Name:
      return kText | 0x60 | 0x2000;  // A person's, with capitals.
    case TextType::Email:
      return kText | 0x20;
    case TextType::Url:
      return kText | 0x10;
    case TextType::Password:
      return kText | 0x80;
    case TextType::Number:
      return kNumber;
    case TextType::Decimal:
      return kNumber | 0x1000 | 0x2000;  // With a sign and a point.
    case TextType::Phone:
      return kPhone;
    case TextType::Multiline:
      return kText | 0x20000;
  }
  return kText;
}

int ime_options_of(const TextField& field) {
  constexpr int kActions[] = {6, 2, 5, 3, 4};  // By TextAction.
  // Or in landscape the keyboard would cover the game with a field of its own.
  constexpr int kNoFullscreen = 0x2000000;
  constexpr int kNoEnterAction = 0x40000000;
  return kActions[static_cast<int>(field.action)] | kNoFullscreen |
         (field.type == TextType::Multiline ? kNoEnterAction : 0);
}

}  // namespace reprise::android
