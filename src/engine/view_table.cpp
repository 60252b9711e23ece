#include "engine/view_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/session.h"

namespace reprise {
namespace {

constexpr std::size_t kMaxViews = 256;

Error destroyed() { return {ErrorCode::WrongState, "the engine is destroyed"}; }

}  // namespace

ViewTable::ViewTable(Host& host, EventRole& events, LeaseDesk& leases)
    : host_(host), events_(events), leases_(leases), records_{{.orders = {.id = kMainView}}} {}

ViewTable::Record* ViewTable::find(ViewId id) {
  const auto found = std::find_if(records_.begin(), records_.end(),
                                  [&](const Record& record) { return record.orders.id == id; });
  return found == records_.end() ? nullptr : &*found;
}

template <class Change>
Result<> ViewTable::edit(ViewId id, const Change& change) {
  const std::lock_guard lock(mutex_);
  if (closed_) return destroyed();
  Record* record = find(id);
  if (record == nullptr) return Error{ErrorCode::NotFound, fmt::format("there is no view {}", id)};
  return change(*record);
}

// However many changes come while the game is busy, one task covers them.
void ViewTable::tell_game() {
  if (!link_ || std::exchange(game_told_, true)) return;
  link_->post(Role::Game, [link = link_.get()] { link->session->follow_views(); });
}

void ViewTable::revoke(Record& record) {
  if (record.orders.lease == 0) return;
  leases_.revoke(std::exchange(record.orders.lease, 0));
  drawn_.notify_all();
  tell_game();
  if (!link_) return;
  link_->input.cancel(record.orders.id);
  link_->post(Role::Game, [link = link_.get()] { link->session->deliver_input(); });
  if (link_->has_gpu) {
    link_->post(Role::Rhi, [link = link_.get()] { link->session->gpu().release_revoked(); });
  }
}

void ViewTable::cancel_map(Record& record) {
  if (!std::exchange(record.map_unanswered, false)) return;
  const Error error = {ErrorCode::Cancelled, record.orders.map->path + ": the load was cancelled"};
  events_.post([this, id = record.orders.id, error] { host_.map_opened(id, error); });
}

void ViewTable::begin_session(std::shared_ptr<Link> link) {
  const std::lock_guard lock(mutex_);
  link_ = std::move(link);
  game_told_ = false;
}

void ViewTable::end_session() {
  const std::lock_guard lock(mutex_);
  link_ = nullptr;
  for (Record& record : records_) {
    cancel_map(record);
    record.shown.reset();
    ++record.orders.epoch;
  }
}

void ViewTable::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  for (Record& record : records_) {
    revoke(record);
    cancel_map(record);
  }
  records_.clear();
}

Result<ViewId> ViewTable::add() {
  const std::lock_guard lock(mutex_);
  if (closed_) return destroyed();
  if (records_.size() >= kMaxViews) {
    return Error{ErrorCode::TooLarge, fmt::format("an engine has at most {} views", kMaxViews)};
  }
  records_.push_back({.orders = {.id = ++last_id_}});
  tell_game();
  return last_id_;
}

Result<> ViewTable::remove(ViewId id) {
  return edit(id, [&](Record& record) -> Result<> {
    if (id == kMainView) {
      return Error{ErrorCode::InvalidArgument, "the main view cannot be removed"};
    }
    revoke(record);
    cancel_map(record);
    records_.erase(records_.begin() + (&record - records_.data()));
    tell_game();
    return {};
  });
}

Result<> ViewTable::attach(ViewId id, std::shared_ptr<rhi::Window> window, bool from_activity) {
  if (!window) return Error{ErrorCode::InvalidArgument, "the window is null"};
  const Size size = window->size();
  return edit(id, [&](Record& record) -> Result<> {
    ViewOrders& orders = record.orders;
    if (orders.lease != 0) return Error{ErrorCode::WrongState, "the view has a window already"};
    orders.lease = leases_.grant(std::move(window));
    record.from_activity = from_activity;
    if (size.width > 0 && size.height > 0) orders.size = size;
    ++orders.epoch;
    ++orders.draw_serial;
    tell_game();
    return {};
  });
}

Result<> ViewTable::detach(ViewId id) {
  return edit(id, [&](Record& record) -> Result<> {
    if (record.orders.lease == 0) return Error{ErrorCode::WrongState, "the view has no window"};
    revoke(record);
    return {};
  });
}

Result<> ViewTable::resize(ViewId id, Size size, const Display& display) {
  return edit(id, [&](Record& record) -> Result<> {
    ViewOrders& orders = record.orders;
    if (size.width <= 0 || size.height <= 0) size = orders.size;
    if (orders.size == size && orders.display == display) return {};
    orders.size = size;
    orders.display = display;
    ++orders.epoch;
    tell_game();
    return {};
  });
}

