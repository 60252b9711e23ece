#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "reprise/input.h"
#include "reprise/result.h"
#include "reprise/size.h"

namespace reprise::desktop {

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
    Tap,  // From here on, each is input.
    Touch,
    Key,
    Axis,
    Type,
    Compose,
  };

  Kind kind;
  std::string text;  // A path or a word.
  int count = 0;     // Frames or milliseconds.
  Size size;
  TouchPhase phase = TouchPhase::Down;  // A key's too.
  int id = 0;                           // Of a finger, a key or an axis.
  float x = 0;                          // Or an axis's value.
  float y = 0;

  bool operator==(const ScriptStep&) const = default;
};

inline constexpr std::size_t kMaxScriptLine = 8192;
inline constexpr int kMaxWindowSide = 8192;

// Empty for a blank line or a comment. An error names the cause, but neither file nor line.
Result<std::optional<ScriptStep>> parse_script_line(std::string_view line);

}  // namespace reprise::desktop
