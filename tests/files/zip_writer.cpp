#include "files/zip_writer.h"

#include <zlib.h>

#include <algorithm>
#include <cstdint>

namespace reprise::test {
namespace {

std::string field(std::uint64_t number, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
  return bytes;
}

std::string deflate_raw(const std::string& text) {
  uLongf size = compressBound(text.size());
  std::string packed(size, '\0');
  compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
            reinterpret_cast<const Bytef*>(text.data()), text.size(), Z_BEST_SPEED);
  return packed.substr(2, size - 6);  // Without zlib's header and checksum.
}

}  // namespace

std::string make_zip(const std::vector<ZipEntry>& entries, ZipCount count) {
  std::string zip;
  std::string directory;
  for (const ZipEntry& entry : entries) {
    const std::string data = entry.deflated ? deflate_raw(entry.contents) : entry.contents;
    const uLong checksum =
        crc32(0, reinterpret_cast<const Bytef*>(entry.contents.data()), entry.contents.size());
    const std::string common = field(20, 2) + field(0, 2) + field(entry.deflated ? 8 : 0, 2) +
                               field(0x50210000, 4) + field(checksum, 4) + field(data.size(), 4) +
                               field(entry.contents.size(), 4) + field(entry.name.size(), 2) +
                               field(0, 2);
    directory.append("PK\1\2").append(field(20, 2)).append(common).append(10, '\0');
    directory.append(field(zip.size(), 4)).append(entry.name);
    zip.append("PK\3\4").append(common).append(entry.name).append(data);
  }
  const std::string counted = field(
      count == ZipCount::Stops ? std::min<std::size_t>(entries.size(), 0xFFFF) : entries.size(), 2);
  return zip + directory + "PK\5\6" + field(0, 4) + counted + counted + field(directory.size(), 4) +
         field(zip.size(), 4) + field(0, 2);
}

}  // namespace reprise::test
