// What a trim in the background gives back, and what it adds to the way back into the game.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "support/process.h"

namespace {

namespace test = reprise::test;

constexpr int kSwitches = 7;

struct Figures {
  double return_ms = 0;
  double resident_mib = 0;
};

double median(std::vector<double> samples) {
  std::ranges::sort(samples);
  return samples.at(samples.size() / 2);
}

// The window is small, so that drawing on the processor does not hide the rebuild.
Figures measure(const std::string& model, const std::string& trim, const std::string& setting) {
  const std::string appear = "start\nresume\ngained_focus\ninit_window 192 108\n";
  std::string steps = "create\n" + appear + "expect log model shown\nframes 10\n";
  for (int i = 0; i < kSwitches; ++i) {
    steps += "pause\nlost_focus\nterm_window\nstop\nsave_state\ntrim 20\n";
    steps.append(trim).append("wait 500\n").append(appear).append("frames 3\n");
  }
  const test::TempDir folder;
  const test::Finished sim = test::run_reprise(
      {"sim", test::build_path("bench/lib/libmodel_game.so"), folder.write("a.scenario", steps),
       "--assets", test::shared_path("assets/models"), "--args=--game.model=" + model + setting,
       "--verbose", "--out", folder / "out", "--report", folder / "report.json"});
  if (sim.status != 0) throw std::runtime_error(sim.out + sim.err);

  const auto report = nlohmann::json::parse(test::read_file(folder / "report.json"));
  const std::vector<double> first_frames = report.at("scenarios").at(0).at("first_frame_ms");
  const std::string mark = "resident KiB ";
  return {median({first_frames.begin() + 1, first_frames.end()}),
          std::stod(sim.out.substr(sim.out.rfind(mark) + mark.size(), 12)) / 1024};
}

}  // namespace

int main() try {
  for (const char* model : {"Fox/glTF/Fox.gltf", "WaterBottle/glTF/WaterBottle.gltf"}) {
    fmt::print("{}, at API 34: new window to first frame, and memory in the background\n", model);
    const auto row = [&](const char* what, const std::string& trim, const std::string& setting) {
      const Figures figures = measure(model, trim, setting);
      fmt::print("  {:<38} {:7.1f} ms {:7.1f} MiB\n", what, figures.return_ms,
                 figures.resident_mib);
    };
    row("level 40", "trim 40\n", "");
    row("level 40, gpu.keep_context_on_trim", "trim 40\n", " --gpu.keep_context_on_trim=true");
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
