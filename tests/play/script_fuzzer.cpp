// libFuzzer target: a line is a step within its limits, nothing, or an error with a cause.
#include <cstdint>
#include <cstdlib>

#include "desktop/script/script.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace reprise::desktop;
  const auto step = parse_script_line({reinterpret_cast<const char*>(data), size});
  if (!step && step.error().message.empty()) std::abort();
  if (!step || !*step) return 0;
  const ScriptStep& it = **step;
  if (it.count < 0 || it.size.width > kMaxWindowSide || it.size.height > kMaxWindowSide ||
      it.text.size() > kMaxScriptLine) {
    std::abort();
  }
  return 0;
}
