#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <thread>

#include "reprise/result.h"

namespace reprise::desktop {

// Reads lines on a thread of its own, so that the window is served while a pipe is silent. It reads
// only when asked, so the process has the same threads from a script's first step to its last.
// Thread: the main thread; `arrived` is called on the reader's.
class LineReader {
 public:
  // Empty at the end.
  using Line = Result<std::optional<std::string>>;

  // Takes over the descriptor. A line ends in LF, CRLF or CR, or is cut just past `longest`.
  LineReader(int descriptor, std::size_t longest, std::function<void()> arrived);
  ~LineReader();
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;

  void ask();
  bool has_line() const;
  Line take();

 private:
  struct Shared;
  std::unique_ptr<Shared> shared_;
  std::thread thread_;
};

}  // namespace reprise::desktop
