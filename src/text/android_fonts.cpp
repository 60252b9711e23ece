#include "base/os/language.h"
#include "text/android_font_list.h"

namespace reprise::text {

// AFontMatcher is only in Android 10 and later, and only in a process that runs an app. Every
// version has this file: Android 15 reads another, and keeps this one for apps.
std::vector<SystemFont> list_system_fonts(std::string_view language) {
  return read_android_font_list("/system/etc/fonts.xml", "/system/fonts",
                                language.empty() ? os::android_language() : std::string(language));
}

}  // namespace reprise::text
