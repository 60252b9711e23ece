#include "runtime/view_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace reprise {
namespace {

constexpr std::size_t kMaxViews = 256;
constexpr std::size_t kMaxAddedModels = 1024;

Error destroyed() { return {ErrorCode::WrongState, "the engine is destroyed"}; }

template <class Use, class Record>
Result<> result_of(const Use& use, Record& record) {
  if constexpr (std::is_void_v<decltype(use(record))>) {
    use(record);
    return {};
  } else {
    return use(record);
  }
}

}  // namespace

ViewTable::ViewTable(EventLoop& events, WindowLeases& leases, Log log)
    : events_(events), leases_(leases), log_(std::move(log)), records_{{.state = {kMainView}}} {}

ViewTable::Record* ViewTable::find(ViewId id) {
  const auto found =
      std::ranges::lower_bound(records_, id, {}, [](const Record& it) { return it.state.id; });
  return found == records_.end() || found->state.id != id ? nullptr : &*found;
}

template <class Use>
Result<> ViewTable::with_record(ViewId id, const Use& use) {
  const std::lock_guard lock(mutex_);
  if (closed_) return destroyed();
  Record* record = find(id);
  if (record == nullptr) return Error{ErrorCode::NotFound, fmt::format("there is no view {}", id)};
  return result_of(use, *record);
}

template <class Use>
Result<> ViewTable::with_view(ViewId id, const Use& use) {
  return with_record(id, [&](Record& record) -> Result<> {
    if (record.state.owner == 0) return result_of(use, record);
    return Error{ErrorCode::InvalidArgument, fmt::format("{} is a model, and not a view", id)};
  });
}

ViewTable::Record& ViewTable::view_of(Record& record) {
  return record.state.owner == 0 ? record : *find(record.state.owner);
}

void ViewTable::changed() noexcept {
  if (session_ != nullptr) session_->views_changed();
}

void ViewTable::described(Record& record) noexcept {
  record.state.description = nullptr;
  changed();
}

void ViewTable::publish(Record& record) {
  if (record.state.description) return;
  record.state.description = std::make_shared<ViewDescription>(record.description);
}

void ViewTable::begin_session(ViewObserver& session) noexcept {
  const std::lock_guard lock(mutex_);
  session_ = &session;
  for (Record& record : records_) {
    if (record.owed == Owed::Nothing) record.owed = Owed::Reenter;
    record.loaded_failed = false;
  }
}

void ViewTable::end_session() noexcept {
  const std::lock_guard lock(mutex_);
  session_ = nullptr;
  for (Record& record : records_) {
    cancel_open(record);
    described(record);
    ++record.state.epoch;
    record.status = {};
  }
}

void ViewTable::close() noexcept {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  for (Record& record : records_) {
    revoke(record);
    cancel_open(record);
  }
  records_.clear();
}

Result<ViewId> ViewTable::add() {
  const std::lock_guard lock(mutex_);
  if (closed_) return destroyed();
  const auto is_view = [](const Record& it) { return it.state.owner == 0; };
  if (std::cmp_greater_equal(std::ranges::count_if(records_, is_view), kMaxViews)) {
    return Error{ErrorCode::TooLarge, fmt::format("an engine has at most {} views", kMaxViews)};
  }
  records_.push_back({.state = {last_id_ + 1}});
  changed();
  return ++last_id_;
}

Result<> ViewTable::remove(ViewId id) {
  return with_view(id, [&](Record& record) -> Result<> {
    if (id == kMainView) {
      return Error{ErrorCode::InvalidArgument, "the main view cannot be removed"};
    }
    revoke(record);
    erase(id);
    return {};
  });
}

Result<ViewId> ViewTable::add_model(ViewId view, Placement placement) {
  ViewId id = 0;
  const Result<> added = with_view(view, [&](Record&) -> Result<> {
    const auto is_model = [](const Record& it) { return it.state.owner != 0; };
    if (std::cmp_greater_equal(std::ranges::count_if(records_, is_model), kMaxAddedModels)) {
      return Error{ErrorCode::TooLarge, "an engine has at most 1024 added models"};
    }
    records_.push_back(
        {.state = {last_id_ + 1, view}, .description = {.placement = std::move(placement)}});
    id = ++last_id_;
    changed();
    return {};
  });
  return added ? Result<ViewId>(id) : added.error();
}

