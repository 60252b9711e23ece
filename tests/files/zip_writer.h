#pragma once

#include <string>
#include <vector>

namespace reprise::test {

struct ZipEntry {
  std::string name;
  std::string contents;
  bool deflated = false;
};

// What a writer that knows no ZIP64 does with the count of entries past 65,535.
enum class ZipCount { Wraps, Stops };

// The bytes of a ZIP archive, with each name just as it is given.
std::string make_zip(const std::vector<ZipEntry>& entries, ZipCount count = ZipCount::Wraps);

}  // namespace reprise::test
