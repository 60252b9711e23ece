#pragma once

#include <string>

#include "desktop/desktop.h"

namespace reprise::cli {

// By its path in the operating system.
inline Result<ModelSource> file_source(desktop::Desktop& desktop, const std::string& path) {
  if (const Result<std::shared_ptr<File>> file = open_file(path); !file) return file.error();
  return ModelSource{desktop.disk(), path};
}

inline Result<> open_model_file(desktop::Desktop& desktop, const std::string& path) {
  const Result<ModelSource> source = file_source(desktop, path);
  return source ? desktop.runtime().open_model(kMainView, *source) : source.error();
}

}  // namespace reprise::cli