Result<> ViewTable::remove_model(ViewId id) {
  return with_record(id, [&](Record& record) -> Result<> {
    if (record.state.owner == 0) return Error{ErrorCode::InvalidArgument, "that is a view"};
    erase(id);
    return {};
  });
}

// With the models that were added to it.
void ViewTable::erase(ViewId id) {
  const auto goes = [id](const Record& it) { return it.state.id == id || it.state.owner == id; };
  for (Record& record : records_) {
    if (goes(record)) cancel_open(record);
  }
  std::erase_if(records_, goes);
  changed();
}

Result<ViewId> ViewTable::view_of(ViewId id) {
  const Result<> found = with_record(id, [&](Record& it) { id = view_of(it).state.id; });
  return found ? Result<ViewId>(id) : found.error();
}

Result<> ViewTable::check(ViewId id) {
  return with_view(id, [](Record&) {});
}

// Windows

Result<> ViewTable::attach(ViewId id, std::shared_ptr<rhi::Window> window, bool from_activity) {
  if (!window) return Error{ErrorCode::InvalidArgument, "the window is null"};
  const Size size = window->size();
  return with_view(id, [&](Record& record) -> Result<> {
    ViewState& state = record.state;
    if (state.lease != 0) return Error{ErrorCode::WrongState, "the view has a window already"};
    rhi::Window* const leased = window.get();
    state.lease = leases_.grant(std::move(window));
    record.window = leased;
    record.from_activity = from_activity;
    if (size.width > 0 && size.height > 0) state.size = size;
    ++state.epoch;
    ++state.draw_serial;
    changed();
    return {};
  });
}

Result<> ViewTable::detach(ViewId id, std::shared_ptr<void> until_released) {
  return with_view(id, [&](Record& record) -> Result<> {
    if (record.state.lease == 0) return Error{ErrorCode::WrongState, "the view has no window"};
    revoke(record, std::move(until_released));
    return {};
  });
}

void ViewTable::revoke(Record& record, std::shared_ptr<void> until_released) noexcept {
  if (record.state.lease == 0) return;
  record.window = nullptr;
  leases_.revoke(std::exchange(record.state.lease, 0), std::move(until_released));
  drawn_.notify_all();
  changed();
  if (session_ != nullptr) session_->window_revoked(record.state.id);
}

Result<> ViewTable::resize(ViewId id, Size size, const std::optional<Display>& display) {
  return with_view(id, [&](Record& record) {
    ViewState& state = record.state;
    if (size.width <= 0 || size.height <= 0) {
      size = state.size;
    } else if (record.window != nullptr) {
      record.window->set_size(size);
    }
    if (state.size == size && state.display == display.value_or(state.display)) return;
    state.size = size;
    if (display) state.display = *display;
    ++state.epoch;
    changed();
  });
}

Result<> ViewTable::set_visible(ViewId id, bool visible) {
  return with_view(id, [&](Record& record) {
    if (std::exchange(record.state.visible, visible) == visible) return;
    if (visible) ++record.state.epoch;
    if (!visible && session_ != nullptr) session_->view_hidden(id);
    changed();
  });
}

bool ViewTable::has_shown_surface() {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(records_, [](const Record& record) {
    return record.state.lease != 0 && record.state.visible && !record.from_activity;
  });
}

// Descriptions

Result<> ViewTable::edit_description(ViewId id, FunctionRef<Result<>(ViewDescription&)> change) {
  return with_record(id, [&](Record& record) {
    Result<> result = change(record.description);
    if (result) described(record);
    return result;
  });
}

void ViewTable::amend(ViewId id, FunctionRef<void(ViewDescription&)> change) {
  (void)with_record(id, [&](Record& record) {
    change(record.description);
    described(record);
  });
}

