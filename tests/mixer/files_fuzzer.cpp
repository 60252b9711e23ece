// A libFuzzer target for what Reprise parses itself: cue files, and sound files' containers.

#include <cstdlib>

#include "audio/mixer/formats/container.h"
#include "audio/mixer/formats/loop_tags.h"
#include "cli/mix/cues.h"

namespace reprise {
namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

void check_cues(std::string_view text) {
  const Result<std::vector<cli::Cue>> cues = cli::parse_cues("name", text);
  if (!cues) return require(cues.error().message.starts_with("name:"));
  for (const cli::Cue& cue : *cues) {
    require(!cue.file.empty() && cue.at >= 0 && std::abs(cue.options.pan) <= 1 &&
            cue.options.pitch > 0 && cue.options.gain >= 0);
  }
}

void check_container(std::string_view bytes) {
  LoopTags tags(48000);
  tags.add_comment(bytes);
  require(tags.loop().value_or(LoopPoints()).begin >= 0);
  const Result<std::vector<Part>> parts =
      find_parts(memory_file("name", Bytes::own(std::string(bytes))));
  if (!parts) return require(parts.error().message.starts_with("name:"));
  for (const Part& part : *parts) require(part.begin <= part.end && part.end <= bytes.size());
}

}  // namespace
}  // namespace reprise

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  reprise::check_cues(bytes);
  reprise::check_container(bytes);
  return 0;
}
