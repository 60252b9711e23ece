// How long Android's UI thread spends in the hosts: the probe game in the simulator, at 1920x1080.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "support/process.h"

namespace {

using nlohmann::json;
using Samples = std::vector<double>;

const std::string appear = "start\nresume\ninit_window 1920 1080\ngained_focus\n";
const std::string leave = "pause\nlost_focus\nterm_window\nstop\nsave_state\n";
const std::string launch = "create\n" + appear + "expect running\nframes 30\n";

// Every kind of callback, twenty times, inside one stall.
std::string stuck_scenario() {
  std::string steps = launch + "stall game 7000\n";
  for (int i = 0; i < 20; ++i) {
    steps += fmt::format("touch down 0 1 1\ntouch up 0 1 1\n{}low_memory\n{}", leave, appear);
    steps += "config_changed landscape\nwindow_resized 1920 1080\nredraw_needed\n";
  }
  return steps;
}

// The waits move the loss of the window through the frame.
std::string free_scenario() {
  std::string steps = launch;
  for (int i = 0; i < 34; ++i) {
    steps +=
        fmt::format("wait {}\nterm_window\nwait 20\ninit_window 1920 1080\nframes 6\n", i % 17);
  }
  return steps;
}

// The window goes just after a long frame has begun.
constexpr int kSlowFrameMs = 100;
std::string slow_frame_scenario() {
  std::string steps = launch;
  for (int i = 0; i < 5; ++i) {
    steps +=
        fmt::format("stall draw {}\nterm_window\ninit_window 1920 1080\nframes 3\n", kSlowFrameMs);
  }
  return steps;
}

json play(const std::string& steps, const std::string& entry, const std::string& layout) {
  namespace test = reprise::test;
  const test::TempDir folder;
  const test::Finished sim = test::run_reprise(
      {"sim", test::build_path("lib/libprobe_game.so"), folder.write("bench.scenario", steps),
       "--entry", entry, "--args=--threads=" + layout, "--out", folder / "out", "--report",
       folder / "report.json"});
  if (sim.status != 0) throw std::runtime_error(sim.out + sim.err);
  return json::parse(test::read_file(folder / "report.json")).at("scenarios").at(0);
}

// Of the callbacks after `launch`. An empty name selects them all.
Samples callback_ms(const json& report, std::string_view name = {}) {
  Samples samples;
  for (const json& call : report.at("callbacks")) {
    if (call.at("line") <= std::ranges::count(launch, '\n')) continue;
    if (name.empty() || call.at("name").get<std::string>() == name)
      samples.push_back(call.at("ms"));
  }
  return samples;
}

double quantile(Samples samples, double fraction) {
  std::ranges::sort(samples);
  return samples.at(static_cast<std::size_t>(fraction * static_cast<double>(samples.size() - 1)));
}

void row(std::string_view what, double ms, double limit_ms) {
  fmt::print("  {:<38} {:8.3f} ms   limit {:6.1f}   {}\n", what, ms, limit_ms,
             ms <= limit_ms ? "met" : "MISSED");
}

void measure(const std::string& entry, const std::string& layout) {
  const json stuck = play(stuck_scenario(), entry, layout);
  const json free = play(free_scenario(), entry, layout);
  const json slow = play(slow_frame_scenario(), entry, layout);
  const double frame_ms = free.at("frame_ms");
  const Samples destroyed = callback_ms(free, "term_window");
  Samples first_frames = free.at("first_frame_ms");
  first_frames.erase(first_frames.begin());  // That one includes the game's start.

  fmt::print("--entry {}, {}: a frame every {:.1f} ms\n", entry, layout, frame_ms);
  row("game stuck: any callback, longest", quantile(callback_ms(stuck), 1), 110);
  row("game stuck: pause, median", quantile(callback_ms(stuck, "pause"), 0.5), 1);
  row("window destroyed, median", quantile(destroyed, 0.5), frame_ms);
  row("window destroyed, longest", quantile(destroyed, 1), frame_ms);
  row("the same, in a frame 100 ms longer", quantile(callback_ms(slow, "term_window"), 1),
      kSlowFrameMs + frame_ms);
  row("new window to first frame, median", quantile(first_frames, 0.5), 2 * frame_ms);
  row("new window to first frame, longest", quantile(first_frames, 1), 2 * frame_ms);
}

}  // namespace

int main() try {
  for (const char* entry : {"native", "game"}) {
    for (const char* layout : {"pipelined", "single"}) measure(entry, layout);
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
