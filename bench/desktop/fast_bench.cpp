// Ten seconds of the sample game with --fast, against the same script in real time.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/process.h"

namespace reprise::bench {
namespace {

struct Run {
  double seconds = 0;  // Of the whole process.
  std::string picture;
  std::string sound;
};

Run play(bool fast) {
  const test::TempDir work;  // So each run has no saves, and cold caches.
  std::string steps = "tap 48 45\n";
  for (int second = 0; second < 10; ++second) {
    steps += second % 2 == 0 ? "wait 1000\ntap 16 45\n" : "wait 1000\ntap 80 45\n";
  }
  steps += "screenshot " + (work / "last.png");
  std::vector<std::string> command = {test::build_path("bin/sample_game"),
                                      "--headless",
                                      "--size=96x54",
                                      "--record",
                                      work / "sound.wav",
                                      "--script",
                                      work.write("steps", steps),
                                      "--data_dir=" + (work / "saves"),
                                      "--cache_dir=" + (work / "cache")};
  if (fast) command.emplace_back("--fast");
  const auto start = std::chrono::steady_clock::now();
  const test::Finished game = test::run(command);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  if (game.status != 0) throw std::runtime_error(game.err);
  return {time.count(), test::read_file(work / "last.png"), test::read_file(work / "sound.wav")};
}

}  // namespace
}  // namespace reprise::bench

int main() {
  using namespace reprise::bench;
  const Run real = play(false);
  std::vector<Run> runs = {play(true), play(true), play(true)};
  const bool same = std::ranges::all_of(runs, [&](const Run& run) {
    return run.picture == runs[0].picture && run.sound == runs[0].sound;
  });
  std::ranges::sort(runs, {}, &Run::seconds);
  const double ratio = runs[1].seconds / real.seconds;
  std::printf("ten seconds of the sample at 96 x 54, with start-up (median of 3)\n");
  std::printf("real time %.2f s, --fast %.2f s: %.2f of it (under 0.5): %s\n", real.seconds,
              runs[1].seconds, ratio, ratio < 0.5 ? "met" : "MISSED");
  std::printf("the same picture and samples in each fast run: %s\n", same ? "met" : "MISSED");
}
