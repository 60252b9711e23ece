#include "base/one_line.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/utf8.h"

namespace reprise {

std::string one_line(std::string_view text) {
  std::string line;
  line.reserve(text.size());
  while (!text.empty()) {
    const auto code = static_cast<unsigned char>(text.front());
    const std::size_t length = code < 0x20 || code == 0x7f ? 0 : utf8_length(text);
    line += length == 0 ? fmt::format("\\x{:02x}", code) : std::string(text.substr(0, length));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return line;
}

}  // namespace reprise
