#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "reprise/files.h"

namespace reprise {

// Holds one model that came as bytes. Thread: any.
class BytesMount final : public Mount {
 public:
  static constexpr const char* kPath = "model bytes";

  explicit BytesMount(Bytes bytes) : bytes_(std::move(bytes)) {}

  Result<std::shared_ptr<File>> open(std::string_view path) const override;
  std::string stamp(std::string_view /*path*/) const override { return {}; }
  // Swaps the bytes for a mapping of a nameless file in `folder`. On failure they stay as they are.
  Result<> move_to_disk(const std::string& folder);

 private:
  mutable std::mutex mutex_;
  Bytes bytes_;
  bool on_disk_ = false;
};

}  // namespace reprise
