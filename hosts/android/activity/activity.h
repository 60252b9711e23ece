#pragma once

#include <android/rect.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "android/activity/input_translator.h"
#include "reprise/android.h"
#include "runtime/runtime.h"

struct ANativeWindow;

namespace reprise::android {

// The fields that ANativeActivity and GameActivity share. A path may be null.
struct ActivityFields {
  JavaVM* vm = nullptr;
  JNIEnv* env = nullptr;
  jobject object = nullptr;
  AAssetManager* assets = nullptr;
  const char* internal_data_path = nullptr;
  const char* external_data_path = nullptr;
  const char* obb_path = nullptr;
  int api_level = 0;
};

// One activity of either kind, which passes its callbacks on to the process's engine. It also asks
// Android what no callback tells; the engine decides what each event means. Thread: UI.
class Activity {
 public:
  explicit Activity(const ActivityFields& fields);
  virtual ~Activity() = default;

  // The first and the last call.
  void created(const void* saved_state, std::size_t size);
  void destroyed();

  void send(lifecycle::Event event);
  void resumed();
  void paused();
  void focus_changed(bool focused);
  std::string save_state();
  void trim_memory(int level);

  void window_created(ANativeWindow* window);
  void window_resized();
  void redraw_needed();
  void window_destroyed();

  // With the values of <android/configuration.h>.
  void set_configuration(int density_dpi, int orientation);
  void set_content_rect(const ARect& rect);
  // Where the game's view lies in the activity's window.
  void set_origin(const ARect& view);
  void set_insets(const Insets& safe_area, const Insets& keyboard);

  bool is_resumed() const { return resumed_; }
  bool has_focus() const { return focused_; }
  bool has_window() const { return window_ != nullptr; }
  const ARect& origin() const { return origin_; }

  InputTranslator& input() { return input_; }
  void send_input(const Input& input);
  // Otherwise the Java layer lends it one.
  virtual bool has_own_editor() const { return false; }
  // Nothing hides the keyboard.
  virtual void edit_text(const std::optional<TextRequest>& request) = 0;

  // These four may be called on any thread between `created` and `destroyed`.
  const JavaRef& object() const { return object_; }
  virtual void finish() = 0;
  virtual void show_keyboard(std::string_view text) = 0;
  virtual void hide_keyboard() = 0;

 protected:
  // Before each report of the display.
  virtual void read_insets() {}
  // A key that the open field takes has gone down.
  virtual void editing_key(KeyCode /*code*/) {}

  Display display_;

 private:
  void route(const Input& input);
  void read_launch_link(bool is_restored);
  void report_display();
  void check_visibility();

  Runtime& runtime_;
  const lifecycle::ActivityId id_;
  JNIEnv* const env_;
  const JavaRef object_;
  InputTranslator input_;
  std::shared_ptr<rhi::Window> window_;
  std::optional<ARect> content_rect_;
  ARect origin_{};
  bool has_link_ = false;
  bool resumed_ = false;
  bool focused_ = false;
  bool beside_another_ = false;
};

}  // namespace reprise::android
