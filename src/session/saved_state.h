#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

#include "reprise/saves.h"

namespace reprise {

// The snapshot that the system gets when it asks, however busy the game is. It is "RPST", a format
// version as 4 little-endian bytes, and the game's bytes; or empty, if those are. Format 2 is the
// header alone: the bytes were too many for Android, and lie in a slot of `overflow`.
// Thread: any; the Game role updates.
class SavedState {
 public:
  // A snapshot of a game that saved nothing, for where an empty one would pass for none.
  static constexpr std::string_view kEmptySnapshot{"RPST\1\0\0\0", 8};

  static constexpr std::size_t kMaxInlineBytes = 256U << 10U;

  // What a new activity brought. It is handed back unchanged until the game has saved.
  void bring(std::string snapshot);
  // The game's bytes in what was brought, once. Empty if there are none.
  Result<std::string> take_brought(const Saves& overflow);
  // At a quit: what the quitting game still saves, under its old `life`, is ignored.
  void forget();
  std::uint64_t life();
  Result<> update(std::uint64_t life, std::string bytes, const Saves& overflow);
  // Once the game has quit, when nobody will ask for what it saved.
  void drop_overflow(const Saves& overflow);

  // A ticket for the game to answer once it has updated.
  std::uint64_t ask();
  void answer(std::uint64_t ticket);
  bool await(std::uint64_t ticket, std::chrono::milliseconds limit);
  std::string snapshot();

 private:
  std::mutex mutex_;
  std::condition_variable answered_;
  std::string snapshot_;
  bool brought_ = false;
  bool has_activity_ = false;  // Otherwise nothing is worth a write to the disk.
  bool overflowed_ = false;    // The Game role's alone.
  std::uint64_t life_ = 0;
  std::uint64_t last_asked_ = 0;
  std::uint64_t last_answered_ = 0;
};

}  // namespace reprise
