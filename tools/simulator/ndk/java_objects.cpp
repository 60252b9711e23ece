#include "simulator/ndk/java_objects.h"

#include <sys/system_properties.h>

#include <algorithm>
#include <optional>

#include "simulator/extension.h"
#include "simulator/ndk/device.h"
#include "simulator/ndk/display.h"

namespace reprise::sim {
namespace {

// The values of WindowInsets.Type.
constexpr int system_bars_type = 0x07;
constexpr int keyboard_type = 0x08;
constexpr int cutout_type = 0x80;

// Modified UTF-8, as JNI has it, spells each UTF-16 unit by itself.
std::u16string to_utf16(std::string_view text) {
  std::u16string units;
  for (const unsigned char byte : text) {
    if ((byte & 0xc0) == 0x80 && !units.empty()) {
      units.back() = static_cast<char16_t>(units.back() << 6 | (byte & 0x3f));
    } else {
      units += static_cast<char16_t>(byte < 0x80 ? byte : byte & (byte < 0xe0 ? 0x1f : 0x0f));
    }
  }
  return units;
}

std::string property(const char* name) {
  char value[PROP_VALUE_MAX];
  __system_property_get(name, value);
  return value;
}

ARect largest_insets(int mask) {
  const ScreenInsets now = device().insets();
  ARect most{};
  for (const auto& [type, sides] :
       {std::pair(system_bars_type, now.bars), std::pair(keyboard_type, now.keyboard),
        std::pair(cutout_type, now.cutout)}) {
    if ((mask & type) == 0) continue;
    most = {std::max(most.left, sides.left), std::max(most.top, sides.top),
            std::max(most.right, sides.right), std::max(most.bottom, sides.bottom)};
  }
  return most;
}

// By the end of a name such as "left" or "getSafeInsetLeft".
int side_named(std::string_view name, const ARect& sides) {
  if (name == "left" || name.ends_with("Left")) return sides.left;
  if (name == "top" || name.ends_with("Top")) return sides.top;
  if (name == "right" || name.ends_with("Right")) return sides.right;
  return name == "bottom" || name.ends_with("Bottom") ? sides.bottom : 0;
}

std::optional<int> insets_answer(std::string_view name) {
  if (name == "systemBars") return system_bars_type;
  if (name == "ime") return keyboard_type;
  if (name == "displayCutout") return cutout_type;
  int mask = 0;
  if (name.starts_with("getSystemWindowInset")) mask = system_bars_type | keyboard_type;
  if (name.starts_with("getStableInset")) mask = system_bars_type;
  if (name.starts_with("getSafeInset")) mask = cutout_type;
  if (mask == 0) return std::nullopt;
  return side_named(name, largest_insets(mask));
}

}  // namespace

JavaObject& object_of(const void* reference) {
  static auto* const blank = new JavaObject;
  return reference != nullptr ? *static_cast<JavaObject*>(const_cast<void*>(reference)) : *blank;
}

JavaObject& make_string(std::string text) {
  auto* object = new JavaObject{std::move(text)};
  object->wide_text = to_utf16(object->text);
  return *object;
}

JavaObject* object_answer(const JavaObject& receiver, std::string_view name) {
  const std::string data = flag_value("--data-dir");
  if (name == "getFilesDir") return &make_string(data + "/files");
  if (name == "getCacheDir" || name == "getCodeCacheDir") return &make_string(data + "/cache");
  if (name == "getExternalFilesDir") return &make_string(data + "/external");
  if (name == "getObbDir") return &make_string(data + "/obb");
  if (name == "getAbsolutePath" || name == "getPath" || name == "getCanonicalPath" ||
      name == "toString") {
    return &make_string(receiver.text);
  }
  if (name == "getPackageName") return &make_string("com.example.game");
  if (name == "MODEL") return &make_string(property("ro.product.model"));
  if (name == "MANUFACTURER") return &make_string(property("ro.product.manufacturer"));
  if (name == "getWindow" || name == "getDecorView" || name == "getImeEditorInfo") {
    return new JavaObject{.activity = receiver.activity};
  }
  if (name == "getRootWindowInsets" && receiver.activity && !receiver.activity->attached) {
    return nullptr;
  }
  if (name == "getSupportedRefreshRates") {
    const std::vector<float> rates = refresh_rates();
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(rates.data());
    return new JavaObject{.length = static_cast<jsize>(rates.size()),
                          .elements = {bytes, bytes + rates.size() * sizeof(float)}};
  }
  if (name == "getDisplayCutout") {
    const ARect cutout = largest_insets(cutout_type);
    if (cutout.left + cutout.top + cutout.right + cutout.bottom == 0) return nullptr;
  }
  return &object_of(nullptr);
}

double number_answer(const JavaObject& receiver, std::string_view name) {
  if (const auto it = receiver.fields.find(name); it != receiver.fields.end()) return it->second;
  if (name == "SDK_INT") return api_level();
  if (name == "densityDpi" || name == "xdpi" || name == "ydpi") return device().density_dpi;
  if (name == "density") return device().density_dpi / 160.0;
  if (name == "widthPixels") return device().display_size.load().width;
  if (name == "heightPixels") return device().display_size.load().height;
  if (name == "getRotation") return display_rotation();
  if (name == "getRefreshRate") return refresh_rate();
  if (name == "isInMultiWindowMode") return device().in_multi_window ? 1 : 0;
  if (name == "isKeyguardLocked") return device().keyguard_locked ? 1 : 0;
  if (const ActivityStatus* activity = receiver.activity) {
    if (name == "hasWindowFocus") return activity->focused ? 1 : 0;
    if (name == "isFinishing") return activity->finishing ? 1 : 0;
    if (name == "isChangingConfigurations") return activity->relaunching ? 1 : 0;
    if (name == "actionId") return activity->editor_action_id;
  }
  return insets_answer(name).value_or(side_named(name, receiver.sides));
}

void act_on(const JavaObject& receiver, std::string_view name) {
  if (name.starts_with("finish") && receiver.activity) receiver.activity->request_finish();
}

void set_int_field(const JavaObject& receiver, std::string_view name, int value) {
  if (const auto it = receiver.fields.find(name); it != receiver.fields.end()) it->second = value;
  if (name == "actionId" && receiver.activity) receiver.activity->editor_action_id = value;
}

JavaObject& insets_of_types(int mask) { return *new JavaObject{.sides = largest_insets(mask)}; }

}  // namespace reprise::sim
