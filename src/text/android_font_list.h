#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/system_fonts.h"

namespace reprise::text {

// The upright regular font of each family in Android's fonts.xml that it falls back to: the
// default one, then those of the language, then the rest in the file's order.
std::vector<SystemFont> read_android_font_list(const std::string& path, const std::string& folder,
                                               std::string_view language);

}  // namespace reprise::text
