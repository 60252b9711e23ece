// Logs all that an Android host tells a game, and plays the part of its Java layer.
#include <android/looper.h>
#include <fmt/core.h>
#include <reprise/android.h>
#include <reprise/app.h>
#include <reprise/mixer.h>
#include <reprise/saves.h>
#include <reprise/scene.h>
#include <sched.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

#include <chrono>

#include "android/activity/java_bridge.h"

namespace {

using namespace reprise;

int java_requests = -1;  // An eventfd that carries a key's code to the UI thread.

void echo_to_game(void* /*user*/, const char* text, std::size_t size) {
  const std::string reply = "java heard " + std::string(text, size);
  reprise_game_send_message(reply.data(), reply.size());
}

int act_as_java(int descriptor, int /*events*/, void* /*data*/) {
  eventfd_t code = 0;
  eventfd_read(descriptor, &code);
  const int safe_area[] = {1, 2, 3, 4};
  const int keyboard[] = {0, 0, 0, 50};
  const auto key = static_cast<KeyCode>(code);
  if (key == KeyCode::B) reprise_game_back();
  if (key == KeyCode::I) reprise_game_set_insets(safe_area, keyboard);
  if (key == KeyCode::V) reprise_game_set_visible_without_focus(true);
  if (key == KeyCode::R) reprise_game_audio_route_changed();
  if (key == KeyCode::G) reprise_game_input_device_removed(3);  // The simulator's gamepad.
  if (key == KeyCode::M) {
    reprise_game_set_listener(echo_to_game, nullptr, nullptr);  // In place of the Java layer's.
    reprise_game_send_message("ping", 4);
  }
  return 1;
}

std::string text_of(const Insets& insets) {
  return fmt::format("{},{},{},{}", insets.left, insets.top, insets.right, insets.bottom);
}

class Inspector final : public App {
 public:
  void configure(Settings& settings) override { settings.game["source"] = "configure"; }

  Result<> start() override {
    const Settings& settings = engine().settings();
    const bool single = settings.threads == ThreadLayout::Single;
    say("start {} {}", ++starts_, single ? "single" : "pipelined");
    for (const auto& [key, value] : settings.game) say("setting {}={};", key, value);
    say("cache in {};", settings.cache_dir);
    engine().view().scene().set_background({0.5F, 0.25F, 0});
    for (const char* path : {"a.txt", "b.txt", "c.txt", "../a.txt"}) show_file(path);
    for (const android::SkippedFile& file : android::skipped_obb_files()) {
      say("skipped {}", file.path.substr(file.path.rfind('/') + 1));
    }

    const android::Process& process = android::process();
    say("process api={} java={}", process.api_level,
        process.vm && process.class_loader && process.assets && android::jni());
    activity_ = android::current_activity().get();
    android::on_activity_changed([this] {
      const jobject last = std::exchange(activity_, android::current_activity().get());
      if (activity_ != last) say("activity {}", activity_ != nullptr ? "replaced" : "gone");
    });
    const Result<Save> save = engine().saves().read("slot");
    say("slot {}", save ? save->data : "empty");
    return {};
  }

  std::string save() override { return state_; }
  void restore(std::string_view state) override { say("restored {} bytes", state.size()); }
  void quit() override { say("quit"); }
  void low_memory(MemoryPressure pressure) override { say("memory {}", int(pressure)); }

  void message(std::string_view text) override {
    say("message {}", text);
    if (text == "ping") (void)engine().send_message("pong");
  }

  void resize(View& view) override {
    const Display& display = view.display();
    say("display {}x{} density={} {} content={} safe={} keyboard={}", view.size().width,
        view.size().height, display.density,
        display.orientation == Orientation::Portrait ? "portrait" : "landscape",
        text_of(display.content), text_of(display.safe_area), text_of(display.keyboard));
  }

  void input(View& /*view*/, const Input& input) override {
    std::visit([this](const auto& event) { on(event); }, input);
  }

 private:
  template <class... Arguments>
  void say(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    engine().log().info("game: " + fmt::format(format, std::forward<Arguments>(arguments)...));
  }

  void show_file(const char* path) {
    const Result<std::shared_ptr<File>> file = engine().files().open(path);
    say("file {}: {}", path, file ? (*file)->map()->text() : file.error().message);
  }

  void on(const Touch& touch) {
    constexpr const char* kPhases[] = {"down", "move", "up", "cancel"};
    const auto age = std::chrono::steady_clock::now().time_since_epoch() -
                     std::chrono::nanoseconds(touch.time_ns);
    say("touch {} {} at {},{} history={} {}", kPhases[int(touch.phase)], touch.id, touch.x, touch.y,
        touch.history.size(), abs(age) < std::chrono::seconds(10) ? "fresh" : "stale");
  }
  void on(const Axis& axis) { say("axis {}={}", int(axis.axis), axis.value); }
  void on(const Text& text) { say("text {}", text.utf8); }

  void on(const Key& key) {
    constexpr const char* kPhases[] = {"down", "repeat", "up", "cancel"};
    say("key {} {} #{}", kPhases[int(key.phase)], int(key.code), ++keys_);
    if (key.phase != KeyPhase::Up) return;
    if (key.code == KeyCode::S) {
      say("saved {}", bool(engine().saves().write("slot", {1, "level 2"})));
    } else if (key.code == KeyCode::L || key.code == KeyCode::X) {
      state_.assign(key.code == KeyCode::X ? 3'000'000 : 256 * 1024, 'x');
      const Result<> refreshed = engine().refresh_saved_state();
      say("snapshot {}", refreshed ? "taken" : "refused");
    } else if (key.code == KeyCode::T) {
      say_placement("game");
      (void)engine().post(Role::Render, [this] { say_placement("render"); });
    } else if (key.code == KeyCode::U) {
      struct Watched final : Mount {
        Result<std::shared_ptr<File>> open(std::string_view /*path*/) const override {
          game->say_placement("loader");
          return Error{ErrorCode::NotFound, "nothing"};
        }
        Inspector* game = nullptr;
      };
      const auto mount = std::make_shared<Watched>();
      mount->game = this;
      engine().load_model(mount, "a.glb", [](const auto& /*model*/) {});
    } else if (key.code == KeyCode::P) {
      const std::vector<float> level(200, 0.1F);
      say("plays {}", bool(engine().mixer().play(*Sound::from_samples(level, {}), {.loop = true})));
    } else if (key.code == KeyCode::K) {
      android::show_keyboard("Ann");
      android::hide_keyboard();
      say("keyboard shown and hidden");
    } else if (key.code == KeyCode::E) {
      android::show_keyboard("");
    } else if (key.code != KeyCode::Back && key.code != KeyCode::Enter) {
      eventfd_write(java_requests, static_cast<eventfd_t>(key.code));
    }
  }

  void say_placement(const char* role) {
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    say("{} thread cores={} nice={}", role, CPU_COUNT(&cores), getpriority(PRIO_PROCESS, gettid()));
  }

  int starts_ = 0;
  int keys_ = 0;
  std::string state_;
  jobject activity_ = nullptr;  // Only compared.
};

}  // namespace

extern "C" REPRISE_API jint JNI_OnLoad(JavaVM* /*vm*/, void* /*reserved*/) {
  java_requests = eventfd(0, EFD_CLOEXEC);
  ALooper_addFd(ALooper_forThread(), java_requests, ALOOPER_POLL_CALLBACK, ALOOPER_EVENT_INPUT,
                act_as_java, nullptr);
  return JNI_VERSION_1_6;
}

REPRISE_APP(Inspector)
