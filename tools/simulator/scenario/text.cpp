#include "simulator/scenario/text.h"

#include <iconv.h>

#include <algorithm>
#include <cctype>

#include "simulator/link/files.h"

namespace reprise::sim {
namespace {

constexpr std::string_view blanks = " \t";

Result<std::string> from_utf16(std::string bytes, const std::string& path) {
  std::string text(bytes.size() * 3 / 2, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", bytes.starts_with("\xff") ? "UTF-16LE" : "UTF-16BE");
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left > 0) return Error{ErrorCode::BadData, path + ": is not valid UTF-16"};
  text.resize(text.size() - out_left);
  return text;
}

template <class Change>
std::string each_letter(std::string_view text, const Change& change) {
  std::string result(text);
  std::transform(result.begin(), result.end(), result.begin(), change);
  return result;
}

// Undoes what nobody sees: a terminal's colour codes, and a web page's no-break spaces.
std::string as_seen(std::string text) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\x1b' && text[at + 1] == '[') {
      const std::size_t end = text.find_first_not_of("0123456789;", at + 2);
      if (end != std::string::npos && text[end] == 'm') {
        at = end;
        continue;
      }
    }
    if (text[at] == '\xc2' && text[at + 1] == '\xa0') text[++at] = ' ';
    text[kept++] = text[at];
  }
  text.resize(kept);
  return text;
}

}  // namespace

Result<std::string> decode_text(std::string bytes, const std::string& path) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    auto text = from_utf16(std::move(bytes), path);
    if (!text) return text;
    bytes = std::move(*text);
  }
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  return as_seen(std::move(bytes));
}

Result<std::string> read_text(const std::string& path) {
  auto bytes = read_bytes(path, 256);
  if (!bytes) return bytes;
  return decode_text(std::move(*bytes), path);
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  for (const std::string_view ending : {"\r\r\n", "\r\n", "\n", "\r"}) {
    if (!text.starts_with(ending)) continue;
    text.remove_prefix(ending.size());
    break;
  }
  return line;
}

std::string_view take_word(std::string_view& text) {
  text = trimmed(text);
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text = trimmed(text.substr(word.size()));
  return word;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) {
  return each_letter(text, [](unsigned char letter) { return std::tolower(letter); });
}

std::string upper_case(std::string_view text) {
  return each_letter(text, [](unsigned char letter) { return std::toupper(letter); });
}

Error error_at(const std::string& path, int line, const std::string& cause) {
  return {ErrorCode::BadData, path + ":" + std::to_string(line) + ": " + cause};
}

}  // namespace reprise::sim
