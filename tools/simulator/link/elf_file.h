#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise::sim {

// What a shared library says that it needs.
struct ElfFile {
  bool for_this_processor = false;  // If not, the rest is not read.
  bool for_android = false;         // Linked against Bionic.
  bool cut_short = false;
  std::vector<std::string> imports;
  std::vector<std::size_t> dlsym_slots;  // Where the loader puts that function's address.
};

// Nothing if it is no ELF file.
std::optional<ElfFile> parse_elf(std::string_view bytes);

}  // namespace reprise::sim
