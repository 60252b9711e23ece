#include "simulator/audio/mmap_path.h"

#include <atomic>
#include <cstdlib>
#include <string>

#include "simulator/audio/aaudio_stream.h"
#include "simulator/extension.h"

namespace reprise::sim {
namespace {

constexpr int kPolicyNever = 1;
std::atomic<int> mmap_policy = AAUDIO_UNSPECIFIED;

std::string given(const std::string& property) { return flag_value("--property " + property); }

}  // namespace

bool takes_mmap_path(const AAudioStreamBuilder& wanted) {
  return api_level() >= 27 && mmap_policy != kPolicyNever &&
         wanted.performance_mode == AAUDIO_PERFORMANCE_MODE_LOW_LATENCY &&
         wanted.session_id == AAUDIO_SESSION_ID_NONE;
}

bool mmap_is_broken(const AAudioStreamBuilder& wanted) {
  if (given("ro.board.platform") == "msmnile" && api_level() <= 28) return true;
  if (wanted.direction != AAUDIO_DIRECTION_INPUT) return false;
  const std::string chip = given("ro.hardware.chipname");
  const long build = std::strtol(given("ro.build.changelist").c_str(), nullptr, 10);
  return (chip == "exynos990" && build < 19'350'896) ||
         (chip == "exynos9810" && build <= 18'847'185);
}

}  // namespace reprise::sim

// libaaudio.so exports these, though the NDK's headers leave them out.
extern "C" {

aaudio_result_t AAudio_setMMapPolicy(int32_t policy) {
  reprise::sim::mmap_policy = policy;
  return AAUDIO_OK;
}

int32_t AAudio_getMMapPolicy() { return reprise::sim::mmap_policy; }

}  // extern "C"
