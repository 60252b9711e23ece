#include "simulator/ndk/display.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <mutex>
#include <string>

#include "simulator/extension.h"

namespace reprise::sim {
namespace {

constexpr int usual_rate = 60;

struct Panel {
  std::atomic<int> rate = usual_rate;

  std::mutex mutex;  // Guards the rest.
  int highest = usual_rate;
  std::map<const ANativeWindow*, float> requests;
};

Panel& panel() {
  static auto* const instance = new Panel;
  return *instance;
}

// With the mutex held.
void choose_mode() {
  float wanted = 0;
  for (const auto& [window, hertz] : panel().requests) wanted = std::max(wanted, hertz);
  // Android 15 holds a game that has not asked to 60 Hz.
  bool usual_will_do = api_level() >= 35;
  if (wanted > 0) {
    const float refreshes = usual_rate / wanted;
    usual_will_do = refreshes > 0.99F && std::abs(refreshes - std::round(refreshes)) < 0.01F;
  }
  const int rate = usual_will_do ? std::min(usual_rate, panel().highest) : panel().highest;
  if (panel().rate.exchange(rate) == rate) return;
  log_line("SurfaceFlinger", "the display runs at " + std::to_string(rate) + " Hz");
}

}  // namespace

void set_highest_refresh_rate(int hertz) {
  const std::lock_guard lock(panel().mutex);
  panel().highest = hertz;
  choose_mode();
}

void request_frame_rate(const ANativeWindow* window, float hertz) {
  const std::lock_guard lock(panel().mutex);
  panel().requests.erase(window);
  if (hertz > 0) panel().requests.emplace(window, hertz);
  choose_mode();
}

int refresh_rate() { return panel().rate; }

std::chrono::nanoseconds vsync_period() {
  const int rate = refresh_rate();
  return std::chrono::nanoseconds((std::nano::den + rate / 2) / rate);
}

}  // namespace reprise::sim
