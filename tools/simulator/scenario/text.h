#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reprise/result.h"

namespace reprise::sim {

// A text file as UTF-8, without colour codes and no-break spaces. With a byte-order mark it may be
// UTF-16, as PowerShell writes it.
Result<std::string> decode_text(std::string bytes, const std::string& path);
Result<std::string> read_text(const std::string& path);

// Cuts the first line off `text`. Any of LF, CRLF, CR and old adb's CRCRLF ends it.
std::string_view take_line(std::string_view& text);
// Cuts the first word off `text`, with the blanks around it.
std::string_view take_word(std::string_view& text);
std::string_view trimmed(std::string_view text);

std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);

Error error_at(const std::string& path, int line, const std::string& cause);

}  // namespace reprise::sim
