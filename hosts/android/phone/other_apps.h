#pragma once

#include <string>
#include <string_view>

#include "reprise/result.h"

// What passes between a game and other apps. Thread: UI.
namespace reprise::android {

// Its text is empty.
Result<std::string> view_url(std::string_view url);
void write_clipboard(std::string_view text);
Result<std::string> clipboard_text();

}  // namespace reprise::android
