#include "files/zip_writer.h"

#include <minizip/zip.h>

#include "support/paths.h"

namespace reprise::test {

std::string make_zip(const std::vector<ZipEntry>& entries) {
  const TempDir folder;
  const std::string path = folder / "archive.zip";
  zipFile zip = zipOpen64(path.c_str(), APPEND_STATUS_CREATE);
  for (const ZipEntry& entry : entries) {
    zipOpenNewFileInZip(zip, entry.name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr,
                        entry.deflated ? Z_DEFLATED : 0, entry.deflated ? Z_BEST_SPEED : 0);
    zipWriteInFileInZip(zip, entry.contents.data(), entry.contents.size());
    zipCloseFileInZip(zip);
  }
  zipClose(zip, nullptr);
  return read_file(path);
}

}  // namespace reprise::test
