#include "simulator/phone/hardware.h"

#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "simulator/ndk/device.h"

namespace reprise::sim {
namespace {

struct Part {
  std::string kind;
  std::string what;
  Clock::time_point until;
};

struct Hardware {
  std::mutex mutex;
  std::map<const void*, Part> parts;
  bool is_watched = false;
};

Hardware& hardware() {
  static auto* const instance = new Hardware;
  return *instance;
}

// It ends with the last part, so that an idle process has no thread of ours that wakes.
void watch() {
  for (Hardware& it = hardware();; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
    const std::lock_guard lock(it.mutex);
    std::erase_if(it.parts, [](const auto& entry) { return entry.second.until <= Clock::now(); });
    it.is_watched = !it.parts.empty();
    if (!it.is_watched) return;
    for (const auto& [key, part] : it.parts) {
      tell_runner({MessageKind::PartOn, part.kind, part.what});
    }
  }
}

}  // namespace

void keep_on(const void* part, std::string_view kind, std::string what, Clock::time_point until) {
  const std::lock_guard lock(hardware().mutex);
  hardware().parts[part] = {std::string(kind), std::move(what), until};
  if (device().runner_pipe >= 0 && !std::exchange(hardware().is_watched, true)) {
    std::thread(watch).detach();
  }
}

void switch_off(const void* part) {
  const std::lock_guard lock(hardware().mutex);
  hardware().parts.erase(part);
}

bool is_on(const void* part) {
  const std::lock_guard lock(hardware().mutex);
  const auto found = hardware().parts.find(part);
  return found != hardware().parts.end() && found->second.until > Clock::now();
}

}  // namespace reprise::sim
