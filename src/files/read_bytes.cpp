#include "files/read_bytes.h"

#include <memory>
#include <new>

#include "base/os/pages.h"

namespace reprise {
namespace {

std::shared_ptr<std::byte> allocate(std::uint64_t size) {
  // Below this, pages of its own would cost more than the heap could keep back.
  constexpr std::uint64_t kSmallestInPages = 256U << 10U;
  if (size >= kSmallestInPages) return os::allocate_pages(size);
  return {new (std::nothrow) std::byte[size], std::default_delete<std::byte[]>()};
}

}  // namespace

Result<> read_exactly(const File& file, std::uint64_t offset, std::span<std::byte> into) {
  const Result<std::size_t> count = file.read(offset, into);
  if (!count) return count.error();
  if (*count != into.size()) return Error{ErrorCode::BadData, file.name() + ": cut short"};
  return {};
}

Result<Bytes> read_bytes(const File& file, std::uint64_t offset, std::uint64_t count) {
  if (count == 0) return Bytes{};
  if (count > File::kMaxMapBytes) {
    return Error{ErrorCode::TooLarge,
                 file.name() + ": more than 1 GiB, too much to hold in memory"};
  }
  std::shared_ptr<std::byte> memory = allocate(count);
  if (!memory) return Error{ErrorCode::Full, file.name() + ": out of memory"};
  const std::span copy(memory.get(), static_cast<std::size_t>(count));
  if (const Result<> read = read_exactly(file, offset, copy); !read) return read.error();
  return Bytes(copy, std::move(memory));
}

}  // namespace reprise
