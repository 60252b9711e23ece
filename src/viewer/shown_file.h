#pragma once

#include <memory>

#include "host/reconciler.h"

namespace reprise {

// An environment or a texture in use. The old one stays until the new one has loaded.
class ShownFile {
 public:
  // Gives `use` the file that is wanted, or null for none, once it is there. An error comes once.
  template <class Use>
  Result<> follow(const DescribedView& view, const FileRequest& wanted, const Use& use) {
    if (wanted.request == shown_.request || wanted.request == failed_) return {};
    const Result<std::shared_ptr<const Model>> none = std::shared_ptr<const Model>();
    const auto* loaded = wanted.source ? view.file(wanted.request) : &none;
    if (loaded == nullptr) return {};
    Result<> result = *loaded ? use(**loaded) : loaded->error();
    if (result) shown_ = wanted;
    failed_ = result ? 0 : wanted.request;
    is_refused_ = !result && *loaded;
    return result;
  }

  bool is_waiting_for(const FileRequest& wanted) const {
    return wanted.request != shown_.request && wanted.request != failed_;
  }
  // Makes a request that has failed the one that is shown, so that a reenter brings back the same
  // picture. With no other, one that could not be read stays, and each reenter tries it again.
  void fall_back(FileRequest& file) const {
    if (file.request == failed_ && (shown_.source || is_refused_)) file = shown_;
  }

 private:
  FileRequest shown_;
  RequestId failed_ = 0;
  bool is_refused_ = false;
};

}  // namespace reprise
