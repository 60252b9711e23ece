#include "session/saved_state.h"

#include <algorithm>
#include <utility>

namespace reprise {
namespace {

constexpr std::string_view kHeader = SavedState::kEmptySnapshot;
constexpr std::string_view kOverflowHeader("RPST\2\0\0\0", 8);
constexpr std::string_view kSlot = "state";

}  // namespace

void SavedState::bring(std::string snapshot) {
  const std::lock_guard lock(mutex_);
  snapshot_ = std::move(snapshot);
  brought_ = has_activity_ = true;
}

Result<std::string> SavedState::take_brought(const Saves& overflow) {
  std::unique_lock lock(mutex_);
  if (!std::exchange(brought_, false) || snapshot_.empty()) return std::string();
  if (snapshot_ == kOverflowHeader) {
    lock.unlock();
    overflowed_ = true;
    Result<Save> save = overflow.read(kSlot);
    if (!save) return save.error();
    return std::move(save->data);
  }
  if (!snapshot_.starts_with(kHeader)) {
    return Error{ErrorCode::BadData, "saved state: not in a format that this version knows"};
  }
  return snapshot_.substr(kHeader.size());
}

void SavedState::forget() {
  const std::lock_guard lock(mutex_);
  std::string().swap(snapshot_);
  brought_ = has_activity_ = false;
  ++life_;
}

std::uint64_t SavedState::life() {
  const std::lock_guard lock(mutex_);
  return life_;
}

Result<> SavedState::update(std::uint64_t life, std::string bytes, const Saves& overflow) {
  if (bytes.size() > kMaxInlineBytes) {
    if (const std::lock_guard lock(mutex_); life != life_ || !has_activity_) return {};
    overflowed_ = true;
    if (Result<> written = overflow.write(kSlot, {0, std::move(bytes)}); !written) return written;
    bytes = std::string(kOverflowHeader);
  } else if (!bytes.empty()) {
    bytes.insert(0, kHeader);
  }
  const std::lock_guard lock(mutex_);
  if (life == life_) snapshot_.swap(bytes);
  return {};
}

void SavedState::drop_overflow(const Saves& overflow) {
  if (std::exchange(overflowed_, false)) (void)overflow.remove(kSlot);
}

std::uint64_t SavedState::ask() {
  const std::lock_guard lock(mutex_);
  return ++last_asked_;
}

void SavedState::answer(std::uint64_t ticket) {
  const std::lock_guard lock(mutex_);
  last_answered_ = std::max(last_answered_, ticket);
  answered_.notify_all();
}

bool SavedState::await(std::uint64_t ticket, std::chrono::milliseconds limit) {
  std::unique_lock lock(mutex_);
  return answered_.wait_for(lock, limit, [&] { return last_answered_ >= ticket; });
}

std::string SavedState::snapshot() {
  const std::lock_guard lock(mutex_);
  return snapshot_;
}

}  // namespace reprise