Result<> ViewTable::inspect(ViewId id, Reader read) {
  return with_record(id, [&](const Record& record) {
    return read(record.description, record.info ? &*record.info : nullptr);
  });
}

std::optional<std::vector<ViewState>> ViewTable::read_views() {
  const std::lock_guard lock(mutex_);
  if (session_ == nullptr || closed_) return std::nullopt;
  std::vector<ViewState> all;
  all.reserve(records_.size());
  for (Record& record : records_) {
    publish(record);
    all.push_back(record.state);
  }
  return all;
}

std::shared_ptr<const ViewDescription> ViewTable::read_description(ViewId id) {
  const std::lock_guard lock(mutex_);
  Record* record = find(id);
  if (session_ == nullptr || record == nullptr) return nullptr;
  publish(*record);
  return record->state.description;
}

void ViewTable::view_failed(ViewId id, const Error& error) {
  events_.tell(&EngineListener::view_failed, id, error);
}

void ViewTable::view_event(const ViewEvent& event) {
  events_.tell(&EngineListener::view_event, event);
}

void ViewTable::note_status(ViewId id, const PlayStatus& status) {
  const std::lock_guard lock(mutex_);
  if (Record* record = session_ == nullptr ? nullptr : find(id)) record->status = status;
}

Result<PlayStatus> ViewTable::status(ViewId id) {
  PlayStatus status;
  const Result<> found = with_record(id, [&](const Record& record) { status = record.status; });
  return found ? Result<PlayStatus>(status) : found.error();
}

// Loads

Result<> ViewTable::open_model(ViewId id, RequestId request, std::optional<ModelSource> source) {
  return with_record(id, [&](Record& it) { replace_model(it, request, std::move(source)); });
}

Result<> ViewTable::await_files(ViewId id) {
  return with_record(id, [&](Record& record) {
    ++view_of(record).state.epoch;
    changed();
  });
}

void ViewTable::request_model(ViewId id, std::optional<ModelSource> source) {
  (void)with_record(id, [&](Record& record) {
    if (session_ != nullptr) replace_model(record, new_request(), std::move(source));
  });
}

void ViewTable::replace_model(Record& record, RequestId request,
                              std::optional<ModelSource> source) {
  cancel_open(record);
  ModelSlot& slot = record.description.model;
  if (source) {
    slot.wanted = {request, std::move(source)};
    slot.wanted_failed = false;
    record.owed = Owed::Open;
  } else {
    slot = {.loaded = {request}};
    record.info.reset();
    ++record.description.closes;
  }
  record.camera_before = record.description.camera;
  record.description.camera.turned.reset();
  record.description.camera.part.clear();
  ++view_of(record).state.epoch;
  described(record);
}

void ViewTable::cancel_open(Record& record) noexcept {
  if (std::exchange(record.owed, Owed::Nothing) != Owed::Open) return;
  const ModelDescription& model = *record.description.model.wanted;
  const auto cancelled = retry_allocation([&] {
    return Result<>(Error{ErrorCode::Cancelled, model.source->path + ": the load was cancelled"});
  });
  events_.tell(&EngineListener::load_finished, record.state.id, model.request, cancelled);
}

void ViewTable::load_progress(ViewId id, RequestId request, float fraction) {
  const std::lock_guard lock(mutex_);
  const Record* record = find(id);
  if (session_ == nullptr || record == nullptr || record->owed == Owed::Nothing) return;
  const ModelSlot& slot = record->description.model;
  if (record->owed == Owed::Open ? request != slot.wanted->request : !slot.find(request)) return;
  events_.tell(&EngineListener::load_progress, id, request, fraction);
}

