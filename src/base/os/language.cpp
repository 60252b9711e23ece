#include "base/os/language.h"

#include <sys/system_properties.h>

#include <array>

namespace reprise::os {

std::string android_language() {
  std::array<char, PROP_VALUE_MAX> tag{};
  // The first is set only once the user has chosen.
  if (__system_property_get("persist.sys.locale", tag.data()) <= 0) {
    __system_property_get("ro.product.locale", tag.data());
  }
  for (char& letter : tag) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return tag.data();
}

}  // namespace reprise::os
