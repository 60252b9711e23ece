#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "reprise/package.h"
#include "script/call.h"
#include "script/loads.h"
#include "script/stage.h"
#include "script/tasks.h"
#include "script/values.h"
#include "script/vm.h"

namespace reprise::script {

// One run of a package, from its main.lua to its end. After any call, `vm.failure()` may say that
// it is over. Thread: the Game role.
class Script : public Context {
 public:
  // `loaded` is that of Loads.
  Script(Engine& host, View& shown_in, std::shared_ptr<const Mount> files,
         const PackageOptions& given, std::function<void()> loaded);
  ~Script();
  Script(const Script&) = delete;
  Script& operator=(const Script&) = delete;

  static Script& of(const Call& call) { return static_cast<Script&>(call.script); }

  void start(std::string_view saved_state);
  void tick(float seconds);
  void input(const Input& input);
  void resize();
  // Goes on with the task whose asset has come.
  void deliver_load() {
    enter([this] { loads.deliver(); });
  }
  void set_running(bool running);
  void message(std::string_view text);
  void focus(bool focused);
  void low_memory();
  void quit();
  // Nothing if it fails.
  std::optional<std::string> save();
  bool wants_frame() const { return wants_frame_; }
  bool has_callback(const char* name);

  // Runs `work` and then every task that is ready, within one time limit.
  void enter(const std::function<void()>& work);
  // Of a message or a printed line, which the host may have to queue.
  void count_sent(std::size_t bytes);
  void note_saves_changed() { saves_changed_ = true; }

  Tasks tasks;
  Loads loads;
  SaveStore saves;

 private:
  using Clock = std::chrono::steady_clock;

  void open(std::string_view saved_state);
  int push_app_field(const char* name);
  template <class... Values>
  bool tell(const char* name, const Values&... values);
  void touch(const Touch& touch);
  bool tell_what_waited();
  void flush_saves();
  void plan_next_frame();

  // Whether only ticks move the time on. Otherwise it also passes while no frame is wanted.
  const bool stepped_;
  std::optional<Clock::time_point> resting_since_;
  bool rested_ = false;  // Before this callback.
  bool running_ = false;
  bool wants_frame_ = false;

  // What came before main.lua had set the callback for it.
  TaskId main_ = 0;
  bool owes_resume_ = false;
  bool owes_resize_ = true;
  std::optional<bool> owed_focus_;
  std::deque<std::string> messages_;
  std::size_t message_bytes_ = 0;

  struct Finger {
    int id;
    Vec2 first;
    Vec2 last;
    bool may_tap;
  };
  std::optional<Finger> finger_;

  std::size_t sent_bytes_ = 0;  // In this callback.
  bool saves_changed_ = false;
  double next_flush_ = 0;
};

}  // namespace reprise::script
