#include <fontconfig/fontconfig.h>

#include <memory>
#include <span>

#include "text/system_fonts.h"
#include "text/unicode.h"

namespace reprise::text {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void add(FcPattern* pattern, const char* property, const std::string& value) {
  FcPatternAddString(pattern, property, reinterpret_cast<const FcChar8*>(value.c_str()));
}

// Fontconfig tells the kinds of Chinese apart by country alone.
std::string fontconfig_language(std::string_view tag) {
  if (primary_language(tag) != "zh") return std::string(primary_language(tag));
  return is_traditional_chinese(tag) ? "zh-tw" : "zh-cn";
}

}  // namespace

std::vector<SystemFont> list_system_fonts(std::string_view language) {
  // A configuration of our own can be given back, and leaves a host's alone.
  const Owned<FcConfig> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  const Owned<FcPattern> wanted(FcPatternCreate(), FcPatternDestroy);
  if (!config || !wanted) return {};
  add(wanted.get(), FC_FAMILY, "sans-serif");
  if (!language.empty()) add(wanted.get(), FC_LANG, fontconfig_language(language));
  FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const Owned<FcFontSet> sorted(FcFontSort(config.get(), wanted.get(), FcFalse, nullptr, &result),
                                FcFontSetDestroy);
  if (!sorted) return {};

  std::vector<SystemFont> fonts;
  for (const FcPattern* font : std::span(sorted->fonts, sorted->nfont)) {
    FcChar8* path = nullptr;
    FcCharSet* characters = nullptr;
    if (FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch ||
        FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch) {
      continue;
    }
    int index = 0;
    FcBool color = FcFalse;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    FcPatternGetBool(font, FC_COLOR, 0, &color);
    const std::shared_ptr<FcCharSet> kept(FcCharSetCopy(characters), FcCharSetDestroy);
    fonts.push_back({.path = reinterpret_cast<const char*>(path),
                     .index = static_cast<std::uint32_t>(index),
                     .color = color != FcFalse,
                     .may_have = [kept](char32_t character) {
                       return FcCharSetHasChar(kept.get(), character) != FcFalse;
                     }});
  }
  return fonts;
}

}  // namespace reprise::text
