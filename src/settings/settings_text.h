#pragma once

#include <string>
#include <string_view>

#include "reprise/files.h"
#include "reprise/result.h"

namespace reprise {

// Refuses text that is too long or not 8-bit.
Result<> check_settings_text(const std::string& source, std::string_view text);
// The checked text, without a byte order mark.
Result<std::string> read_settings_text(const File& file);

Error error_at(const std::string& source, std::size_t line, std::string_view cause);

}  // namespace reprise
