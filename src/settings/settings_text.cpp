#include "settings/settings_text.h"

#include <fmt/core.h>

#include <algorithm>

namespace reprise {
namespace {

constexpr std::size_t kMaxBytes = 64U << 10U;

}  // namespace

Result<> check_settings_text(const std::string& source, std::string_view text) {
  if (text.size() > kMaxBytes) return Error{ErrorCode::TooLarge, source + ": larger than 64 KiB"};
  if (text.find('\0') != std::string_view::npos) {
    return Error{ErrorCode::BadData, source + ": binary or UTF-16; save it as UTF-8 text"};
  }
  return {};
}

Result<std::string> read_settings_text(const File& file) {
  std::string text(std::min<std::uint64_t>(file.size(), kMaxBytes + 1), '\0');
  const Result<std::size_t> count = file.read(0, std::as_writable_bytes(std::span(text)));
  if (!count) return count.error();
  text.resize(*count);
  if (const Result<> checked = check_settings_text(file.name(), text); !checked) {
    return checked.error();
  }
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

Error error_at(const std::string& source, std::size_t line, std::string_view cause) {
  return {ErrorCode::InvalidArgument, fmt::format("{}:{}: {}", source, line, cause)};
}

}  // namespace reprise
