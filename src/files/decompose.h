#pragma once

#include <string>
#include <string_view>

namespace reprise {

// Splits each letter of UTF-8 text into its base and its marks, as macOS spells the names of files,
// so that "é" as one character and as two compare equal. Other bytes stay as they are.
//
// This is Unicode's canonical decomposition for the Basic Multilingual Plane, but for the CJK
// compatibility ideographs, which macOS leaves alone too. Marks keep their order. The libraries
// that have it bring 300 KB of tables, a fifth of a game's size.
std::string decompose(std::string_view text);

}  // namespace reprise
