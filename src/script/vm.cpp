#include "script/vm.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include "base/one_line.h"
#include "base/os/thread.h"

namespace reprise::script {
namespace {

constexpr std::size_t kLargeBlock = 16U << 10U;
constexpr std::size_t kSerialBytes = alignof(std::max_align_t);
constexpr std::size_t kMostMessageBytes = 1024;
constexpr int kMostLevels = 24;

bool is_own(const lua_Debug& frame) { return frame.source[0] == '@' && frame.currentline > 0; }

bool read_frame(lua_State* thread, int level, lua_Debug& frame) {
  return lua_getstack(thread, level, &frame) != 0 && lua_getinfo(thread, "Sln", &frame) != 0;
}

std::string traceback_of(lua_State* thread) {
  std::string text = "stack traceback:";
  lua_Debug frame;
  for (int level = 0; read_frame(thread, level, frame); ++level) {
    if (level == kMostLevels) return text + "\n  ...";
    if (!is_own(frame)) continue;
    const std::string place = *frame.what == 'm'      ? "the main chunk"
                              : frame.name != nullptr ? fmt::format("'{:.80}'", frame.name)
                                                      : "a function";
    text +=
        "\n  " + one_line(fmt::format("{}:{}: in {}", frame.source + 1, frame.currentline, place));
  }
  return text;
}

// Takes "main.lua:3: " from the front of a message, if it names one of the files. Lua cuts the
// front off a long name.
bool take_place(std::string_view& message, const std::vector<std::string>& files,
                PackageError& error) {
  const std::size_t end = message.find(".lua:");
  if (end == std::string_view::npos) return false;
  const std::string_view name = message.substr(0, end + 4);
  const auto file = std::ranges::find_if(files, [&](const std::string& it) {
    return name.starts_with("...") ? it.ends_with(name.substr(3)) : it == name;
  });
  const char* last = message.data() + message.size();
  int line = 0;
  const char* after = std::from_chars(message.data() + end + 5, last, line).ptr;
  const std::string_view rest(after, last - after);
  if (file == files.end() || line <= 0 || !rest.starts_with(": ")) return false;
  error.file = *file;
  error.line = line;
  message = rest.substr(2);
  return true;
}

}  // namespace

Vm::Vm(const PackageLimits& limits, bool repeatable) : limits_(limits), repeatable_(repeatable) {
  main_ = lua_newstate(allocate, this);
  if (main_ == nullptr) throw std::bad_alloc();
  std::memset(lua_getextraspace(main_), 0, LUA_EXTRASPACE);
  // Outside `run`, only the system's own lack of memory raises an error.
  lua_atpanic(main_, [](lua_State*) -> int { throw std::bad_alloc(); });
  begin_callback();
}

Vm::~Vm() {
  closing_ = true;
  lua_close(main_);
}

void* Vm::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  Vm& vm = *static_cast<Vm*>(self);
  const std::size_t header = vm.repeatable_ ? kSerialBytes : 0;
  char* start = block == nullptr ? nullptr : static_cast<char*>(block) - header;
  if (block == nullptr) old_size = 0;  // It was the object's type.
  if (size == 0) {
    std::free(start);
    start = nullptr;
  } else {
    const bool admitted = size <= old_size || vm.admits(size - old_size, size);
    void* moved = admitted ? std::realloc(start, size + header) : nullptr;
    if (moved == nullptr) {
      vm.refused_size_ = size;
      if (vm.running_ != nullptr) vm.set_hook(vm.running_);
      return nullptr;
    }
    if (size == vm.refused_size_) vm.refused_size_ = 0;
    if (header > 0 && block == nullptr) std::memcpy(moved, &++vm.blocks_made_, sizeof blocks_made_);
    start = static_cast<char*>(moved) + header;
  }
  vm.used_ = vm.used_ + size - old_size;
  if (old_size >= kLargeBlock) vm.used_in_large_ -= old_size;
  if (size >= kLargeBlock) vm.used_in_large_ += size;
  // Nothing else of Lua's may be called from here, so the hook does the rest.
  if (size > old_size && vm.running_ != nullptr &&
      (size >= kLargeBlock || vm.used_ > vm.limits_.lua_bytes)) {
    vm.set_hook(vm.running_);
  }
  return start;
}

