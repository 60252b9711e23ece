#pragma once

#include <memory>
#include <utility>

#include "host/reconciler.h"

namespace reprise {

// Keeps an environment or a texture equal to its slot. Thread: the Game role.
class ShownFile {
 public:
  // Gives `use` the file, or null for none, once it is there. `find` takes a description of that
  // model, and gives the same slot in it, or null. Returns false while a load is awaited.
  template <class Use, class Find>
  bool follow(DescribedView& view, ViewId model, const FileSlot& slot, const Use& use,
              const Find& find) {
    for (const FileRequest* file : {&slot.wanted, &slot.shown}) {
      if (file->request == shown_) return true;
      RequestId& failed = file == &slot.wanted ? wanted_failed_ : shown_failed_;
      if (file->request == failed) continue;
      const Result<std::shared_ptr<const Model>> none = std::shared_ptr<const Model>();
      const auto* loaded = file->source ? view.file(file->request) : &none;
      if (loaded == nullptr) return false;
      const Result<> result = *loaded ? use(**loaded) : loaded->error();
      (result ? shown_ : failed) = file->request;
      const bool is_known = file == &slot.wanted && slot.wanted_failed;
      if (!result && !is_known) {
        refuse(view, model, result.error(), file->source ? file->source->path : "");
      }
      view.amend(model, [&](ViewDescription& description) {
        FileSlot* kept = find(description);
        if (kept == nullptr) return;
        if (result) kept->shown = *file;
        if (kept->wanted.request != file->request) return;
        kept->wanted_failed = !result;
        if (!result && *loaded) kept->wanted = kept->shown;  // It will never fit.
      });
      if (result) break;
    }
    return true;
  }

 private:
  RequestId shown_ = 0;
  RequestId wanted_failed_ = 0;
  RequestId shown_failed_ = 0;
};

}  // namespace reprise
