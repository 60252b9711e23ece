#pragma once

#include <cstdint>
#include <string_view>

#include "reprise/input_devices.h"

namespace reprise::android {

// A field as Android's editors report it: places count UTF-16 units, and are -1 for none.
struct EditorText {
  Text to_event(std::uint32_t field) const;

  std::string_view utf8;
  int selection_start = -1;
  int selection_end = -1;
  int composing_start = -1;
  int composing_end = -1;
};

int utf16_length(std::string_view utf8);

// The values of EditorInfo's inputType and imeOptions.
int input_type_of(const TextField& field);
int ime_options_of(const TextField& field);

}  // namespace reprise::android
