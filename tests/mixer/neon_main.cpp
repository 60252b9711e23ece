#include <cstdio>
#include <string_view>

#include "mixer/kernel_check.h"

int main() {
  const reprise::Kernels kernels = reprise::best_kernels();
  const std::string fault = reprise::test::first_disagreement(kernels);
  std::printf("%s: %s\n", kernels.target, fault.empty() ? "agrees" : fault.c_str());
  return fault.empty() && std::string_view(kernels.target) == "NEON" ? 0 : 1;
}
