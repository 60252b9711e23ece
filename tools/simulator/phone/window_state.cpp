// Java's calls on an activity's window.

#include <unistd.h>

#include <utility>

#include "simulator/extension.h"
#include "simulator/phone/phone_state.h"

namespace reprise::sim {
namespace {

constexpr const char* cutout_field = "layoutInDisplayCutoutMode";

WindowState& window_of(const JavaCall& call) {
  return phone_state().windows[call.receiver.activity];
}

int first_int(const JavaCall& call) {
  return call.signature.starts_with("(I") ? static_cast<int>(call.number(0)) : 0;
}

// As on Android, only the UI thread may change a window.
void change_window(int level, const char* name, void (*change)(WindowState&, const JavaCall&)) {
  answer_from(level, name, [change](const JavaCall& call) {
    if (call.receiver.activity == nullptr) return jvalue{};
    if (gettid() == getpid()) {
      change(window_of(call), call);
    } else {
      throw_java("android.view.ViewRootImpl$CalledFromWrongThreadException");
    }
    return jvalue{};
  });
}

void exclude_gestures(WindowState& window, const JavaCall& call) {
  if (!call.receiver.activity->attached) return throw_java("java.lang.IllegalStateException");
  std::string& text = window.gesture_exclusion = "";
  std::size_t count = 0;
  for (const double side : call.object(0).numbers) {
    if (count > 0) text += count % 4 == 0 ? ", " : " ";
    text += std::to_string(static_cast<int>(side));
    ++count;
  }
  if (text.empty()) text = "none";
}

}  // namespace

void answer_window_calls() {
  using Call = const JavaCall&;
  change_window(1, "addFlags", [](WindowState& it, Call call) { it.flags |= first_int(call); });
  change_window(1, "clearFlags", [](WindowState& it, Call call) { it.flags &= ~first_int(call); });
  change_window(1, "setSystemUiVisibility",
                [](WindowState& it, Call call) { it.system_ui = first_int(call); });
  change_window(1, "hide", [](WindowState& it, Call call) { it.hidden_bars |= first_int(call); });
  change_window(1, "show", [](WindowState& it, Call call) { it.hidden_bars &= ~first_int(call); });
  change_window(1, "setAttributes", [](WindowState& it, Call call) {
    const auto mode = call.object(0).fields.find(cutout_field);
    if (mode != call.object(0).fields.end()) it.cutout_mode = mode->second;
  });
  change_window(29, "setSystemGestureExclusionRects", exclude_gestures);

  answer_from(1, "getSystemUiVisibility",
              [](Call call) { return jvalue{.i = window_of(call).system_ui}; });
  answer_from(30, "getWindowInsetsController", [](Call call) { return java_value(call.receiver); });
  answer_from(1, "getAttributes", [](Call call) {
    return java_value(*new JavaObject{.fields = {{cutout_field, window_of(call).cutout_mode}}});
  });
  answer_from(1, "getRequestedOrientation",
              [](Call call) { return jvalue{.i = window_of(call).orientation}; });
  answer_from(1, "setRequestedOrientation", [](Call call) {
    window_of(call).orientation = first_int(call);
    return jvalue{};
  });

  // A rectangle is its sides, and a list is the sides of all that it holds.
  answer_from(1, "android/graphics/Rect.<init>", [](Call call) {
    auto& rect = *new JavaObject;
    for (std::size_t i = 0; call.signature == "(IIII)V" && i < 4; ++i) {
      rect.numbers.push_back(call.number(i));
    }
    return java_value(rect);
  });
  answer_from(1, "java/util/ArrayList.<init>", [](Call) { return java_value(*new JavaObject); });
  answer_from(1, "add", [](Call call) {
    if (call.signature != "(Ljava/lang/Object;)Z") return java_value(call.receiver);
    const std::vector<double> sides = call.object(0).numbers;
    call.receiver.numbers.insert(call.receiver.numbers.end(), sides.begin(), sides.end());
    return jvalue{.z = JNI_TRUE};
  });
}

}  // namespace reprise::sim
