#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "host/reconciler.h"
#include "viewer/shown_clips.h"
#include "viewer/shown_file.h"

namespace reprise {

// Makes one copy of a model match all that is set on it by name. Thread: the Game role.
class ShownModel {
 public:
  ShownModel(ViewId id, RequestId request, Node copy)
      : id_(id), request_(request), copy_(copy), clips_(id, request, copy) {}

  // False while a texture or a clip waits for its file.
  bool follow(DescribedView& view, const ModelDescription& wanted);
  void locate_anchors(DescribedView& view, std::vector<ViewEvent>& anchors) const;

  RequestId request() const { return request_; }
  Node copy() const { return copy_; }
  ShownClips& clips() { return clips_; }
  // What the host has set, or zero.
  float morph(const std::string& name) const;

 private:
  template <class Value, class Apply>
  void follow_names(DescribedView& view, const ModelDescription& wanted,
                    std::map<std::string, Value> ModelDescription::* names, const Apply& apply);
  void follow_variant(DescribedView& view, const std::string& wanted);
  bool follow_textures(DescribedView& view, const ModelDescription& wanted);
  template <class Change>
  void amend(DescribedView& view, const Change& change) const;

  ViewId id_;
  RequestId request_;
  Node copy_;
  ModelDescription applied_;  // Without its source, clips and textures.
  ShownClips clips_;
  std::map<std::pair<std::string, TextureSlot>, ShownFile> textures_;
  std::map<std::string, Node> anchor_nodes_;
};

}  // namespace reprise