Result<> ViewTable::set_visible(ViewId id, bool visible) {
  return edit(id, [&](Record& record) -> Result<> {
    if (std::exchange(record.orders.visible, visible) == visible) return {};
    if (visible) {
      ++record.orders.epoch;
    } else if (link_) {
      link_->input.cancel(id);
      link_->post(Role::Game, [link = link_.get()] { link->session->deliver_input(); });
    }
    tell_game();
    return {};
  });
}

Result<std::uint32_t> ViewTable::set_map(const Link* from, ViewId id,
                                         std::optional<MapSource> source) {
  std::uint32_t serial = 0;
  const Result<> result = edit(id, [&](Record& record) -> Result<> {
    if (from != nullptr && from != link_.get()) {
      return Error{ErrorCode::WrongState, "the engine is quitting"};
    }
    cancel_map(record);
    if (!source) record.shown.reset();
    record.map_unanswered = source.has_value();
    record.orders.map.swap(source);
    serial = ++record.orders.map_serial;
    ++record.orders.epoch;
    tell_game();
    return {};
  });
  if (!result) return result.error();
  return serial;
}

Result<> ViewTable::check(ViewId id) {
  return edit(id, [](Record&) { return Result<>(); });
}

bool ViewTable::has_shown_surface() {
  const std::lock_guard lock(mutex_);
  return std::any_of(records_.begin(), records_.end(), [](const Record& record) {
    return record.orders.lease != 0 && record.orders.visible && !record.from_activity;
  });
}

Result<> ViewTable::owe_frame(ViewId id) {
  return edit(id, [this](Record& record) {
    ++record.orders.draw_serial;
    ++record.orders.epoch;
    tell_game();
    return Result<>();
  });
}

void ViewTable::owe_frame() {
  const std::lock_guard lock(mutex_);
  for (Record& record : records_) ++record.orders.draw_serial;
  tell_game();
}

void ViewTable::renew_epoch() {
  const std::lock_guard lock(mutex_);
  for (Record& record : records_) ++record.orders.epoch;
  tell_game();
}

std::uint32_t ViewTable::draw_serial(ViewId id) {
  const std::lock_guard lock(mutex_);
  const Record* record = find(id);
  return record == nullptr ? 0 : record->orders.draw_serial;
}

void ViewTable::await_frame(ViewId id, std::uint32_t after_serial,
                            std::chrono::milliseconds limit) {
  std::unique_lock lock(mutex_);
  drawn_.wait_for(lock, limit, [&] {
    const Record* record = find(id);
    return record == nullptr || record->orders.lease == 0 || record->drawn_serial > after_serial;
  });
}

std::optional<std::vector<ViewOrders>> ViewTable::orders(const Link& link) {
  const std::lock_guard lock(mutex_);
  if (&link != link_.get() || closed_) return std::nullopt;
  game_told_ = false;
  std::vector<ViewOrders> all;
  all.reserve(records_.size());
  for (const Record& record : records_) all.push_back(record.orders);
  return all;
}

void ViewTable::map_progress(const Link& link, ViewId id, std::uint32_t serial, float fraction) {
  const std::lock_guard lock(mutex_);
  const Record* record = find(id);
  if (&link != link_.get() || record == nullptr || record->orders.map_serial != serial) return;
  events_.post([this, id, fraction] { host_.map_progress(id, fraction); });
}

void ViewTable::map_finished(const Link& link, ViewId id, std::uint32_t serial,
                             const Result<>& result) {
  const std::lock_guard lock(mutex_);
  Record* record = find(id);
  if (&link != link_.get() || record == nullptr || record->orders.map_serial != serial) return;
  record->map_unanswered = false;
  if (result) {
    record->shown = record->orders.map;
  } else {
    record->orders.map = record->shown;
  }
  events_.post([this, id, result] { host_.map_opened(id, result); });
}

void ViewTable::draw_again(ViewId id, LeaseId lease, Size size) {
  const std::lock_guard lock(mutex_);
  Record* record = find(id);
  if (record == nullptr || record->orders.lease != lease) return;
  if (std::exchange(record->orders.size, size) != size) ++record->orders.epoch;
  ++record->orders.draw_serial;
  tell_game();
}

void ViewTable::presented(PresentedFrame frame, std::uint32_t draw_serial, std::uint32_t epoch) {
  const std::lock_guard lock(mutex_);
  Record* record = find(frame.view);
  if (record == nullptr) return;
  record->drawn_serial = draw_serial;
  drawn_.notify_all();
  frame.first_whole = frame.whole && epoch == record->orders.epoch &&
                      std::exchange(record->announced_epoch, epoch) != epoch;
  events_.post_presented(frame);
}

}  // namespace reprise
