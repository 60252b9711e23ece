#pragma once

#include <cstdint>
#include <string_view>

namespace reprise::text {

// As HarfBuzz's hb_script_t. 0 for what scripts share, such as digits, marks and punctuation.
std::uint32_t script_of(char32_t character);
bool is_space(char32_t character);
bool is_mark(char32_t character);
// Such as a joiner, a variation selector or a mark of direction.
bool is_invisible(char32_t character);
// Whether it must share a font and a line with the characters before it.
bool extends(std::u32string_view cluster, char32_t character);
// Whether it is shown in colour, where no font of the game's says otherwise.
bool is_emoji(std::u32string_view cluster);

// These take a tag in lower case. Of "pt-br", the first gives "pt".
std::string_view primary_language(std::string_view tag);
bool is_traditional_chinese(std::string_view tag);

}  // namespace reprise::text
