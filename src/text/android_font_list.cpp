#include "text/android_font_list.h"

#include <hb.h>
#include <tinyxml2.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "text/unicode.h"

namespace reprise::text {
namespace {

using tinyxml2::XMLElement;

std::string_view attribute(const XMLElement& element, const char* name) {
  const char* value = element.Attribute(name);
  return value != nullptr ? value : "";
}

// `languages` is such as "zh-Hant,zh-Bopo", or before Android 9 "zh-Hant zh-Bopo".
bool serves(std::string_view languages, std::string_view language) {
  if (primary_language(language) == "zh") {
    return languages.starts_with(is_traditional_chinese(language) ? "zh-Hant" : "zh-Hans");
  }
  return !language.empty() &&
         languages.substr(0, languages.find_first_of("-, ")) == primary_language(language);
}

// The fonts for these come last, and the files of a hundred other scripts need not be opened.
bool is_not_east_asian(char32_t character) {
  const auto script = static_cast<hb_script_t>(script_of(character));
  return script != HB_SCRIPT_HAN && script != HB_SCRIPT_HANGUL && script != HB_SCRIPT_HIRAGANA &&
         script != HB_SCRIPT_KATAKANA;
}

const XMLElement* regular_font(const XMLElement& family) {
  const XMLElement* best = nullptr;
  int least = 0;
  for (const XMLElement* font = family.FirstChildElement("font"); font != nullptr;
       font = font->NextSiblingElement("font")) {
    if (!attribute(*font, "fallbackFor").empty() || font->GetText() == nullptr) continue;
    const int distance = std::abs(std::clamp(font->IntAttribute("weight", 400), 0, 1000) - 400) +
                         (attribute(*font, "style") == "italic" ? 1000 : 0);
    if (best != nullptr && distance >= least) continue;
    best = font;
    least = distance;
  }
  return best;
}

SystemFont describe(const XMLElement& font, std::string_view languages, const std::string& folder) {
  constexpr std::string_view kSpace = " \t\r\n";
  std::string name = font.GetText();
  name.erase(0, name.find_first_not_of(kSpace));
  name.erase(name.find_last_not_of(kSpace) + 1);
  SystemFont described{.path = folder + '/' + name,
                       .index = font.UnsignedAttribute("index"),
                       .color = languages == "und-Zsye"};
  for (const XMLElement* axis = font.FirstChildElement("axis"); axis != nullptr;
       axis = axis->NextSiblingElement("axis")) {
    described.axes.push_back(
        {std::string(attribute(*axis, "tag")), axis->FloatAttribute("stylevalue")});
  }
  if (languages.starts_with("und-")) described.may_have = is_not_east_asian;
  return described;
}

}  // namespace

std::vector<SystemFont> read_android_font_list(const std::string& path, const std::string& folder,
                                               std::string_view language) {
  tinyxml2::XMLDocument document;
  if (document.LoadFile(path.c_str()) != tinyxml2::XML_SUCCESS) return {};
  const XMLElement* root = document.FirstChildElement("familyset");
  if (root == nullptr) return {};
  std::vector<SystemFont> fonts;
  std::ptrdiff_t preferred = 0;
  for (const XMLElement* family = root->FirstChildElement("family"); family != nullptr;
       family = family->NextSiblingElement("family")) {
    // An ignored family is an older stand-in for the one that follows it.
    const bool is_fallback = attribute(*family, "name").empty() && !family->BoolAttribute("ignore");
    const XMLElement* font = regular_font(*family);
    if (font == nullptr || (!fonts.empty() && !is_fallback)) continue;
    const std::string_view languages = attribute(*family, "lang");
    const bool is_preferred = fonts.empty() || serves(languages, language);
    fonts.insert(is_preferred ? fonts.begin() + preferred++ : fonts.end(),
                 describe(*font, languages, folder));
  }
  return fonts;
}

}  // namespace reprise::text
