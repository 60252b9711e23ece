#include "script/script.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "script/input_names.h"
#include "script/library.h"
#include "script/prelude.h"

namespace reprise::script {
namespace {

constexpr char kApp = 'a';  // In the registry, since a script may assign to the global.
constexpr std::string_view kStateMark = "RPLS1";
constexpr std::size_t kMostWaitingBytes = 4U << 20U;

}  // namespace

Script::Script(Engine& host, View& shown_in, std::shared_ptr<const Mount> files,
               const PackageOptions& given, std::function<void()> loaded)
    : Context(host, shown_in, given),
      tasks(*this),
      loads(*this, tasks, std::move(files), std::move(loaded)),
      saves(host.settings().data_dir, given.id, given.limits.save_bytes, host.log()),
      stepped_(vm.repeatable() || host.settings().threads == ThreadLayout::Manual) {}

Script::~Script() {
  try {
    flush_saves();
  } catch (const std::exception& error) {
    engine.log().error(error.what());
  }
}

void Script::open(std::string_view saved_state) {
  lua_State* lua = vm.main();
  open_library(lua);
  open_bindings(*this, lua);
  if (luaL_loadbufferx(lua, kPrelude.data(), kPrelude.size(), "=reprise", "t") != LUA_OK)
    lua_error(lua);
  lua_call(lua, 0, 0);

  lua_getglobal(lua, "app");
  lua_pushvalue(lua, 1);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &kApp);
  lua_pushinteger(lua, Package::kApiVersion);
  lua_setfield(lua, 1, "version");
  try {
    if (saved_state.starts_with(kStateMark))
      decode({*this, lua}, saved_state.substr(kStateMark.size()));
  } catch (const Fault&) {
    lua_settop(lua, 1);
  }
  if (lua_gettop(lua) == 1) {
    if (!saved_state.empty())
      engine.log().warning("a package's saved state is damaged; it starts anew");
    lua_newtable(lua);
  }
  lua_setfield(lua, 1, "state");
  lua_settop(lua, 0);
}

void Script::start(std::string_view saved_state) {
  open(saved_state);
  enter([this] {
    if (push_module(vm, vm.main(), loads.files(), "main.lua")) main_ = tasks.start(vm.main(), 0);
  });
}

void Script::enter(const std::function<void()>& work) {
  if (vm.failure()) return;
  vm.begin_callback();
  stage.begin_callback();
  sent_bytes_ = 0;
  rested_ = resting_since_.has_value();
  if (rested_) tasks.advance(std::chrono::duration<double>(Clock::now() - *resting_since_).count());
  resting_since_.reset();
  try {
    work();
    do {
      tasks.run_ready();
    } while (!vm.failure() && !thrown && tell_what_waited());
  } catch (const Fault& fault) {
    vm.fail(vm.main(), fault.is_limit ? ErrorCode::TooLarge : ErrorCode::BadData, fault.message);
  }
  if (thrown) std::rethrow_exception(thrown);
  if (vm.failure()) return;
  lua_settop(vm.main(), 0);
  loads.begin_next();
  if (saves_changed_ && (!running_ || tasks.now() >= next_flush_)) flush_saves();
  plan_next_frame();
}

void Script::count_sent(std::size_t bytes) {
  constexpr std::size_t kLineBytes = 128;
  sent_bytes_ += kLineBytes + bytes;
  if (sent_bytes_ > kMostWaitingBytes) {
    throw Fault{"the script is past its limit of 4 MiB sent and printed in one callback", true};
  }
}

void Script::flush_saves() {
  saves_changed_ = false;
  next_flush_ = tasks.now() + 1;  // Each write waits for the disk.
  if (const Result<> written = saves.flush(); !written) engine.log().error(written.error().message);
}

void Script::plan_next_frame() {
  constexpr double kSoon = 0.05;
  std::optional<double> due = tasks.next_due();
  if (saves_changed_) due = std::min(next_flush_, due.value_or(next_flush_));
  wants_frame_ =
      running_ && (has_callback("tick") || (due && (stepped_ || *due < tasks.now() + kSoon)));
  if (wants_frame_) return view.request_frame();
  if (!running_ || stepped_) return;
  resting_since_ = Clock::now();
  if (due) view.request_frame_after(static_cast<float>(*due - tasks.now()));
}

int Script::push_app_field(const char* name) {
  lua_State* lua = vm.main();
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &kApp);
  lua_pushstring(lua, name);
  const int type = lua_rawget(lua, -2);
  lua_remove(lua, -2);
  return type;
}

bool Script::has_callback(const char* name) {
  push_app_field(name);
  const bool found = lua_toboolean(vm.main(), -1) != 0;
  lua_pop(vm.main(), 1);
  return found;
}

