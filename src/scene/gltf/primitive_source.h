#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "scene/gltf/compression.h"

namespace reprise::gltf {

// A primitive's indices as a list, and its attributes, whether they are compressed or not.
class PrimitiveSource {
 public:
  // The primitive must have a POSITION.
  PrimitiveSource(Document& document, Accessors& accessors, const Json& primitive);

  Topology topology() const { return topology_; }
  // They count the vertices that are kept. Empty if there is nothing to draw.
  std::vector<std::uint32_t>& indices() { return indices_; }
  std::uint32_t vertex_count() const { return kept_.size(); }
  // Where a vertex lies in the attributes.
  std::uint32_t element(std::uint32_t vertex) const { return kept_[vertex]; }
  const Accessor& positions() const { return positions_; }

  std::optional<Accessor> attribute(const std::string& name, std::uint32_t least_width,
                                    std::uint32_t most_width) const;
  std::optional<Accessor> target_attribute(const Json& index) const;

 private:
  std::vector<std::uint32_t> read_indices() const;
  void keep_used_vertices();
  void require_count(const Accessor& accessor, const Json& user) const;

  Document& document_;
  Accessors& accessors_;
  Json primitive_;
  std::shared_ptr<const draco::Mesh> draco_;
  Accessor positions_;
  Topology topology_ = Topology::Triangles;
  std::vector<std::uint32_t> indices_;
  std::vector<std::uint32_t> kept_;
};

}  // namespace reprise::gltf
