#pragma once

#include <string>
#include <vector>

namespace reprise::test {

struct ZipEntry {
  std::string name;
  std::string contents;
  bool deflated = false;
};

// The bytes of a ZIP archive.
std::string make_zip(const std::vector<ZipEntry>& entries);

}  // namespace reprise::test
