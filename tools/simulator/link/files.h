#pragma once

#include <string>
#include <string_view>

#include "reprise/result.h"

namespace reprise::sim {

// A file's bytes, mapped for as long as this object lives.
class MappedFile {
 public:
  static Result<MappedFile> open(const std::string& path);

  MappedFile(MappedFile&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
  MappedFile& operator=(MappedFile&&) = delete;
  ~MappedFile();

  std::string_view bytes() const { return bytes_; }

 private:
  explicit MappedFile(std::string_view bytes) : bytes_(bytes) {}

  std::string_view bytes_;
};

// Reads a file or a pipe to its end.
Result<std::string> read_bytes(const std::string& path, std::size_t max_mebibytes);
Result<> write_bytes(const std::string& path, std::string_view bytes);

// What errno says went wrong with `subject`.
Error system_failure(const std::string& subject);

}  // namespace reprise::sim
