#include "scene/cache/unwritten_entries.h"

#include <fmt/core.h>

#include <algorithm>

#include "files/read_bytes.h"

namespace reprise {
namespace {

// A quit writes what waits, and must stay quick.
constexpr std::uint64_t kMostBytes = 32U << 20U;
constexpr std::size_t kMostEntries = 32;

}  // namespace

class UnwrittenEntries::PieceFile final : public File {
 public:
  PieceFile(std::string name, std::vector<Bytes> pieces)
      : name_(std::move(name)), pieces_(std::move(pieces)) {
    for (const Bytes& piece : pieces_) ends_.push_back(size() + piece.size());
  }

  const std::vector<Bytes>& pieces() const { return pieces_; }
  const std::string& name() const override { return name_; }
  std::uint64_t size() const override { return ends_.empty() ? 0 : ends_.back(); }
  Result<Bytes> map() const override { return read_bytes(*this, 0, size()); }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> into) const override {
    std::size_t done = 0;
    for (std::size_t i = std::ranges::upper_bound(ends_, offset) - ends_.begin();
         i < pieces_.size() && done < into.size(); ++i) {
      const auto rest = pieces_[i].span().last(ends_[i] - offset - done);
      const std::size_t count = std::min(rest.size(), into.size() - done);
      std::copy_n(rest.data(), count, into.data() + done);
      done += count;
    }
    return done;
  }

 private:
  std::string name_;
  std::vector<Bytes> pieces_;
  std::vector<std::uint64_t> ends_;
};

std::shared_ptr<File> UnwrittenEntries::as_file(const std::string& name,
                                                std::vector<Bytes> pieces) const {
  if (has_failed_ || entries_.size() >= kMostEntries) return nullptr;
  auto file = std::make_shared<PieceFile>(name, std::move(pieces));
  return bytes().in_memory + file->size() <= kMostBytes ? file : nullptr;
}

void UnwrittenEntries::add(std::uint64_t key, std::shared_ptr<File> file,
                           std::weak_ptr<OpenEntry> reader) {
  const std::uint64_t size = file->size();
  const std::lock_guard lock(mutex_);
  entries_.push_back(
      {key, size, std::static_pointer_cast<PieceFile>(std::move(file)), std::move(reader)});
  has_news_ = true;
}

bool UnwrittenEntries::write(const Entry& entry) const {
  const std::vector<Bytes>& pieces = entry.file->pieces();
  if (const Result<> stored = cache_.store(Job(), entry.key, pieces); !stored) {
    log_.warning(fmt::format("{}: not cached: {}", entry.file->name(), stored.error().message));
    return false;
  }
  const std::shared_ptr<OpenEntry> reader = entry.reader.lock();
  if (!reader) return true;
  // Another process may have stored other bytes since. The first piece has a hash of the rest.
  const Result<std::shared_ptr<File>> file = cache_.open(entry.key);
  if (!file) return false;
  const Result<Bytes> header = read_bytes(**file, 0, pieces.front().size());
  if (!header || header->text() != pieces.front().text()) return false;
  reader->replace(*file);
  return true;
}

void UnwrittenEntries::write() noexcept {
  for (Entry& entry : entries_) {
    if (!entry.file) continue;
    bool is_written = false;
    try {
      is_written = write(entry);
    } catch (const std::exception&) {
      is_written = false;  // Its reader goes on with the memory.
    }
    has_failed_ |= !is_written;
    const std::lock_guard lock(mutex_);
    entry.file = nullptr;
    if (is_written) entry.reader.reset();
  }
  const std::lock_guard lock(mutex_);
  std::erase_if(entries_, [](const Entry& entry) { return entry.reader.expired(); });
}

UnwrittenEntries::Size UnwrittenEntries::bytes() const {
  const std::lock_guard lock(mutex_);
  Size total;
  for (const Entry& entry : entries_) {
    const bool is_read = !entry.reader.expired();
    if (entry.file || is_read) total.in_memory += entry.size;
    if (is_read) total.of_models += entry.size;
  }
  return total;
}

}  // namespace reprise
