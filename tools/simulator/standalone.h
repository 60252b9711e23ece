#pragma once

// Drives the simulated NDK in a process that is not `reprise sim`, such as a JVM that loads a JNI
// library. Preload the library (target reprise_ndk), or link it ahead of libEGL. Loading it starts
// nothing and installs no signal handler. Thread: any.

#include <android/asset_manager.h>
#include <android/native_window.h>

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "reprise/image.h"

namespace reprise::sim {

void set_api_level(int level);
void set_highest_refresh_rate(double hertz);
// Only while no other thread uses the simulated NDK.
void set_system_property(const std::string& name, const std::string& value);

// The caller owns one reference. The functions below stay safe after the last one is released.
ANativeWindow* make_window(Size size);
void resize_window(ANativeWindow* window, Size size);
// The consumer is gone: from now on swaps and new surfaces fail.
void abandon_window(ANativeWindow* window);
// The window-destroyed callback has returned: it is abandoned, and such calls are also violations.
void mark_window_destroyed(ANativeWindow* window);

int reference_count(ANativeWindow* window);
bool has_producer(ANativeWindow* window);
int frame_count(ANativeWindow* window);
// Empty before the first frame, and once the last reference is released.
Image last_frame(ANativeWindow* window);
// Before the first frame. `taken` is told, on the producer's thread, the refresh at which the
// display takes each frame from the queue. Of frames with the same one, only the last is seen.
void watch_frames(ANativeWindow* window,
                  std::function<void(std::chrono::steady_clock::time_point)> taken);

// Serves the files under `folder`, until the process ends.
AAssetManager* make_asset_manager(const std::string& folder);

// Every EGL context and Vulkan device that exists is lost.
void lose_contexts();

// All so far, as "KIND: MESSAGE" and as "TAG: TEXT". Both also go to standard error.
std::vector<std::string> violations();
std::vector<std::string> log_lines();

}  // namespace reprise::sim
