#include <algorithm>

#include "reprise/files.h"

namespace reprise {
namespace {

class MemoryFile final : public File {
 public:
  MemoryFile(std::string name, Bytes bytes) : name_(std::move(name)), bytes_(std::move(bytes)) {}

  const std::string& name() const override { return name_; }
  std::uint64_t size() const override { return bytes_.size(); }
  Result<Bytes> map() const override { return bytes_; }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> into) const override {
    const auto rest = bytes_.span().subspan(std::min<std::uint64_t>(offset, bytes_.size()));
    const std::size_t count = std::min(rest.size(), into.size());
    std::copy_n(rest.begin(), count, into.begin());
    return count;
  }

 private:
  std::string name_;
  Bytes bytes_;
};

}  // namespace

std::shared_ptr<File> memory_file(std::string name, Bytes bytes) {
  return std::make_shared<MemoryFile>(std::move(name), std::move(bytes));
}

}  // namespace reprise
