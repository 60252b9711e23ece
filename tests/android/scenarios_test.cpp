#include <gtest/gtest.h>

#include "support/process.h"

namespace reprise::test {
namespace {

using Setup = std::tuple<std::string, std::string>;  // The entry point and the thread layout.

class ScenariosTest : public testing::TestWithParam<Setup> {
 protected:
  void expect_all_to_pass(const std::string& folder, const std::string& one_of_them) {
    const auto& [entry, layout] = GetParam();
    const TempDir failures;
    const Finished sim =
        run_reprise({"sim", build_path("lib/libprobe_game.so"), folder, "--entry", entry,
                     "--args=--threads=" + layout, SCENARIO_JOBS, "--out", failures.path()});
    EXPECT_EQ(sim.status, 0) << sim.out << sim.err;
    EXPECT_NE(sim.out.find("PASS  " + one_of_them), std::string::npos) << sim.out;
  }
};

INSTANTIATE_TEST_SUITE_P(Probe, ScenariosTest,
                         testing::Combine(testing::Values("native", "game"),
                                          testing::Values("pipelined", "single")),
                         [](const auto& setup) {
                           return std::get<0>(setup.param) + "_" + std::get<1>(setup.param);
                         });

TEST_P(ScenariosTest, AllSharedOnesPass) {
  SKIP_WITHOUT_SHARED();
  expect_all_to_pass(shared_path("scenarios"), "background-in-every-order");
}

TEST_P(ScenariosTest, OtherOrdersPass) {
  expect_all_to_pass(source_path("tests/android/orders"), "three-instances");
}

}  // namespace
}  // namespace reprise::test