// Some of what is in use is garbage, so there is room above the limit until the next check.
bool Vm::admits(std::size_t growth, std::size_t size) {
  if (!enforcing_) return true;
  const std::uint64_t most =
      limits_.lua_bytes + std::min(limits_.lua_bytes / 2, ~limits_.lua_bytes);
  return growth <= most - std::min(used_, most) && (size < kLargeBlock || !late());
}

std::uint64_t Vm::serial_of(const void* block) {
  std::uint64_t serial = 0;
  std::memcpy(&serial, static_cast<const char*>(block) - kSerialBytes, sizeof serial);
  return serial;
}

// One instruction may copy or compare a whole string or table, so large ones shorten the interval.
int Vm::interval() const {
  return static_cast<int>(std::clamp<std::uint64_t>((128U << 20U) / (used_in_large_ + 1), 1, 256));
}

void Vm::set_hook(lua_State* thread) {
  const bool urgent = late_ || refused_size_ > 0 || used_ > limits_.lua_bytes;
  const int count = urgent ? 1 : interval();
  countdown_ = std::min(countdown_, count);
  // Setting it starts the count again, which a loop could use to stay unseen.
  if (lua_gethookcount(thread) == count && lua_gethookmask(thread) != 0 && !urgent) return;
  if (!urgent && late()) return set_hook(thread);
  lua_sethook(
      thread, [](lua_State* lua, lua_Debug*) { of(lua).check(lua); },
      urgent ? LUA_MASKCOUNT | LUA_MASKRET : LUA_MASKCOUNT, count);
}

void Vm::enter(lua_State* thread) {
  running_ = thread;
  late();
  set_hook(thread);
}

void Vm::begin_callback() {
  late_ = false;
  cpu_deadline_.reset();
  look_at_ = Clock::now() + std::chrono::milliseconds(2);
}

// The limit is on processor time, so that a busy or frozen phone does not end a package. Reading
// that takes a system call, which a short callback never makes.
bool Vm::late() {
  if (late_) return true;
  const Clock::time_point now = Clock::now();
  if (now < look_at_) return false;
  const std::chrono::nanoseconds cpu = os::thread_cpu_time();
  if (!cpu_deadline_) {
    const float seconds =
        limits_.callback_seconds > 0 ? std::min(limits_.callback_seconds, 1e6F) : 0;
    cpu_deadline_ =
        cpu + std::chrono::ceil<std::chrono::nanoseconds>(std::chrono::duration<float>(seconds));
  }
  look_at_ = now + (*cpu_deadline_ - cpu);
  return late_ = cpu >= *cpu_deadline_;
}

bool Vm::cuts_short(bool raises) {
  if ((raises && !enforcing_) || !late()) return false;
  if (running_ != nullptr) set_hook(running_);
  return true;
}

// The tests also run a state that is no Vm's.
extern "C" int reprise_lua_is_late(void* vm, int raises) {
  return vm != nullptr && static_cast<Vm*>(vm)->cuts_short(raises != 0) ? 1 : 0;
}

bool Vm::within_limits(lua_State* lua) {
  if (refused_size_ == 0 && used_ > limits_.lua_bytes && !late_) lua_gc(main_, LUA_GCCOLLECT);
  if (late_ || (refused_size_ == 0 && used_ <= limits_.lua_bytes && late())) {
    fail_for_time(lua);
  } else if (refused_size_ > 0 || used_ > limits_.lua_bytes) {
    fail(lua, ErrorCode::TooLarge,
         fmt::format("the script is past its memory limit of {} KiB", limits_.lua_bytes >> 10U));
  }
  return !failure_;
}

void Vm::check(lua_State* lua) {
  if (!within_limits(lua)) halt();
  countdown_ = interval();
  set_hook(lua);
}

void Vm::halt() { std::longjmp(*exit_, 1); }

std::size_t Vm::c_stack_bytes() const {
  return reinterpret_cast<std::uintptr_t>(stack_base_) -
         reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
}

