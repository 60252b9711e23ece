#include "base/os/text.h"

#include <fnmatch.h>

#include <clocale>
#include <cstdlib>

namespace reprise::os {

bool matches_wildcards(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), FNM_CASEFOLD) == 0;
}

std::optional<float> parse_float(const std::string& text) {
  if (text.empty() || text.find_first_not_of("0123456789.eE+-") != std::string::npos) return {};
  locale_t classic = newlocale(LC_ALL_MASK, "C", nullptr);
  if (classic == nullptr) return {};
  char* end = nullptr;
  const float number = strtof_l(text.c_str(), &end, classic);
  freelocale(classic);
  return *end == '\0' ? std::optional(number) : std::nullopt;
}

}  // namespace reprise::os
