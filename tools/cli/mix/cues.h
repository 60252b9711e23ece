#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reprise/mixer.h"

namespace reprise::cli {

struct Cue {
  std::string file;
  double at = 0;
  PlayOptions options{.fade_in = 0};
  std::string origin;  // Where it was asked for, as an error begins: "cues.json:3: ".
};

// `name` begins each message.
Result<std::vector<Cue>> parse_cues(const std::string& name, std::string_view text);
// A relative `file` is looked for beside the cue file, and then in the current folder.
Result<std::vector<Cue>> read_cues(const std::string& path);

}  // namespace reprise::cli
