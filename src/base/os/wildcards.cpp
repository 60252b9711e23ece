#include "base/os/wildcards.h"

#include <fnmatch.h>

namespace reprise::os {

bool matches_wildcards(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), FNM_CASEFOLD) == 0;
}

}  // namespace reprise::os