// Makes a task of the callback, if there is one.
template <class... Values>
bool Script::tell(const char* name, const Values&... values) {
  if (!has_callback(name)) return false;
  if (push_app_field(name) != LUA_TFUNCTION) refuse(fmt::format("app.{} must be a function", name));
  [[maybe_unused]] const Call call(*this, vm.main());
  (call.push(values), ...);
  tasks.start(vm.main(), sizeof...(values));
  return true;
}

bool Script::tell_what_waited() {
  const Size size = view.size();
  const bool is_over = !tasks.exists(main_);
  if (owes_resize_ && size.width > 0) {
    const bool told = tell("resize", size.width, size.height);
    owes_resize_ = !told && !is_over;
    if (told) return true;
  }
  if (owes_resume_) {
    const bool told = tell("resume");
    owes_resume_ = !told && !is_over;
    if (told) return true;
  }
  if (owed_focus_) {
    const bool told = tell("focus", *owed_focus_);
    if (told || is_over) owed_focus_.reset();
    if (told) return true;
  }
  while (!messages_.empty()) {
    const bool told = tell("message", std::string_view(messages_.front()));
    if (!told && !is_over) break;
    message_bytes_ -= messages_.front().size() + sizeof(std::string);
    messages_.pop_front();
    if (told) return true;
  }
  if (!push_finalizer(vm.main())) return false;
  tasks.start(vm.main(), 1);
  return true;
}

void Script::tick(float seconds) {
  if (!running_) return;
  enter([this, seconds] {
    if (!rested_) tasks.advance(seconds);
    stage.drop_finished_voices();
    tasks.wake_due();
    tell("tick", double{seconds});
  });
}

void Script::input(const Input& input) {
  enter([&] {
    if (const auto* finger = std::get_if<Touch>(&input)) touch(*finger);
    if (const auto* key = std::get_if<Key>(&input)) {
      tell("key", std::string_view(name_of(key->code)), name_of(key->phase));
    }
    if (const auto* axis = std::get_if<Axis>(&input))
      tell("axis", name_of(axis->axis), double{axis->value});
  });
}

void Script::touch(const Touch& touch) {
  constexpr float kSlop = 8;  // In density-independent pixels, as on Android.
  const Vec2 point{touch.x, touch.y};
  tell("touch", name_of(touch.phase), double{point.x}, double{point.y}, touch.id);
  if (touch.phase == TouchPhase::Down) {
    if (finger_) {
      finger_->may_tap = false;
    } else {
      finger_ = {touch.id, point, point, true};
    }
    return;
  }
  if (!finger_ || finger_->id != touch.id) return;
  const float strayed = std::hypot(point.x - finger_->first.x, point.y - finger_->first.y);
  if (strayed > kSlop * view.display().density) finger_->may_tap = false;
  if (touch.phase == TouchPhase::Move) {
    if (finger_->may_tap) return;
    const Vec2 last = std::exchange(finger_->last, point);
    tell("drag", double{point.x - last.x}, double{point.y - last.y});
    return;
  }
  if (touch.phase == TouchPhase::Up && finger_->may_tap)
    tell("tap", double{point.x}, double{point.y});
  finger_.reset();
}

void Script::resize() {
  enter([this] { owes_resize_ = true; });
}

void Script::set_running(bool running) {
  if (running == running_) return;
  enter([this, running] {
    running_ = running;
    stage.hold_voices(!running);
    loads.hold(!running);
    const bool missed_resume = std::exchange(owes_resume_, running);
    if (!running && !missed_resume) tell("suspend");
  });
}

void Script::message(std::string_view text) {
  enter([&] {
    message_bytes_ += text.size() + sizeof(std::string);
    if (message_bytes_ > kMostWaitingBytes) {
      throw Fault{"too many messages wait for main.lua to set app.message", true};
    }
    messages_.emplace_back(text);
  });
}

void Script::focus(bool focused) {
  enter([this, focused] { owed_focus_ = focused; });
}

void Script::low_memory() {
  enter([this] { tell("low_memory"); });
  if (vm.failure()) return;
  stage.drop_finished_voices();
  lua_gc(vm.main(), LUA_GCCOLLECT);
}

void Script::quit() {
  set_running(false);
  loads.hold(true);
  enter([this] { tell("quit"); });
}

std::optional<std::string> Script::save() {
  if (vm.failure()) return std::nullopt;
  std::optional<std::string> state;
  vm.begin_callback();
  try {
    if (push_app_field("state") == LUA_TNIL) lua_newtable(vm.main());
    state = encode({*this, vm.main()}, -1, "app.state", options.limits.state_bytes)
                .insert(0, kStateMark);
  } catch (const Fault& fault) {
    vm.fail(vm.main(), fault.is_limit ? ErrorCode::TooLarge : ErrorCode::BadData, fault.message);
  }
  lua_settop(vm.main(), 0);
  if (saves_changed_) flush_saves();
  return state;
}

}  // namespace reprise::script
