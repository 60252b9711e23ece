#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/function_ref.h"
#include "host/engine_listener.h"
#include "host/view_description.h"
#include "session/window_leases.h"

namespace reprise {

// A view as its host has it now. The serials count requests; the Game role acts on a new value.
struct ViewState {
  ViewId id = 0;
  ViewId owner = 0;  // Unless zero, this is no view but a model that was added to that one.
  Size size;
  Display display;
  bool visible = true;
  LeaseId lease = 0;
  std::uint32_t draw_serial = 0;  // One frame is owed, also while paused.
  std::uint32_t epoch = 1;        // The host is to hear of the next whole frame.
  std::shared_ptr<const ViewDescription> description;  // Another object after each change.
};

// How a session hears of the views. Thread: any, under the source's lock.
class ViewObserver {
 public:
  virtual void views_changed() noexcept = 0;
  virtual void view_hidden(ViewId view) noexcept = 0;
  virtual void window_revoked(ViewId view) noexcept = 0;

 protected:
  ~ViewObserver() = default;
};

// The views, as a session reads them and reports on them. Thread: any. Once the session has begun
// to quit, it reads nothing, and only `amend` still has an effect.
class ViewSource {
 public:
  virtual std::optional<std::vector<ViewState>> read_views() = 0;
  virtual std::shared_ptr<const ViewDescription> read_description(ViewId view) = 0;
  // The game's own request. An empty source closes the model.
  virtual void request_model(ViewId view, std::optional<ModelSource> source) = 0;
  virtual void amend(ViewId view, FunctionRef<void(ViewDescription&)> change) = 0;

  virtual void load_progress(ViewId view, RequestId request, float fraction) = 0;
  // False for a failure that has been told before.
  virtual bool load_finished(ViewId view, RequestId request, Result<ModelInfo> result) = 0;
  virtual void view_failed(ViewId view, const Error& error) = 0;
  virtual void view_event(const ViewEvent& event) = 0;
  virtual void note_status(ViewId view, const PlayStatus& status) = 0;

  // A frame could not be shown, perhaps because the window turned out to have another size.
  virtual void draw_again(ViewId view, LeaseId lease, Size size) = 0;
  virtual void draw_all_again() = 0;
  virtual void presented(PresentedFrame frame, std::uint32_t draw_serial, std::uint32_t epoch) = 0;

 protected:
  ~ViewSource() = default;
};

}  // namespace reprise
