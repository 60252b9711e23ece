#include "stalls.h"

#include <chrono>
#include <future>
#include <mutex>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

namespace stalls {
namespace {

using namespace std::chrono_literals;

struct Stall {
  reprise::Role role = reprise::Role::Game;
  std::chrono::milliseconds length{};
};

struct State {
  std::mutex mutex;
  reprise::Engine* engine = nullptr;  // Null unless the game has started.
  std::chrono::milliseconds start_delay{};
  std::vector<Stall> waiting;  // For the game to start.
};

State& state() {
  static auto* const shared = new State;
  return *shared;
}

// The future is ready once the role sleeps, or if it never will.
std::future<void> post(reprise::Engine& engine, Stall stall) {
  const auto begun = std::make_shared<std::promise<void>>();
  std::future<void> future = begun->get_future();
  (void)engine.post(stall.role, [begun, stall] {
    begun->set_value();
    std::this_thread::sleep_for(stall.length);
  });
  return future;
}

}  // namespace

void game_started(reprise::Engine& engine) {
  std::unique_lock lock(state().mutex);
  const auto delay = std::exchange(state().start_delay, 0ms);
  lock.unlock();
  std::this_thread::sleep_for(delay);
  lock.lock();
  state().engine = &engine;
  for (const Stall& stall : std::exchange(state().waiting, {})) post(engine, stall);
}

void game_quit() {
  const std::lock_guard lock(state().mutex);
  state().engine = nullptr;
}

extern "C" REPRISE_API void reprise_game_stall(const char* role_name, int milliseconds) {
  const std::string_view name = role_name;
  const Stall stall{name == "render" ? reprise::Role::Render : reprise::Role::Game,
                    std::chrono::milliseconds(milliseconds)};
  std::unique_lock lock(state().mutex);
  if (name == "init") {
    state().start_delay = stall.length;
  } else if (state().engine == nullptr) {
    state().waiting.push_back(stall);
  } else {
    const std::future<void> begun = post(*state().engine, stall);
    lock.unlock();
    begun.wait_for(500ms);  // The role may still be stuck in an earlier stall.
  }
}

}  // namespace stalls
