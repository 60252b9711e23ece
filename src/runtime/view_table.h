#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/function_ref.h"
#include "runtime/event_loop.h"
#include "session/view_source.h"

namespace reprise {

// Every view's window and description. It outlives sessions, so it is also what a reenter brings
// back. A model that is added to a view has an id of the same kind, and loads in the same way.
// Thread: any. A call that fails, or throws, has changed nothing.
class ViewTable final : public ViewSource {
 public:
  ViewTable(EventLoop& events, WindowLeases& leases, Log log);

  void begin_session(ViewObserver& session) noexcept;
  void end_session() noexcept;
  // Revokes every window, and refuses all that follows.
  void close() noexcept;

  // The main view always exists.
  Result<ViewId> add();
  Result<> remove(ViewId id);
  Result<> check(ViewId id);
  Result<ViewId> add_model(ViewId view, Placement placement);
  Result<> remove_model(ViewId id);
  // An activity's window does not count for has_shown_surface.
  Result<> attach(ViewId id, std::shared_ptr<rhi::Window> window, bool from_activity);
  Result<> detach(ViewId id, std::shared_ptr<void> until_released = nullptr);
  // For the game to follow while nothing draws; a frame takes its size from the window. A zero
  // size, or no display, keeps the last.
  Result<> resize(ViewId id, Size size, const std::optional<Display>& display = std::nullopt);
  Result<> set_visible(ViewId id, bool visible);
  bool has_shown_surface();

  // Apart from open_model, so that a host has the id before it can hear of it.
  RequestId new_request() { return ++last_request_; }
  // An empty source closes the model. Between sessions it only says what the next start opens.
  Result<> open_model(ViewId id, RequestId request, std::optional<ModelSource> source);
  // The host hears of the next whole frame, for which a file that is now asked for must load.
  Result<> await_files(ViewId id);
  // These run their function under the table's lock. A `change` that fails must change nothing.
  Result<> edit_description(ViewId id, FunctionRef<Result<>(ViewDescription&)> change);
  // The information is of the model that loaded last, or null.
  using Reader = FunctionRef<Result<>(const ViewDescription&, const ModelInfo*)>;
  Result<PlayStatus> status(ViewId id);
  // The view that a model was added to; for a view, itself.
  Result<ViewId> view_of(ViewId id);
  Result<> inspect(ViewId id, Reader read);

  // Draws once more, also while paused: for a window that has lost its picture.
  Result<> redraw(ViewId id);
  // The host hears of each view's next whole frame.
  void renew_epoch() noexcept;
  // What await_frame takes, read before the frame is asked for.
  std::uint32_t draw_serial(ViewId id);
  void await_frame(ViewId id, std::uint32_t after_serial, std::chrono::milliseconds limit);

  std::optional<std::vector<ViewState>> read_views() override;
  std::shared_ptr<const ViewDescription> read_description(ViewId id) override;
  void request_model(ViewId id, std::optional<ModelSource> source) override;
  void amend(ViewId id, FunctionRef<void(ViewDescription&)> change) override;
  void load_progress(ViewId id, RequestId request, float fraction) override;
  bool load_finished(ViewId id, RequestId request, Result<ModelInfo> result) override;
  void view_failed(ViewId id, const Error& error) override;
  void view_event(const ViewEvent& event) override;
  void note_status(ViewId id, const PlayStatus& status) override;
  void draw_again(ViewId id, LeaseId lease, Size size) override;
  void draw_all_again() noexcept override;
  void presented(PresentedFrame frame, std::uint32_t draw_serial, std::uint32_t epoch) override;

 private:
  // Why the host waits to hear how a load ends.
  enum class Owed { Nothing, Open, Reenter };

  struct Record {
    ViewState state;  // Its description is a copy for the session, made when that asks for one.
    ViewDescription description;
    std::optional<ModelInfo> info;
    PlayStatus status;
    Owed owed = Owed::Nothing;
    std::optional<ErrorCode> failure;  // Of the last load that failed.
    bool loaded_failed = false;        // Since this session began.
    CameraDescription camera_before;   // The last open, for a model that stays.
    rhi::Window* window = nullptr;     // Its lease keeps it.
    bool from_activity = false;
    std::uint32_t drawn_serial = 0;
    std::uint32_t drawn_epoch = 0;
    std::uint32_t whole_epoch = 0;
  };

  Record* find(ViewId id);
  template <class Use>
  Result<> with_record(ViewId id, const Use& use);
  // The same, but not for an added model.
  template <class Use>
  Result<> with_view(ViewId id, const Use& use);
  Record& view_of(Record& record);
  void erase(ViewId id);
  void changed() noexcept;
  void described(Record& record) noexcept;
  static void publish(Record& record);
  void revoke(Record& record, std::shared_ptr<void> until_released = nullptr) noexcept;
  void replace_model(Record& record, RequestId request, std::optional<ModelSource> source);
  void cancel_open(Record& record) noexcept;

  EventLoop& events_;
  WindowLeases& leases_;
  const Log log_;
  std::atomic<RequestId> last_request_ = 0;
  std::mutex mutex_;
  std::condition_variable drawn_;
  std::vector<Record> records_;  // In the order of their ids.
  ViewId last_id_ = kMainView;
  ViewObserver* session_ = nullptr;  // Null between sessions.
  bool closed_ = false;
};

}  // namespace reprise