bool Vm::resume(lua_State* thread, int arguments, int& status) {
  std::jmp_buf exit;
  exit_ = &exit;
  stack_base_ = __builtin_frame_address(0);
  if (setjmp(exit) != 0) return false;
  int results = 0;
  status = lua_resume(thread, nullptr, arguments, &results);
  if (status == LUA_YIELD) lua_pop(thread, results);
  return true;
}

Vm::Outcome Vm::run(lua_State* thread, int arguments) {
  if (failure_) return Outcome::Failed;
  int status = LUA_OK;
  enter(thread);
  enforcing_ = true;
  const bool returned = resume(thread, arguments, status);
  enforcing_ = false;
  running_ = nullptr;
  exit_ = nullptr;
  if (!returned) return Outcome::Failed;
  const bool was_cut_short = late_ && status > LUA_YIELD;
  if ((refused_size_ > 0 || was_cut_short) && !within_limits(thread)) return Outcome::Failed;
  if (status == LUA_OK) return Outcome::Ended;
  if (status == LUA_YIELD) return Outcome::Yielded;
  if (lua_isstring(thread, -1) != 0) {
    std::size_t size = 0;
    const char* text = lua_tolstring(thread, -1, &size);
    fail(thread, ErrorCode::BadData, {text, size});
  } else {
    fail(thread, ErrorCode::BadData,
         fmt::format("the error is a {} value", luaL_typename(thread, -1)));
  }
  return Outcome::Failed;
}

bool Vm::compile(lua_State* lua, const std::string& path, std::string_view text) {
  if (!path.empty() && std::ranges::find(files_, path) == files_.end()) files_.push_back(path);
  const std::string name = path.empty() ? "=(load)" : "@" + path;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (text.starts_with("#!")) text.remove_prefix(std::min(text.find('\n'), text.size()));
  const char* refusal = nullptr;
  if (text.starts_with(LUA_SIGNATURE[0])) refusal = "bytecode is not allowed";
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
      text.substr(0, 2).find('\0') != std::string_view::npos) {
    refusal = "the text is UTF-16; save it as UTF-8";
  }
  if (refusal != nullptr) {
    lua_pushfstring(lua, "%s:1: %s", name.c_str() + 1, refusal);
    return false;
  }
  // In pieces, since some programs take quadratic time to compile.
  const auto read = [](lua_State* reader, void* rest, std::size_t* size) {
    std::string_view& left = *static_cast<std::string_view*>(rest);
    const std::string_view piece = left.substr(0, of(reader).late() ? 0 : 512);
    left.remove_prefix(piece.size());
    *size = piece.size();
    return piece.data();
  };
  const bool was_enforcing = std::exchange(enforcing_, true);
  const int status = lua_load(lua, read, &text, name.c_str(), "t");
  enforcing_ = was_enforcing;
  return within_limits(lua) && status == LUA_OK;
}

std::string Vm::where(lua_State* thread) {
  lua_Debug frame;
  for (int level = 0; level < kMostLevels && read_frame(thread, level, frame); ++level) {
    if (is_own(frame)) return fmt::format("{}:{}: ", frame.source + 1, frame.currentline);
  }
  return {};
}

bool Vm::has_place(std::string_view message) const {
  PackageError unused{};
  return take_place(message, files_, unused);
}

void Vm::fail_for_time(lua_State* thread) {
  fail(thread, ErrorCode::TooLarge,
       fmt::format("the script is past its time limit of {} ms for one callback",
                   std::llround(std::min(limits_.callback_seconds, 1e6F) * 1000)));
}

void Vm::fail(lua_State* thread, ErrorCode code, std::string_view message) {
  if (failure_) return;
  PackageError error{.error = {code, {}}, .file = "main.lua", .traceback = traceback_of(thread)};
  message = message.substr(0, kMostMessageBytes);
  if (message.starts_with("main.lua: ")) message.remove_prefix(error.file.size() + 2);
  if (!take_place(message, files_, error)) {
    const std::string place = where(thread);
    std::string_view rest = place;
    take_place(rest, files_, error);
  }
  const std::string line = error.line > 0 ? fmt::format(":{}", error.line) : "";
  error.error.message = one_line(fmt::format("{}{}: {}", error.file, line, message));
  failure_ = std::move(error);
}

}  // namespace reprise::script
