// A libFuzzer target that gives every input to each of the simulator's parsers.

#include <cstdint>
#include <cstdlib>

#include "simulator/link/elf_file.h"
#include "simulator/runner/known_failures.h"
#include "simulator/scenario/logcat.h"
#include "simulator/scenario/scenario.h"
#include "simulator/scenario/text.h"

using namespace reprise::sim;

namespace {

// Whatever is accepted must print as a scenario that reads back the same.
void check_round_trip(reprise::Result<std::vector<Step>> steps) {
  if (!steps || steps->empty()) return;
  auto again = parse_scenario(text_of(*steps), "");
  if (!again || again->size() != steps->size()) std::abort();
  for (std::size_t i = 0; i < steps->size(); ++i) {
    (*again)[i].line = (*steps)[i].line;
    if ((*again)[i] != (*steps)[i]) std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string_view file(reinterpret_cast<const char*>(bytes), size);
  parse_elf(file);
  const auto decoded = decode_text(std::string(file), "");
  if (!decoded) return 0;
  const std::string_view text = *decoded;
  check_round_trip(parse_scenario(text, ""));
  check_round_trip(steps_from_logcat(text, ""));
  Outcome outcome{.name = "home-and-back", .violations = {{"anr"}}};
  if (const auto list = KnownFailures::parse(text, "")) list->mark(outcome);
  return 0;
}
