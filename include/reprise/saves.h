#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "reprise/export.h"
#include "reprise/result.h"

namespace reprise {

struct Save {
  std::uint32_t version = 0;  // The game's own number for the layout of `data`.
  std::string data;

  bool operator==(const Save&) const = default;
};

// Durable save slots, one file each. Whenever a write is cut short, by a kill or a full disk, the
// old or the new save opens whole. A slot's name is 1 to 64 ASCII letters, digits, '-' and '_'.
// Thread: any, also several at once. Calls wait for the disk.
class REPRISE_API Saves {
 public:
  static constexpr std::size_t kMaxBytes = 64U << 20U;

  // The first write makes the folder.
  explicit Saves(std::string folder) : folder_(std::move(folder)) {}

  // A slot that is damaged, of a later Reprise, or of a higher `version` is first copied aside.
  Result<> write(std::string_view slot, const Save& save) const;
  // NotFound for a slot never written, BadData for one that fails its checksum.
  Result<Save> read(std::string_view slot) const;
  Result<> remove(std::string_view slot) const;
  Result<std::vector<std::string>> slots() const;  // Sorted.
  // The paths of the files that writes to a slot have copied aside, oldest first.
  Result<std::vector<std::string>> kept(std::string_view slot) const;

 private:
  std::string folder_;
};

}  // namespace reprise
