#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "host/view_description.h"
#include "render/audience.h"
#include "render/recorded.h"
#include "reprise/view.h"
#include "rhi/command_list.h"
#include "rhi/device_types.h"
#include "scene/snapshot.h"
#include "session/pacer.h"
#include "session/window_leases.h"

namespace reprise {

// One scene's share of a frame.
struct Pass {
  enum class Kind {
    Continuous,  // Dropped if the game is suspended by the time that it would be drawn.
    Owed,        // Drawn also while suspended, as long as the window is on screen.
    Capture,
    Upload,  // Not drawn: it builds what a later frame needs, and frees what none does.
  };

  Kind kind = Kind::Upload;
  ViewId view = 0;
  LeaseId lease = 0;
  Size size;
  bool whole = false;
  bool in_play = false;   // It may lag.
  RequestId request = 0;  // Of the model that it shows.
  std::uint32_t draw_serial = 0;
  std::uint32_t epoch = 0;
  float frame_rate = 0;  // To ask of the display; 0 leaves it to the system.
  Snapshot snapshot;
  std::vector<ViewEvent> anchors;
  rhi::CommandList commands;
  Recorded recorded;
  std::function<void(Result<Image>)> captured;
  std::optional<Result<Image>> image;
  bool shown = false;
  std::optional<rhi::Shortfall> shortfall;  // Of what was shown.
};

// Each role fills in its own.
struct FrameTimes {
  std::optional<FramePlan> plan;  // Unless it is not paced.
  Clock::time_point began;
  Clock::duration game{};
  Clock::duration render{};
  Clock::duration rhi{};
  Clock::duration rhi_work{};  // The part of `rhi` in which its thread did not wait.
  std::optional<Clock::time_point> presented;  // Unless no window got it.
  bool queues = false;                         // As Pacer::presented has it.
};

// Thread: the Game role fills it, then Render and then RHI own it, until it is handed back.
// Its passes keep their capacity, so that a steady frame allocates nothing.
class Frame {
 public:
  Pass& add_pass() {
    if (count_ == passes_.size()) passes_.emplace_back();
    return passes_[count_++];
  }
  std::span<Pass> passes() { return std::span(passes_).first(count_); }
  void clear() {
    count_ = 0;
    times = {};
  }

  FrameTimes times;
  Audience audience;
  bool uploading = false;  // The RHI role has more to upload or build with later frames.

 private:
  std::vector<Pass> passes_;
  std::size_t count_ = 0;
};

}  // namespace reprise
