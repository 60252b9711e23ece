#include <gtest/gtest.h>

#include "support/process.h"

namespace reprise::test {
namespace {

using Setup = std::tuple<std::string, std::string>;  // The entry point and the thread layout.

class SharedScenariosTest : public testing::TestWithParam<Setup> {};

INSTANTIATE_TEST_SUITE_P(Probe, SharedScenariosTest,
                         testing::Combine(testing::Values("native", "game"),
                                          testing::Values("pipelined", "single")),
                         [](const auto& setup) {
                           return std::get<0>(setup.param) + "_" + std::get<1>(setup.param);
                         });

TEST_P(SharedScenariosTest, AllPass) {
  SKIP_WITHOUT_SHARED();
  const auto& [entry, layout] = GetParam();
  const TempDir failures;
  // A scenario mostly waits, so several play at once.
  const Finished sim =
      run_reprise({"sim", build_path("lib/libprobe_game.so"), shared_path("scenarios"), "--entry",
                   entry, "--args=--threads=" + layout, "-j4", "--out", failures.path()});
  EXPECT_EQ(sim.status, 0) << sim.out << sim.err;
  EXPECT_NE(sim.out.find("PASS  background-in-every-order"), std::string::npos) << sim.out;
}

}  // namespace
}  // namespace reprise::test
