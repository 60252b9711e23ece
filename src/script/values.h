#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "reprise/log.h"
#include "reprise/saves.h"
#include "script/call.h"

namespace reprise::script {

// A boolean, number, string or vector, or a table of those. It throws a Fault that begins with
// `name` for anything else, and a limit's past `most` bytes.
std::string encode(const Call& call, int index, std::string name, std::size_t most);
// Pushes the value. It throws a Fault for damaged bytes.
void decode(const Call& call, std::string_view bytes);

// One package's saves: encoded values by key, together in one slot of its own folder.
class SaveStore {
 public:
  static constexpr std::size_t kMaxIdBytes = 512;

  SaveStore(const std::string& data_dir, std::string_view id, std::size_t quota, Log log);

  // Empty for none. These two throw a Fault.
  std::string_view get(std::string_view key);
  void set(std::string_view key, std::string value);
  // Writes what has changed, and keeps what another package of this id has written meanwhile.
  Result<> flush();

 private:
  using Values = std::map<std::string, std::string, std::less<>>;

  Result<Values> read() const;
  Values& values();

  std::optional<Saves> slots_;
  std::size_t quota_;
  Log log_;
  std::optional<Values> values_;
  std::size_t bytes_ = 0;
  Values changes_;  // Only their keys matter.
};

}  // namespace reprise::script
