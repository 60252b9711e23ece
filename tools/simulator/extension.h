#pragma once

// What a part of the simulated Android in a folder of its own, such as audio/, builds on.
// It is compiled into the simulated NDK, so it runs in the game's process and its extern "C"
// functions are exported. See reprise_simulator_extension in CMakeLists.txt.
// Thread: any, unless noted.

#include <android/native_window.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "reprise/size.h"
#include "simulator/link/pixel_layout.h"
#include "simulator/scenario/step.h"

namespace reprise::sim {

// Made on the UI thread before the game is loaded, and never destroyed. A process that is not
// `reprise sim` makes none, so the NDK functions must work without it.
class Extension {
 public:
  virtual ~Extension() = default;

  // UI thread. Plays one of the STEPS that it declared; false if the step is not its own.
  virtual bool play(const Step& step) = 0;
  // UI thread. The process is about to be killed, by `kill` or because the scenario is over.
  virtual void finish() {}
};

// ---- The device

int api_level();
// The value of one of the extension's FLAGS, such as "--record"; empty if it was not given.
std::string flag_value(std::string_view name);
// Counts the scenario's processes from 1: each `kill` makes way for the next.
int process_number();
// Stretches a limit by `--time-scale`.
std::chrono::nanoseconds scaled(std::chrono::nanoseconds duration);

// One of the game's exports, or null.
void* game_export(const char* name);

// ---- Evidence

// Fails the scenario at the current step. `kind` is in snake case; the thread's name is added.
void report_violation(std::string_view kind, std::string_view message);
// Shows the current step as skipped.
void report_skipped(std::string_view reason);
// The device has just played audible samples. Call it for every such burst; it takes no lock.
void report_sound();
// Adds a line to the game's log, as a part of Android would.
void log_line(std::string_view tag, std::string_view text);

// UI thread. Runs its looper until `holds` does, for 10 s at most; then fails the scenario with an
// `expectation` that says `failure`.
void expect_eventually(const std::function<bool()>& holds, std::string_view failure);

// ---- Graphics. `call` names the game's function in a violation.

enum class Connection { Made, InvalidWindow, InUse, Abandoned };

// Becomes the window's one producer, which takes no reference to it. After the window-destroyed
// callback this is a violation.
Connection connect_window(ANativeWindow* window, const char* call);
void disconnect_window(ANativeWindow* window);
bool is_abandoned(ANativeWindow* window);
// The size of the next buffer, also after the window is abandoned.
Size buffer_size(ANativeWindow* window);
// Quarter turns of the display from portrait, which is its natural orientation: 0 or 1.
int display_rotation();

// Where `stall draw` strikes: call it in a driver call with which a frame for a window begins.
void begin_frame();
// One whole swap or present: a violation if begun after the window-destroyed callback; then
// `stall rhi`; then `read` fills in the pixels, and the frame counts. With `wait_for_display`, a
// producer that is two frames ahead waits. False, without calling `read`, if the window is
// abandoned.
bool present_frame(ANativeWindow* window, const char* call, const PixelLayout& layout,
                   bool wait_for_display, const std::function<void(std::uint8_t* pixels)>& read);

// Each `lose_context` adds one. A context or device made at an earlier count is lost.
int context_losses();

}  // namespace reprise::sim
