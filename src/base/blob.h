#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "reprise/bytes.h"
#include "reprise/result.h"

namespace reprise {

// Where blobs lie that are not in memory. Thread: any, also several at once.
class BlobSource {
 public:
  virtual ~BlobSource() = default;

  // All of the range, or an error.
  virtual Result<Bytes> read(std::uint64_t offset, std::size_t count) const = 0;
};

// Bulk data, such as a texture's pixels: in memory, or in a file that is read at each use. Unlike a
// mapping, that can fail without ending the process. Copies share the data.
class Blob {
 public:
  // Equal for blobs that share all of their data.
  using Identity = std::pair<std::pair<const void*, std::uint64_t>, std::size_t>;

  Blob() = default;
  Blob(Bytes bytes) : bytes_(std::move(bytes)), size_(bytes_.size()) {}
  Blob(std::shared_ptr<const BlobSource> source, std::uint64_t offset, std::size_t size)
      : source_(std::move(source)), offset_(offset), size_(size) {}

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool in_memory() const { return !source_; }
  Identity identity() const {
    const void* home = source_ ? static_cast<const void*>(source_.get()) : bytes_.data();
    return {{home, offset_}, size_};
  }

  // Of its content, where its maker has said so; else zero. A slice has none.
  std::uint64_t hash() const { return hash_; }
  Blob with_hash(std::uint64_t hash) const {
    Blob copy = *this;
    copy.hash_ = hash;
    return copy;
  }

  // The range must lie inside the blob.
  Blob slice(std::size_t offset, std::size_t count) const {
    return source_ ? Blob(source_, offset_ + offset, count) : Blob(bytes_.slice(offset, count));
  }

  Result<Bytes> read() const { return source_ ? source_->read(offset_, size_) : bytes_; }
  // Brings this copy into memory.
  Result<> load() {
    Result<Bytes> bytes = read();
    if (!bytes) return bytes.error();
    *this = *std::move(bytes);
    return {};
  }
  // Only of a blob that is in memory.
  const Bytes& bytes() const {
    assert(in_memory());
    return bytes_;
  }

 private:
  Bytes bytes_;
  std::shared_ptr<const BlobSource> source_;
  std::uint64_t offset_ = 0;
  std::uint64_t hash_ = 0;
  std::size_t size_ = 0;
};

}  // namespace reprise
