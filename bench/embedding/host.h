#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <mutex>
#include <stdexcept>
#include <string>
#include <string_view>

#include "figures.h"
#include "reprise/reprise.h"

namespace reprise::bench {

inline void check(reprise_result result) {
  if (result != REPRISE_OK) throw std::runtime_error(reprise_last_error());
}

// Counts of callbacks.
struct Heard {
  int ready = 0;
  int opened = 0;  // With success, since the last quit.
  int inactive = 0;
  int dormant = 0;
  int destroyed = 0;
  int captured = 0;
};

// A headless engine whose callbacks can be waited for with no delay and no allocation. Any warning,
// such as Vulkan's fallback, ends the program.
class Host {
 public:
  Host(const std::string& backend, const std::string& cache_dir) {
    const std::string arguments = "--gpu=" + backend;
    reprise_config config = {.struct_size = sizeof config,
                             .flags = REPRISE_CONFIG_HEADLESS,
                             .cache_dir = cache_dir.c_str(),
                             .arguments = arguments.c_str(),
                             .user = this};
    config.on_state = [](void* self, reprise_state state) {
      if (state == REPRISE_STATE_INACTIVE) hear(self, &Heard::inactive);
      if (state == REPRISE_STATE_DORMANT) hear(self, &Heard::dormant);
      if (state == REPRISE_STATE_DESTROYED) hear(self, &Heard::destroyed);
    };
    config.on_ready = [](void* self, reprise_view) { hear(self, &Heard::ready); };
    config.on_opened = [](void* self, reprise_view, reprise_result result, const char*) {
      if (result == REPRISE_OK) hear(self, &Heard::opened);
    };
    config.on_log = [](void*, int32_t level, const char* line) {
      if (level == REPRISE_LOG_INFO || std::string_view(line).starts_with("stall")) return;
      std::fprintf(stderr, "embedding_host: %s\n", line);
      std::_Exit(2);
    };
    check(reprise_create(&config, &engine_));
  }
  ~Host() { reprise_destroy(engine_); }
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  operator reprise_engine() const { return engine_; }

  int heard(int Heard::* count) {
    const std::lock_guard lock(mutex_);
    return heard_.*count;
  }

  void await(int Heard::* count, int goal) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait_for(lock, std::chrono::minutes(1), [&] { return heard_.*count >= goal; })) {
      throw std::runtime_error("a callback did not come");
    }
  }

  // Makes the call, and returns the milliseconds until its callback.
  template <class Call>
  double complete(int Heard::* count, const Call& call) {
    const int goal = heard(count) + 1;
    const auto began = std::chrono::steady_clock::now();
    check(call(engine_));
    await(count, goal);
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began)
        .count();
  }

  reprise_result attach(reprise_view view, int side = kSide) const {
    const reprise_surface surface = {sizeof surface, side, side};
    return reprise_attach(engine_, view, &surface);
  }

  std::uint64_t texture_bytes() const {
    reprise_memory memory = {sizeof memory};
    check(reprise_get_memory(engine_, &memory));
    return memory.gpu_textures;
  }

  reprise_result capture_small() {
    const auto done = [](void* self, reprise_result result, auto...) {
      if (result == REPRISE_OK) hear(self, &Heard::captured);
    };
    return reprise_capture(engine_, REPRISE_MAIN_VIEW, 8, 8, done, this);
  }

  std::uint64_t picture_hash(reprise_view view = REPRISE_MAIN_VIEW, int side = 0) {
    const auto done = [](void* self, reprise_result, const char*, const reprise_bitmap* bitmap) {
      static_cast<Host*>(self)->picture_ =
          bitmap == nullptr
              ? 0
              : std::hash<std::string_view>()({reinterpret_cast<const char*>(bitmap->rgba),
                                               4UL * bitmap->width * bitmap->height});
      hear(self, &Heard::captured);
    };
    complete(&Heard::captured, [&](reprise_engine engine) {
      return reprise_capture(engine, view, side, side, done, this);
    });
    return picture_;
  }

 private:
  static void hear(void* self, int Heard::* count) {
    Host& host = *static_cast<Host*>(self);
    const std::lock_guard lock(host.mutex_);
    ++(host.heard_.*count);
    if (count == &Heard::dormant) host.heard_.opened = 0;
    host.changed_.notify_one();
  }

  reprise_engine engine_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  Heard heard_;
  std::uint64_t picture_ = 0;
};

}  // namespace reprise::bench
