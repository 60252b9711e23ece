#include "desktop/script/line_reader.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>
#include <utility>

#include "base/os/thread.h"

namespace reprise::desktop {

struct LineReader::Shared {
  Line read_line(std::size_t longest) {
    std::string text;
    while (text.size() <= longest) {
      pollfd ready[] = {{input, POLLIN}, {interrupt, POLLIN}};
      if (poll(ready, 2, -1) < 0) continue;
      if (ready[1].revents != 0) break;
      char byte = 0;
      const ssize_t count = read(input, &byte, 1);
      if (count < 0) return Error{ErrorCode::Io, std::strerror(errno)};
      if (count == 0) return text.empty() ? std::nullopt : std::optional(text);
      if (std::exchange(after_return, byte == '\r') && byte == '\n') continue;
      if (byte == '\n' || byte == '\r') break;
      text += byte;
    }
    return std::optional(text);
  }

  int input = -1;
  int interrupt = eventfd(0, EFD_CLOEXEC);
  bool after_return = false;
  int asked = eventfd(0, EFD_CLOEXEC);
  std::atomic<bool> closing = false;
  std::atomic<bool> has_line = false;
  Line line = std::optional<std::string>();  // The reader's, unless has_line.
};

LineReader::LineReader(int descriptor, std::size_t longest, std::function<void()> arrived)
    : shared_(std::make_unique<Shared>()) {
  shared_->input = descriptor;
  thread_ = os::start_thread("script", [&shared = *shared_, longest, tell = std::move(arrived)] {
    for (eventfd_t count = 0; eventfd_read(shared.asked, &count) == 0 && !shared.closing;) {
      shared.line = shared.read_line(longest);
      shared.has_line = true;
      tell();
    }
  });
}

LineReader::~LineReader() {
  shared_->closing = true;
  eventfd_write(shared_->interrupt, 1);
  ask();
  thread_.join();
  close(shared_->asked);
  close(shared_->interrupt);
  close(shared_->input);
}

void LineReader::ask() { eventfd_write(shared_->asked, 1); }

bool LineReader::has_line() const { return shared_->has_line; }

LineReader::Line LineReader::take() {
  shared_->has_line = false;
  return std::move(shared_->line);
}

}  // namespace reprise::desktop
