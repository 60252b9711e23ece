#pragma once

#include <chrono>
#include <csetjmp>
#include <cstdint>
#include <lua.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/package.h"

static_assert(LUA_VERSION_NUM == 504, "packages are written for Lua 5.4");

namespace reprise::script {

// A Lua state, with limits on its memory and time.
//
// A limit is no Lua error, which a script could catch: `halt` jumps straight out to `run`, and the
// state is then only closed, as after os.exit. So a C function that calls `check`, like one that
// raises a Lua error, must have no destructor pending. Bindings keep to that through Call.
class Vm {
 public:
  enum class Outcome { Ended, Yielded, Failed };

  Vm(const PackageLimits& limits, bool repeatable);
  ~Vm();
  Vm(const Vm&) = delete;
  Vm& operator=(const Vm&) = delete;

  static Vm& of(lua_State* lua) {
    void* vm = nullptr;
    lua_getallocf(lua, &vm);
    return *static_cast<Vm*>(vm);
  }
  // No script runs on this thread.
  lua_State* main() const { return main_; }
  bool repeatable() const { return repeatable_; }
  std::uint64_t limit_bytes() const { return limits_.lua_bytes; }

  // Starts the time limit anew.
  void begin_callback();
  bool late();
  // For the loops in Lua's core that call no hook: see cmake/RepriseLua.cmake.
  bool cuts_short(bool raises);
  Outcome run(lua_State* thread, int arguments);
  // Pushes a chunk of text as a function, or else a message. An empty path is no file.
  bool compile(lua_State* lua, const std::string& path, std::string_view text);
  const std::vector<std::string>& files() const { return files_; }

  // Halts if a limit has been passed.
  void check(lua_State* lua);
  // The same, now and then: for each turn of a loop.
  void poll(lua_State* lua) {
    if (--countdown_ <= 0) check(lua);
  }
  [[noreturn]] void halt();
  // Before a thread runs, or goes on after another.
  void enter(lua_State* thread);
  std::size_t c_stack_bytes() const;
  // While it is off, the allocator refuses nothing, so that Lua raises no error.
  void enforce(bool on) { enforcing_ = on; }

  // Keeps the first failure, with the place where that thread stands.
  void fail(lua_State* thread, ErrorCode code, std::string_view message);
  void fail_for_time(lua_State* thread);
  const std::optional<PackageError>& failure() const { return failure_; }
  // The innermost line of the package's own, as "main.lua:3: ".
  static std::string where(lua_State* thread);
  bool has_place(std::string_view message) const;

  // In a repeatable VM, the order in which the blocks were allocated.
  static std::uint64_t serial_of(const void* block);
  bool closing() const { return closing_; }

 private:
  using Clock = std::chrono::steady_clock;

  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
  bool admits(std::size_t growth, std::size_t size);
  bool within_limits(lua_State* lua);
  bool resume(lua_State* thread, int arguments, int& status);
  int interval() const;
  void set_hook(lua_State* thread);

  const PackageLimits limits_;
  const bool repeatable_;
  lua_State* main_ = nullptr;
  lua_State* running_ = nullptr;
  std::jmp_buf* exit_ = nullptr;
  const void* stack_base_ = nullptr;
  std::optional<PackageError> failure_;
  std::vector<std::string> files_;

  std::uint64_t used_ = 0;
  std::uint64_t used_in_large_ = 0;
  std::uint64_t blocks_made_ = 0;
  std::size_t refused_size_ = 0;  // Until Lua has collected, asked again and got it.
  bool enforcing_ = false;
  bool closing_ = false;

  Clock::time_point look_at_;  // The processor's time cannot have run out before then.
  std::optional<std::chrono::nanoseconds> cpu_deadline_;
  bool late_ = false;
  int countdown_ = 0;
};

}  // namespace reprise::script
