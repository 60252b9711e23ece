#pragma once

#include <memory>
#include <string>

#include "reprise/overlay.h"
#include "support/paths.h"
#include "text/typeface.h"

namespace reprise::test {

// From the packages in tools/setup/test-packages.txt.
inline const std::string kFonts = "/usr/share/fonts/truetype/";
constexpr const char* kLatin = "noto/NotoSans-Regular.ttf";
constexpr const char* kArabic = "noto/NotoNaskhArabic-Regular.ttf";
constexpr const char* kHebrew = "noto/NotoSansHebrew-Regular.ttf";
constexpr const char* kHindi = "noto/NotoSansDevanagari-Regular.ttf";
constexpr const char* kThai = "noto/NotoSansThai-Regular.ttf";
constexpr const char* kChinese = "wqy/wqy-microhei.ttc";
constexpr const char* kEmoji = "noto/NotoColorEmoji.ttf";

inline Bytes font_file(const std::string& name) { return Bytes::own(read_file(kFonts + name)); }
inline Font font_of(const std::string& name) { return *Font::load(font_file(name)); }
inline std::shared_ptr<const text::Typeface> typeface_of(const std::string& name) {
  return *text::Typeface::load(font_file(name));
}

}  // namespace reprise::test
