#include "files/decompose.h"

#include <cstddef>
#include <cstdint>
#include <iterator>

namespace reprise {
namespace {

constexpr char16_t kTable[] =
#include "files/decompositions.inc"
    ;

// The character's row, or null.
const char16_t* row_of(char16_t letter) {
  std::size_t low = 0;
  for (std::size_t high = std::size(kTable) / 3; low < high;) {
    const std::size_t middle = (low + high) / 2;
    if (kTable[middle * 3] < letter) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return kTable[low * 3] == letter ? &kTable[low * 3] : nullptr;
}

void append_parts(char16_t letter, std::string& text) {
  // A Hangul syllable is numbered by its first consonant, its vowel and its last consonant.
  if (const int syllable = letter - 0xAC00; syllable >= 0 && syllable < 19 * 21 * 28) {
    append_parts(0x1100 + syllable / (21 * 28), text);
    append_parts(0x1161 + syllable / 28 % 21, text);
    if (syllable % 28 != 0) append_parts(0x11A7 + syllable % 28, text);
  } else if (letter < 0x80) {
    text += static_cast<char>(letter);
  } else if (const char16_t* row = row_of(letter)) {
    append_parts(row[1], text);
    if (row[2] != 0) append_parts(row[2], text);
  } else {
    if (letter >= 0x800) text += static_cast<char>(0xE0 | letter >> 12);
    text += static_cast<char>((letter >= 0x800 ? 0x80 : 0xC0) | (letter >> 6 & 0x3F));
    text += static_cast<char>(0x80 | (letter & 0x3F));
  }
}

}  // namespace

std::string decompose(std::string_view text) {
  std::string parts;
  while (!text.empty()) {
    const auto byte = [text](std::size_t i) { return static_cast<std::uint8_t>(text[i]); };
    const auto continues = [&](std::size_t i) { return i < text.size() && byte(i) >> 6 == 2; };
    std::size_t length = 1;
    if (byte(0) >= 0xC2 && byte(0) < 0xE0 && continues(1)) {
      length = 2;
      append_parts((byte(0) & 0x1F) << 6 | (byte(1) & 0x3F), parts);
    } else if (byte(0) >> 4 == 0xE && continues(1) && continues(2) &&
               (byte(0) > 0xE0 || byte(1) >= 0xA0)) {
      length = 3;
      append_parts((byte(0) & 0xF) << 12 | (byte(1) & 0x3F) << 6 | (byte(2) & 0x3F), parts);
    } else {
      parts += text.front();
    }
    text.remove_prefix(length);
  }
  return parts;
}

}  // namespace reprise
