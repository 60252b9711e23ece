#pragma once

#include <optional>
#include <string>

#include "host/view_description.h"
#include "lifecycle/event.h"
#include "reprise/app.h"

namespace reprise {

struct PresentedFrame {
  ViewId view = kMainView;
  Size size;
  RequestId request = 0;  // Of the model that it shows.
  bool whole = false;     // No model was loading.
  // Since the last activate, resume, reenter, attach, resize, redraw or open.
  bool first = false;
  bool first_whole = false;
  // In a first whole frame that does not show the model asked for last: how that one's load failed.
  std::optional<ErrorCode> failure;
};

// What an engine tells its host.
// Thread: the Event role, in order and with no lock held, so these may call the engine.
class EngineListener {
 public:
  virtual ~EngineListener() = default;

  virtual void state_changed(lifecycle::State /*state*/) {}
  // A failed start or game, which leaves the engine Dormant, or a GPU that cannot draw.
  virtual void failed(const Error& /*error*/) {}
  // A part of a view's description that could not be followed, such as a name that its model lacks.
  virtual void view_failed(ViewId /*view*/, const Error& /*error*/) {}
  virtual void view_event(const ViewEvent& /*event*/) {}
  virtual void message(const std::string& /*text*/) {}
  virtual void load_progress(ViewId /*view*/, RequestId /*request*/, float /*fraction*/) {}
  // For each part of a model that is not shown, just before its load_finished.
  virtual void load_warned(ViewId /*view*/, RequestId /*request*/, const std::string& /*warning*/) {
  }
  // Once for each open_model, with Cancelled if it was overtaken or quit; and after each reenter.
  virtual void load_finished(ViewId /*view*/, RequestId /*request*/, const Result<>& /*result*/) {}
  virtual void presented(const PresentedFrame& /*frame*/) {}
  virtual void stalled(const StallReport& /*report*/) {}
  // The game asked to quit. True means that the host sees to it; otherwise the engine quits.
  virtual bool quit_requested() { return false; }
};

}  // namespace reprise