bool ViewTable::load_finished(ViewId id, RequestId request, Result<ModelInfo> result) {
  const Result<> answer = result ? Result<>() : result.error();
  std::unique_lock lock(mutex_);
  Record* record = find(id);
  if (session_ == nullptr || record == nullptr) return true;
  ModelSlot& slot = record->description.model;
  const bool is_wanted = slot.wanted && slot.wanted->request == request;
  if (!is_wanted && (record->owed == Owed::Open || request != slot.loaded.request)) return true;

  // The host hears once for each open and each reenter, and of any failure that is news to it.
  const bool is_retry = record->owed == Owed::Nothing;
  const bool is_known =
      !result &&
      (is_wanted ? slot.wanted_failed && (is_retry || slot.loaded.source) : record->loaded_failed);
  if (!is_known && (std::exchange(record->owed, Owed::Nothing) != Owed::Nothing || !result)) {
    for (std::size_t i = 0; result && i < result->warnings.size(); ++i) {
      events_.tell(&EngineListener::load_warned, id, request, result->warnings[i]);
    }
    events_.tell(&EngineListener::load_finished, id, request, answer);
  }
  if (!is_wanted) record->loaded_failed = !result;
  if (result) {
    if (is_retry) ++view_of(*record).state.epoch;  // So that the host hears of its frame.
    if (is_wanted) record->loaded_failed = false;
    record->info = std::move(*result);
    if (is_wanted) slot = {.loaded = std::move(*slot.wanted)};
  } else if (is_wanted) {
    const ErrorCode code = result.error().code;
    record->failure = code;
    slot.wanted_failed = true;
    CameraDescription& camera = record->description.camera;
    const std::optional<Orbit> turned = std::exchange(record->camera_before.turned, std::nullopt);
    if (camera == record->camera_before) camera.turned = turned;
    const bool may_pass = code == ErrorCode::Full || code == ErrorCode::Io;
    if (!slot.wanted->source->can_change && !may_pass) slot.wanted->source.reset();
  } else if (!slot.wanted) {
    record->failure = result.error().code;
  }
  described(*record);
  lock.unlock();
  if (!result && !is_known) log_.error(result.error().message);
  return !is_known;
}

// Frames

Result<> ViewTable::redraw(ViewId id) {
  return with_view(id, [this](Record& record) {
    ++record.state.draw_serial;
    ++record.state.epoch;
    changed();
  });
}

void ViewTable::draw_all_again() noexcept {
  const std::lock_guard lock(mutex_);
  for (Record& record : records_) ++record.state.draw_serial;
  changed();
}

void ViewTable::renew_epoch() noexcept {
  const std::lock_guard lock(mutex_);
  for (Record& record : records_) ++record.state.epoch;
  changed();
}

std::uint32_t ViewTable::draw_serial(ViewId id) {
  const std::lock_guard lock(mutex_);
  const Record* record = find(id);
  return record == nullptr ? 0 : record->state.draw_serial;
}

void ViewTable::await_frame(ViewId id, std::uint32_t after_serial,
                            std::chrono::milliseconds limit) {
  std::unique_lock lock(mutex_);
  drawn_.wait_for(lock, limit, [&] {
    const Record* record = find(id);
    return record == nullptr || record->state.lease == 0 || record->drawn_serial > after_serial;
  });
}

void ViewTable::draw_again(ViewId id, LeaseId lease, Size size) {
  const std::lock_guard lock(mutex_);
  Record* record = find(id);
  if (record == nullptr || record->state.lease != lease) return;
  if (std::exchange(record->state.size, size) != size) ++record->state.epoch;
  ++record->state.draw_serial;
  changed();
}

void ViewTable::presented(PresentedFrame frame, std::uint32_t draw_serial, std::uint32_t epoch) {
  const std::lock_guard lock(mutex_);
  Record* record = find(frame.view);
  if (record == nullptr) return;
  record->drawn_serial = draw_serial;
  drawn_.notify_all();
  if (epoch == record->state.epoch) {
    frame.first = std::exchange(record->drawn_epoch, epoch) != epoch;
    frame.first_whole = frame.whole && std::exchange(record->whole_epoch, epoch) != epoch;
  }
  const RequestId asked = record->description.model.last_request();
  if (frame.first_whole && frame.request != asked) frame.failure = record->failure;
  events_.tell_presented(frame);
}

}  // namespace reprise
