#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "text/typeface.h"

namespace reprise::text {

struct SystemFont {
  std::string path;
  std::uint32_t index = 0;
  std::vector<Axis> axes;
  bool color = false;
  std::function<bool(char32_t)> may_have;  // Where that is known without opening the file.
};

// The best first, for a language in lower case, or for the user's. Each system has its own.
std::vector<SystemFont> list_system_fonts(std::string_view language);

// Finds the system's font for a character. It reads nothing until it is asked, maps the files that
// it must look into, and allocates only for a new question. Thread: one at a time.
class SystemFonts {
 public:
  using Lister = std::vector<SystemFont> (*)(std::string_view language);

  explicit SystemFonts(Lister lister = list_system_fonts) : lister_(lister) {}

  // Null if no font covers the cluster.
  const Typeface* find(std::u32string_view cluster, bool emoji, std::string_view language);
  // Forgets its lists and answers if they have grown large.
  void trim();

 private:
  const Typeface* search(std::u32string_view cluster, bool emoji, std::string_view language);
  const Typeface* open(const SystemFont& font);

  Lister lister_;
  std::map<std::string, std::vector<SystemFont>, std::less<>> lists_;  // By language.
  std::map<std::string, std::shared_ptr<const Typeface>, std::less<>> opened_;
  std::map<std::uint64_t, const Typeface*> answers_;  // By a hash of the question.
};

}  // namespace reprise::text
