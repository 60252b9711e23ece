#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "reprise/result.h"
#include "reprise/size.h"

namespace reprise::cli {

struct ScriptStep {
  enum class Kind {
    Activate,
    Resume,
    Reenter,
    Pause,
    Quit,
    Destroy,
    Resize,
    Open,
    Frames,
    Wait,
    Screenshot,
    Mark,
  };

  Kind kind;
  std::string text;  // A path or a word.
  int count = 0;     // Frames or milliseconds.
  Size size;

  bool operator==(const ScriptStep&) const = default;
};

inline constexpr std::size_t kMaxScriptLine = 8192;
inline constexpr int kMaxWindowSide = 8192;

// Empty for a blank line or a comment. An error names the cause, but neither file nor line.
Result<std::optional<ScriptStep>> parse_script_line(std::string_view line);

}  // namespace reprise::cli
