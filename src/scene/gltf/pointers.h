#pragma once

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "scene/gltf/document.h"

namespace reprise::gltf {

// Finds what the JSON pointers of KHR_animation_pointer name in the model.
class Pointers {
 public:
  // `places` is what import_nodes returned.
  Pointers(Document& document, std::span<const std::uint32_t> places, ModelData& model)
      : document_(document), places_(places), model_(model) {}

  // A channel without keys. Its width is zero if the target is not part of the model, or cannot be
  // animated; the second is a warning.
  Channel resolve(std::string_view pointer);

 private:
  std::optional<Channel> find(std::string_view pointer);
  std::optional<Channel> in_node(std::uint32_t node, std::string_view path);
  std::optional<Channel> in_material(std::uint32_t material, std::string_view path);
  std::optional<Channel> in_light(std::uint32_t light, std::string_view path);
  std::optional<Channel> in_camera(std::uint32_t camera, std::string_view path);
  void list_users();
  // `object` is the one that the property's offset counts from, at rest.
  Channel add(AnimatedProperty property, const void* object);

  Document& document_;
  std::span<const std::uint32_t> places_;
  ModelData& model_;
  std::map<std::string_view, Channel> known_;
  // The model's nodes that have each of the file's lights and cameras.
  std::map<std::uint32_t, std::vector<std::uint32_t>> light_users_;
  std::map<std::uint32_t, std::vector<std::uint32_t>> camera_users_;
};

// For a channel's "path", such as "rotation". A width of zero means that there is nothing to
// animate, and no result that the name is unknown.
std::optional<Channel> node_channel(std::string_view path, std::uint32_t node,
                                    const ModelData& model);

}  // namespace reprise::gltf
