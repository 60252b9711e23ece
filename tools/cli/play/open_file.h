#pragma once

#include <filesystem>
#include <string>

#include "desktop/desktop.h"

namespace reprise::cli {

// By its path in the operating system.
inline Result<ModelSource> file_source(desktop::Desktop& desktop, const std::string& path) {
  if (const Result<std::shared_ptr<File>> file = open_file(path); !file) return file.error();
  return ModelSource{desktop.disk(), path};
}

// A folder may be a package, which the load finds out.
inline Result<> check_model_path(const std::string& path) {
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) return {};
  const Result<std::shared_ptr<File>> file = open_file(path);
  return file ? Result<>() : file.error();
}

inline Result<> open_model_file(desktop::Desktop& desktop, const std::string& path) {
  if (Result<> there = check_model_path(path); !there) return there;
  std::error_code ignored;
  const ModelSource source = {.mount = desktop.disk(),
                              .path = path,
                              .package = {.disk_path = std::filesystem::absolute(path, ignored)}};
  return desktop.runtime().open_model(kMainView, source);
}

}  // namespace reprise::cli
