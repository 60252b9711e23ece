#include "session/saved_state.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace reprise {
namespace {

constexpr std::string_view kHeader("RPST\1\0\0\0", 8);

}  // namespace

void SavedState::bring(std::string snapshot) {
  const std::lock_guard lock(mutex_);
  snapshot_ = std::move(snapshot);
  brought_ = true;
}

Result<std::string> SavedState::take_brought() {
  const std::lock_guard lock(mutex_);
  if (!std::exchange(brought_, false) || snapshot_.empty()) return std::string();
  if (!snapshot_.starts_with(kHeader)) {
    return Error{ErrorCode::BadData, "saved state: not in a format that this version knows"};
  }
  return snapshot_.substr(kHeader.size());
}

void SavedState::forget() {
  const std::lock_guard lock(mutex_);
  std::string().swap(snapshot_);
  brought_ = false;
  ++life_;
}

std::uint64_t SavedState::life() {
  const std::lock_guard lock(mutex_);
  return life_;
}

Result<> SavedState::update(std::uint64_t life, std::string_view bytes) {
  if (bytes.size() > kMaxBytes) {
    return Error{ErrorCode::TooLarge,
                 fmt::format("saved state: {} bytes is above the limit of 256 KiB, so the last "
                             "snapshot stays; keep large data in a save slot",
                             bytes.size())};
  }
  std::string fresh = std::string(bytes.empty() ? "" : kHeader).append(bytes);
  const std::lock_guard lock(mutex_);
  if (life == life_) snapshot_.swap(fresh);
  return {};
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
