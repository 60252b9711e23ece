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
  std::atomic<double> rate = usual_rate;

  std::mutex mutex;  // Guards the rest.
  double highest = usual_rate;
  std::map<const ANativeWindow*, float> requests;
};

Panel& panel() {
  static auto* const instance = new Panel;
  return *instance;
}

// These two need the mutex.
double lowest_rate() { return panel().highest < 65 ? panel().highest : usual_rate; }

void choose_mode() {
  float wanted = 0;
  for (const auto& [window, hertz] : panel().requests) wanted = std::max(wanted, hertz);
  // Android 15 holds a game that has not asked to 60 Hz.
  bool usual_will_do = api_level() >= 35;
  if (wanted > 0) {
    const float refreshes = usual_rate / wanted;
    usual_will_do = refreshes > 0.99F && std::abs(refreshes - std::round(refreshes)) < 0.01F;
  }
  const double rate = usual_will_do ? lowest_rate() : panel().highest;
  if (panel().rate.exchange(rate) == rate) return;
  log_line("SurfaceFlinger", "the display runs at " + std::to_string(std::lround(rate)) + " Hz");
}

}  // namespace

void set_highest_refresh_rate(double hertz) {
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

double refresh_rate() { return panel().rate; }

std::vector<float> refresh_rates() {
  const std::lock_guard lock(panel().mutex);
  std::vector rates = {static_cast<float>(lowest_rate())};
  if (panel().highest > lowest_rate()) rates.push_back(static_cast<float>(panel().highest));
  return rates;
}

std::chrono::nanoseconds vsync_period() {
  return std::chrono::nanoseconds(std::llround(std::nano::den / refresh_rate()));
}

}  // namespace reprise::sim
