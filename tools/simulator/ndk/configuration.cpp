// What the phone says of itself: its configuration and its system properties.

#include <android/api-level.h>
#include <android/configuration.h>
#include <sys/system_properties.h>

#include <algorithm>
#include <cstring>

#include "simulator/extension.h"
#include "simulator/ndk/device.h"

using namespace reprise::sim;

// Each number, with the bit that AConfiguration_diff sets for it.
// clang-format off: it never settles on a layout for this list.
#define EACH_NUMBER(X)                           \
  X(Mcc, MCC)                                    \
  X(Mnc, MNC)                                    \
  X(Orientation, ORIENTATION)                    \
  X(Touchscreen, TOUCHSCREEN)                    \
  X(Density, DENSITY)                            \
  X(Keyboard, KEYBOARD)                          \
  X(Navigation, NAVIGATION)                      \
  X(KeysHidden, KEYBOARD_HIDDEN)                 \
  X(NavHidden, KEYBOARD_HIDDEN)                  \
  X(SdkVersion, VERSION)                         \
  X(ScreenSize, SCREEN_LAYOUT)                   \
  X(ScreenLong, SCREEN_LAYOUT)                   \
  X(ScreenRound, SCREEN_ROUND)                   \
  X(UiModeType, UI_MODE)                         \
  X(UiModeNight, UI_MODE)                        \
  X(ScreenWidthDp, SCREEN_SIZE)                  \
  X(ScreenHeightDp, SCREEN_SIZE)                 \
  X(SmallestScreenWidthDp, SMALLEST_SCREEN_SIZE) \
  X(LayoutDirection, LAYOUTDIR)
// clang-format on

struct AConfiguration {
#define FIELD(Name, BIT) int32_t Name = 0;
  EACH_NUMBER(FIELD)
  char language[2] = {};
  char country[2] = {};
};

namespace {

std::string property(const std::string& name) {
  const auto given = device().flags.find("--property " + name);
  if (given != device().flags.end()) return given->second;
  if (name == "ro.build.version.sdk") return std::to_string(api_level());
  if (name == "ro.sf.lcd_density") return std::to_string(device().density_dpi);
  if (name == "ro.product.model") return "Simulator";
  if (name == "ro.product.manufacturer" || name == "ro.product.brand") return "Reprise";
  if (name == "ro.product.device" || name == "ro.hardware") return "simulator";
  if (name == "ro.build.version.codename") return "REL";
  return "";
}

}  // namespace

extern "C" {

int __system_property_get(const char* name, char* value) {
  const std::size_t length = property(name).copy(value, PROP_VALUE_MAX - 1);
  value[length] = '\0';
  return static_cast<int>(length);
}

// Below 29, Bionic's header defines it, by the property.
#if __ANDROID_API__ >= 29
int android_get_device_api_level() { return api_level(); }
#endif
int android_get_application_target_sdk_version() { return api_level(); }

AConfiguration* AConfiguration_new() { return new AConfiguration; }
void AConfiguration_delete(AConfiguration* config) { delete config; }
void AConfiguration_copy(AConfiguration* to, AConfiguration* from) { *to = *from; }

void AConfiguration_fromAssetManager(AConfiguration* config, AAssetManager* /*manager*/) {
  const int density = device().density_dpi;
  const int orientation = device().orientation;
  const reprise::Size size = device().display_size;
  const int short_dp = std::min(size.width, size.height) * ACONFIGURATION_DENSITY_MEDIUM / density;
  const int long_dp = std::max(size.width, size.height) * ACONFIGURATION_DENSITY_MEDIUM / density;
  const bool landscape = orientation == ACONFIGURATION_ORIENTATION_LAND;
  *config = {.Orientation = orientation,
             .Touchscreen = ACONFIGURATION_TOUCHSCREEN_FINGER,
             .Density = density,
             .Keyboard = ACONFIGURATION_KEYBOARD_NOKEYS,
             .Navigation = ACONFIGURATION_NAVIGATION_NONAV,
             .KeysHidden = ACONFIGURATION_KEYSHIDDEN_SOFT,
             .NavHidden = ACONFIGURATION_NAVHIDDEN_YES,
             .SdkVersion = api_level(),
             .ScreenSize = ACONFIGURATION_SCREENSIZE_NORMAL,
             .ScreenLong = ACONFIGURATION_SCREENLONG_YES,
             .ScreenRound = ACONFIGURATION_SCREENROUND_NO,
             .UiModeType = ACONFIGURATION_UI_MODE_TYPE_NORMAL,
             .UiModeNight = ACONFIGURATION_UI_MODE_NIGHT_NO,
             .ScreenWidthDp = landscape ? long_dp : short_dp,
             .ScreenHeightDp = landscape ? short_dp : long_dp,
             .SmallestScreenWidthDp = short_dp,
             .LayoutDirection = ACONFIGURATION_LAYOUTDIR_LTR,
             .language = {'e', 'n'},
             .country = {'U', 'S'}};
}

#define ACCESSORS(Name, BIT)                                                        \
  int32_t AConfiguration_get##Name(AConfiguration* config) { return config->Name; } \
  void AConfiguration_set##Name(AConfiguration* config, int32_t value) { config->Name = value; }
EACH_NUMBER(ACCESSORS)

// Two letters, with no terminator.
void AConfiguration_getLanguage(AConfiguration* config, char* code) {
  std::memcpy(code, config->language, 2);
}
void AConfiguration_setLanguage(AConfiguration* config, const char* code) {
  std::memcpy(config->language, code, 2);
}
void AConfiguration_getCountry(AConfiguration* config, char* code) {
  std::memcpy(code, config->country, 2);
}
void AConfiguration_setCountry(AConfiguration* config, const char* code) {
  std::memcpy(config->country, code, 2);
}

int32_t AConfiguration_diff(AConfiguration* a, AConfiguration* b) {
  const bool same_locale =
      std::memcmp(a->language, b->language, 2) == 0 && std::memcmp(a->country, b->country, 2) == 0;
  int32_t bits = same_locale ? 0 : ACONFIGURATION_LOCALE;
#define COMPARE(Name, BIT) bits |= a->Name != b->Name ? ACONFIGURATION_##BIT : 0;
  EACH_NUMBER(COMPARE)
  return bits;
}

}  // extern "C"
