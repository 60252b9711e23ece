#include "validation.h"

#include <gtest/gtest.h>

#include <cstdlib>

#include "support/paths.h"

namespace reprise::test {

std::vector<std::string> Validation::environment() {
  return {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation",
          "VK_LAYER_SETTINGS_PATH=" + source_path("tests/rhi/vk_layer_settings.txt"),
          "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT:"
          "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT"};
}

Validation::Validation() {
  for (const std::string& setting : environment()) {
    const std::size_t equals = setting.find('=');
    setenv(setting.substr(0, equals).c_str(), setting.substr(equals + 1).c_str(), 1);
  }
  testing::internal::CaptureStdout();
}

std::string Validation::take() {
  std::string said = testing::internal::GetCapturedStdout();
  testing::internal::CaptureStdout();
  return said;
}

Validation::~Validation() {
  // What the test itself has printed is in there too.
  const std::string said = testing::internal::GetCapturedStdout();
  if (!said.empty()) ADD_FAILURE() << said;
  for (const std::string& setting : environment()) {
    unsetenv(setting.substr(0, setting.find('=')).c_str());
  }
}

}  // namespace reprise::test
