#include "android/services/android_host.h"

#include <android/log.h>
#include <android/trace.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/system_properties.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <system_error>
#include <vector>

#include "android/audio/android_audio.h"
#include "android/services/choreographer_pump.h"
#include "android/services/optional_symbol.h"
#include "android/services/power.h"
#include "base/thread_role.h"
#include "gpu/platforms.h"
#include "rhi/device.h"

namespace reprise::android {
namespace {

std::string system_property(const char* name) {
  std::array<char, PROP_VALUE_MAX> value{};
  __system_property_get(name, value.data());
  return value.data();
}

// An empty list allows every core.
bool pin_this_thread(const std::vector<int>& cores) {
  cpu_set_t set;
  CPU_ZERO(&set);
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (cores.empty() || std::find(cores.begin(), cores.end(), core) != cores.end()) {
      CPU_SET(core, &set);
    }
  }
  return sched_setaffinity(0, sizeof set, &set) == 0;
}

}  // namespace

Log logcat() {
  return Log([](LogLevel level, const std::string& line) {
    int priority = ANDROID_LOG_INFO;
    if (level == LogLevel::Warning) priority = ANDROID_LOG_WARN;
    if (level == LogLevel::Error) priority = ANDROID_LOG_ERROR;
    __android_log_write(priority, "Reprise", line.c_str());
  });
}

DeviceFacts device_facts() {
  DeviceFacts facts{.model = system_property("ro.product.model")};
  const std::string level = system_property("ro.build.version.sdk");
  std::from_chars(level.data(), level.data() + level.size(), facts.api_level);
  facts.find_gpu_name = [] { return rhi::find_gpu_name(make_android_gpu_platform()); };
  return facts;
}

std::unique_ptr<EventPump> AndroidHost::make_event_pump() { return make_choreographer_pump(); }

// A thread starts with the cores of the one that made it.
void AndroidHost::thread_started() noexcept {
  if (pinned_a_thread_) pin_this_thread({});
}

void AndroidHost::place_thread(Role role, const ThreadSettings& settings) {
  const auto thread_of = [this](Role it) -> auto& { return threads_.at(static_cast<int>(it)); };
  // Those of the last start have ended, and this one may do without them.
  if (role == Role::Game) thread_of(Role::Render) = thread_of(Role::Rhi) = 0;
  if (role != Role::Event) thread_of(role) = gettid();
  const auto warn = [role](const char* key) {
    const std::string cause = std::generic_category().message(errno);
    logcat().warning(fmt::format("roles.{}.{} is ignored: {}", role_name(role), key, cause));
  };
  if (!settings.cores.empty()) {
    pinned_a_thread_ = true;
    if (!pin_this_thread(settings.cores)) warn("cores");
  } else if (role == Role::Event) {
    thread_started();  // It still has the cores of the last start.
  }
  if (settings.priority && setpriority(PRIO_PROCESS, gettid(), *settings.priority) != 0) {
    warn("priority");
  }
}

std::shared_ptr<rhi::Platform> AndroidHost::gpu_platform() { return make_android_gpu_platform(); }

std::shared_ptr<AudioPlatform> AndroidHost::audio_platform() {
  return android_audio_platform(device_facts().api_level);
}

std::unique_ptr<WorkHints> AndroidHost::open_work_hints(Clock::duration target) {
  std::vector<std::int32_t> threads(threads_.begin(), threads_.end());
  std::erase(threads, 0);
  return android::open_work_hints(threads, target);
}

ThermalStatus AndroidHost::thermal_status() { return read_thermal_status(); }

void AndroidHost::return_freed_pages() {
  // The first is glibc's, under the simulator. Bionic knows M_PURGE from API 28.
  constexpr int kPurge = -101;
  if (auto* trim = optional_symbol<int(std::size_t)>("malloc_trim")) {
    trim(0);
  } else if (auto* set_option = optional_symbol<int(int, int)>("mallopt")) {
    set_option(kPurge, 0);
  }
}

AndroidHost::SystemTrace::SystemTrace()
    : set_counter_(optional_symbol<void(const char*, std::int64_t)>("ATrace_setCounter")) {}

void AndroidHost::SystemTrace::begin(const char* name) { ATrace_beginSection(name); }

void AndroidHost::SystemTrace::end() { ATrace_endSection(); }

void AndroidHost::SystemTrace::counter(const char* name, std::int64_t value) {
  if (set_counter_ != nullptr) set_counter_(name, value);
}

}  // namespace reprise::android
