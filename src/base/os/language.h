#pragma once

#include <string>

namespace reprise::os {

// The language that the phone is set to, in lower case, such as "zh-hant-tw". Only on Android.
std::string android_language();

}  // namespace reprise::os
