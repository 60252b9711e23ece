#pragma once

#include <optional>
#include <string>

namespace reprise::sim {

// The game, loaded as Android loads it and never unloaded.
class GameLibrary {
 public:
  // Nothing if it cannot be played, in which case the runner has been told why.
  static std::optional<GameLibrary> load(const std::string& path, bool uses_game_activity);

  void* entry() const { return entry_; }

  // Null where the game does not export it.
  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(find_symbol(name));
  }

 private:
  void* find_symbol(const char* name) const;

  void* handle_ = nullptr;
  void* entry_ = nullptr;
};

}  // namespace reprise::sim
