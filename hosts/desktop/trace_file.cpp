#include "desktop/trace_file.h"

#include <cerrno>
#include <cstring>
#include <fstream>

#include "trace/timeline.h"

namespace reprise::desktop {

Result<> trace_to_file(const std::string& path, const std::function<Result<>(TraceSink*)>& run) {
  if (path.empty()) return run(nullptr);
  const auto unwritable = [&] { return Error{ErrorCode::Io, path + ": " + std::strerror(errno)}; };
  std::ofstream file(path);
  if (!file) return unwritable();
  Timeline timeline;
  const Result<> result = run(&timeline);
  file << timeline.json() << std::flush;
  return file || !result ? result : unwritable();
}

}  // namespace reprise::desktop
