#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "host/reconciler.h"
#include "session/model_loader.h"

namespace reprise {

// Holds the environments and textures that a view's descriptions name, and no others.
// Thread: the Game role.
class ViewFiles {
 public:
  // `finished` is told of the end of each load that was not overtaken.
  ViewFiles(ModelLoader& loader, std::function<void()> finished)
      : loader_(loader), finished_(std::move(finished)) {}
  ~ViewFiles();
  ViewFiles(const ViewFiles&) = delete;
  ViewFiles& operator=(const ViewFiles&) = delete;

  void follow(std::span<const LoadedModel> models);
  // Null while it loads.
  const ModelLoader::Loaded* find(RequestId request) const;
  bool loading() const { return loading_ > 0; }

 private:
  struct Entry {
    std::optional<ModelLoader::Loaded> result;
    bool wanted = true;
  };

  void want(const FileSlot& slot);
  void want(const FileRequest& file);

  ModelLoader& loader_;
  const std::function<void()> finished_;
  std::map<RequestId, Entry> files_;
  int loading_ = 0;
};

}  // namespace reprise
