#include "simulator/ndk/device.h"

#include <android/log.h>
#include <dlfcn.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "simulator/extension.h"
#include "simulator/standalone.h"

namespace reprise::sim {
namespace {

void keep_unsent(std::vector<std::string>& list, std::string_view label, std::string_view text) {
  const std::string line = std::string(label).append(": ").append(text);
  const std::lock_guard lock(device().unsent_mutex);
  std::fprintf(stderr, "%s\n", line.c_str());
  list.push_back(line);
}

std::vector<std::string> copy_of_unsent(const std::vector<std::string>& list) {
  const std::lock_guard lock(device().unsent_mutex);
  return list;
}

}  // namespace

Device& device() {
  static auto* const instance = new Device;
  return *instance;
}

ScreenInsets Device::insets() {
  const std::lock_guard lock(insets_mutex);
  return guarded_insets;
}

void Device::change_insets(ARect ScreenInsets::* kind, const ARect& sides) {
  const std::lock_guard lock(insets_mutex);
  guarded_insets.*kind = sides;
}

void wake_ui_thread() {
  if (device().ui_looper != nullptr) ALooper_wake(device().ui_looper);
}

void tell_runner(const Outgoing& message) {
  const int pipe = device().runner_pipe;
  if (pipe < 0) return;
  const int games_errno = errno;
  const EncodedMessage encoded(message);
  while (write(pipe, encoded.bytes().data(), encoded.bytes().size()) < 0 && errno == EINTR) {
  }
  errno = games_errno;
}

void write_log(int priority, std::string_view tag, std::string_view text) {
  if (device().runner_pipe < 0) keep_unsent(device().unsent_log, tag, text);
  tell_runner({MessageKind::Log, tag, text, priority});
}

const char* describe_this_thread(char (&space)[48]) {
  if (gettid() == getpid()) return "the UI thread";
  char name[16] = {};
  prctl(PR_GET_NAME, name);
  // A thread that nobody named has the program's name.
#ifdef __ANDROID__
  const char* program = getprogname();
#else
  const char* program = program_invocation_short_name;
#endif
  if (std::strncmp(name, program, sizeof name - 1) == 0) {
    std::snprintf(space, sizeof space, "unnamed thread %d", gettid());
  } else {
    std::snprintf(space, sizeof space, "thread \"%s\"", name);
  }
  return space;
}

UiCall::UiCall(std::string_view name) {
  tell_runner({MessageKind::UiEntered, name});
  start_ = Clock::now();
}

UiCall::~UiCall() {
  const std::chrono::nanoseconds taken = Clock::now() - start_;
  tell_runner({.kind = MessageKind::UiLeft, .value = taken.count()});
}

int api_level() { return device().api_level; }
void set_api_level(int level) { device().api_level = level; }

void set_system_property(const std::string& name, const std::string& value) {
  device().flags["--property " + name] = value;
}

std::string flag_value(std::string_view name) {
  const auto found = device().flags.find(name);
  return found == device().flags.end() ? "" : found->second;
}

void* game_export(const char* name) {
  return device().game_library != nullptr ? dlsym(device().game_library, name) : nullptr;
}

int process_number() {
  const std::string number = flag_value("--process");
  return number.empty() ? 1 : std::stoi(number);
}

std::chrono::nanoseconds scaled(std::chrono::nanoseconds duration) {
  return std::chrono::duration_cast<std::chrono::nanoseconds>(duration * device().time_scale);
}

void report_violation(std::string_view kind, std::string_view message) {
  char space[48];
  const std::string text = std::string(message) + ", on " + describe_this_thread(space);
  if (device().runner_pipe < 0) keep_unsent(device().unsent_violations, kind, text);
  tell_runner({MessageKind::Violation, kind, text});
}

void report_skipped(std::string_view reason) { tell_runner({MessageKind::Skipped, reason}); }
void report_sound() { tell_runner({MessageKind::Sound}); }
void log_line(std::string_view tag, std::string_view text) {
  write_log(ANDROID_LOG_INFO, tag, text);
}

std::vector<std::string> violations() { return copy_of_unsent(device().unsent_violations); }
std::vector<std::string> log_lines() { return copy_of_unsent(device().unsent_log); }

int display_rotation() { return device().orientation == ACONFIGURATION_ORIENTATION_LAND ? 1 : 0; }
int context_losses() { return device().context_losses; }
void lose_contexts() { ++device().context_losses; }

}  // namespace reprise::sim
