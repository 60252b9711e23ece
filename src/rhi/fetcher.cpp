#include "rhi/fetcher.h"

#include <memory>
#include <new>
#include <system_error>
#include <utility>

#include "base/os/thread.h"

namespace reprise::rhi {

bool Fetcher::fetch(TextureHandle handle, const TextureEntry& entry) {
  if (!entry.desc.streamed || entry.fetched || entry.filled()) return true;
  if (is_busy()) return false;
  const auto task =
      std::make_shared<std::packaged_task<Bytes()>>([level = entry.desc.levels[entry.first_level]] {
        try {
          Result<Bytes> bytes = level.read();
          return bytes ? *std::move(bytes) : Bytes();
        } catch (const std::bad_alloc&) {
          return Bytes();
        }
      });
  done_ = task->get_future();
  handle_ = handle;
  level_ = entry.first_level;
  try {
    thread_ = os::start_thread("reprise-levels", [task] { (*task)(); });
  } catch (const std::system_error&) {
    return true;
  }
  return false;
}

void Fetcher::collect(std::chrono::milliseconds patience) {
  if (!is_busy() || done_.wait_for(patience) != std::future_status::ready) return;
  thread_.join();
  Bytes bytes = done_.get();
  TextureEntry* entry = recipes_.find(handle_);
  if (entry != nullptr && entry->successor) entry = entry->successor.get();
  if (entry != nullptr && entry->first_level == level_ && !entry->filled()) {
    entry->fetched = std::move(bytes);
  }
}

void Fetcher::cancel() {
  if (is_busy()) thread_.join();
  done_ = {};
}

}  // namespace reprise::rhi
