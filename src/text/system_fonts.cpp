#include "text/system_fonts.h"

#include <hb.h>

#include <algorithm>
#include <span>

namespace reprise::text {
namespace {

constexpr std::size_t kMaxLanguages = 64;
constexpr std::size_t kMaxAnswers = 50'000;

// FNV-1a.
std::uint64_t hash(std::u32string_view cluster, bool emoji, std::string_view language) {
  std::uint64_t sum = 0xCBF29CE484222325;
  const auto add = [&](std::uint32_t value) { sum = (sum ^ value) * 0x100000001B3; };
  for (const char letter : language) add(static_cast<std::uint8_t>(letter));
  add(emoji ? 1 : 0);
  for (const char32_t character : cluster) add(character);
  return sum;
}

// The pages are the system's, shared with each program that uses the font.
Bytes map_file(const std::string& path) {
  const std::shared_ptr<hb_blob_t> blob(hb_blob_create_from_file(path.c_str()), hb_blob_destroy);
  unsigned size = 0;
  const char* bytes = hb_blob_get_data(blob.get(), &size);
  return {std::as_bytes(std::span(bytes, size)), blob};
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): only for the first character.
const Typeface* SystemFonts::find(std::u32string_view cluster, bool emoji,
                                  std::string_view language) {
  if (cluster.size() > 1 && !emoji) {
    const Typeface* of_base = find(cluster.substr(0, 1), false, language);
    if (of_base == nullptr || of_base->covers(cluster)) return of_base;
  }
  const std::uint64_t question = hash(cluster, emoji, language);
  if (const auto known = answers_.find(question); known != answers_.end()) return known->second;
  const Typeface* found = search(cluster, emoji, language);
  answers_.emplace(question, found);
  return found;
}

void SystemFonts::trim() {
  if (lists_.size() > kMaxLanguages) lists_.clear();
  if (answers_.size() > kMaxAnswers) answers_.clear();
}

const Typeface* SystemFonts::search(std::u32string_view cluster, bool emoji,
                                    std::string_view language) {
  auto list = lists_.find(language);
  if (list == lists_.end()) list = lists_.emplace(language, lister_(language)).first;
  for (const bool color : {emoji, !emoji}) {
    const Typeface* in_parts = nullptr;
    for (const SystemFont& font : list->second) {
      if (font.color != color || (font.may_have && !font.may_have(cluster.front()))) continue;
      const Typeface* typeface = open(font);
      if (typeface == nullptr || !typeface->covers(cluster)) continue;
      // Android keeps its flags in a font of their own, and their parts in the other too.
      if (!color || cluster.size() == 1 || typeface->joins(cluster)) return typeface;
      if (in_parts == nullptr) in_parts = typeface;
    }
    if (in_parts != nullptr) return in_parts;
  }
  return nullptr;
}

const Typeface* SystemFonts::open(const SystemFont& font) {
  const std::string name = std::to_string(font.index) + ' ' + font.path;
  if (const auto known = opened_.find(name); known != opened_.end()) return known->second.get();
  const auto typeface = Typeface::load(
      map_file(font.path), {.index = font.index, .axes = font.axes, .check_outlines = false});
  return opened_.emplace(name, typeface ? *typeface : nullptr).first->second.get();
}

}  // namespace reprise::text
