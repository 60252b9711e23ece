#pragma once

// What the steps and the Java stand-ins share. Thread: any, under the mutex.

#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "simulator/ndk/java_methods.h"

namespace reprise::sim {

// What an activity has been told, with Android's values, and how it was launched.
struct WindowState {
  int flags = 0;
  int system_ui = 0;
  int hidden_bars = 0;
  int cutout_mode = 0;
  int orientation = -1;
  std::string gesture_exclusion = "none";
  std::optional<std::string> link;  // Set when its intent is first read.
};

struct PhoneState {
  std::mutex mutex;
  std::map<const ActivityStatus*, WindowState> windows;
  std::string locales = "en-US";
  std::string next_launch_link;
  const ActivityStatus* last_launched = nullptr;
  std::string clipboard;
  std::set<std::string> revoked;
  std::set<std::string> lacks;
  // Those that no expectation has taken.
  std::deque<std::string> permission_requests;
  std::deque<std::string> urls;
  int vibrations = 0;
  const char motor = 0;  // Its address names the part.
};

PhoneState& phone_state();

// As answer_java, under the mutex. Below that API level the call throws.
void answer_from(int level, const std::string& name, JavaMethod method);
void answer_window_calls();
void answer_service_calls();

}  // namespace reprise::sim
