#pragma once

#include <string>
#include <vector>

namespace reprise::test {

// While it lives, new Vulkan instances run under the validation layer, with its synchronisation
// checks. As it ends, it fails the test if the layer has said anything.
class Validation {
 public:
  Validation();
  ~Validation();
  Validation(const Validation&) = delete;
  Validation& operator=(const Validation&) = delete;

  // The same, for a child process, which then prints what the layer says.
  static std::vector<std::string> environment();
  // What it has said so far, which then fails no test.
  std::string take();
};

}  // namespace reprise::test
