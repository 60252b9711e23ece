#include "scene/gltf/nodes.h"

#include <fmt/core.h>

#include <bit>

#include "scene/packing.h"

namespace reprise::gltf {
namespace {

template <class T>
void read_floats(const Json& json, T& value) {
  auto floats = std::bit_cast<std::array<float, sizeof(T) / sizeof(float)>>(value);
  json.numbers(floats);
  value = std::bit_cast<T>(floats);
}

bool nearly_equal(const Affine& a, const Affine& b) {
  for (int i = 0; i < 3; ++i) {
    if (!(length(a.column(i) - b.column(i)) <= 1e-5F * length(a.column(i)))) return false;
  }
  return true;
}

Camera read_camera(const Json& json) {
  const std::string_view type = json["type"].text();
  if (type != "perspective" && type != "orthographic")
    json["type"].fail("must be perspective or orthographic");
  const Json lens = json[type];
  Camera camera{.z_near = lens["znear"].number()};
  if (type == "perspective") {
    camera.fov_y = lens["yfov"].number();
    camera.z_far = lens["zfar"].number(std::numeric_limits<float>::infinity());
  } else {
    camera.ortho_height = 2 * std::abs(lens["ymag"].number());
    camera.z_far = lens["zfar"].number();
  }
  return camera;
}

Light read_light(const Json& json) {
  Light light{.intensity = json["intensity"].number(1), .range = json["range"].number(0)};
  const std::string_view type = json["type"].text();
  if (type == "point") {
    light.type = LightType::Point;
  } else if (type == "spot") {
    light.type = LightType::Spot;
  } else if (type != "directional") {
    json["type"].fail("must be directional, point or spot");
  }
  light.casts_shadow = light.type != LightType::Point;
  Vec3 color = {1, 1, 1};
  read_floats(json["color"], color);
  light.color = {color.x, color.y, color.z};
  light.inner_cone = json["spot"]["innerConeAngle"].number(light.inner_cone);
  light.outer_cone = json["spot"]["outerConeAngle"].number(light.outer_cone);
  return light;
}

// Returns each node's topmost ancestor, having checked that the nodes form trees.
std::vector<std::uint32_t> find_tops(const Json& nodes) {
  if (nodes.size() > limits::kNodes) {
    nodes.fail(fmt::format("has more than {} elements", limits::kNodes), ErrorCode::TooLarge);
  }
  std::vector<bool> has_parent(nodes.size());
  for (std::uint32_t node = 0; node < nodes.size(); ++node) {
    const Json children = nodes.at(node)["children"];
    for (std::uint32_t i = 0; i < children.size(); ++i) {
      const std::uint32_t child = children.at(i).index_in(nodes);
      if (has_parent[child]) nodes.at(child).fail("has two parents, or is part of a cycle");
      has_parent[child] = true;
    }
  }
  std::vector<std::uint32_t> tops(nodes.size(), kNone);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pending;  // A node and its depth.
  for (std::uint32_t top = 0; top < nodes.size(); ++top) {
    if (!has_parent[top]) pending.emplace_back(top, 1);
    while (!pending.empty()) {
      const auto [node, depth] = pending.back();
      pending.pop_back();
      if (depth > limits::kNodeDepth) {
        nodes.at(node).fail(fmt::format("lies deeper than {}", limits::kNodeDepth),
                            ErrorCode::TooLarge);
      }
      tops[node] = top;
      const Json children = nodes.at(node)["children"];
      for (std::uint32_t i = 0; i < children.size(); ++i)
        pending.emplace_back(children.at(i).integer(), depth + 1);
    }
  }
  if (const auto lost = std::find(tops.begin(), tops.end(), kNone); lost != tops.end()) {
    nodes.at(lost - tops.begin()).fail("is part of a cycle of nodes, or lies below one");
  }
  return tops;
}

// Nodes that share a mesh cost a file almost nothing, but a frame pays for each of them.
class FrameCost {
 public:
  void add(const Json& node, const Mesh& mesh) {
    bytes_ += mesh.frame_bytes();
    for (const Primitive& primitive : mesh.primitives) corners_ += primitive.index_count;
    if (bytes_ > kMostBytes) {
      node.fail(fmt::format("takes a frame past {} MiB of draws, joints and morph weights",
                            kMostBytes >> 20U),
                ErrorCode::TooLarge);
    }
    if (corners_ > 3 * kMostTriangles) {
      node.fail(fmt::format("takes a frame past {} triangles", kMostTriangles),
                ErrorCode::TooLarge);
    }
  }

 private:
  static constexpr std::uint64_t kMostBytes = 128U << 20U;
  static constexpr std::uint64_t kMostTriangles = 100'000'000;

  std::uint64_t bytes_ = 0;
  std::uint64_t corners_ = 0;
};

class NodeImport {
 public:
  NodeImport(Document& document, Accessors& accessors, Meshes& meshes, ModelData& model)
      : document_(document),
        accessors_(accessors),
        meshes_(meshes),
        model_(model),
        nodes_(document["nodes"]),
        tops_(find_tops(nodes_)),
        places_(nodes_.size(), kNone) {}

  std::vector<std::uint32_t> run(const Progress& progress) && {
    model_.nodes.emplace_back();
    add_default_scene();
    // Skins may add nodes from outside the scene, which hold a pose and nothing else.
    const std::size_t in_scene = sources_.size();
    for (std::size_t i = 0; i < in_scene; ++i) {
      const std::size_t meshes_before = model_.meshes.size();
      attach_contents(nodes_.at(sources_[i]), i + 1);
      if (model_.meshes.size() > meshes_before)
        progress(static_cast<float>(i) / static_cast<float>(in_scene));
    }
    if (std::ssize(model_.lights) > limits::kLights) {
      document_.warn(fmt::format("it has over {} lights, and only the brightest in view shine",
                                 limits::kLights));
    }
    if (std::ranges::count_if(model_.lights, &Light::casts_shadow) > limits::kShadows) {
      document_.warn(
          fmt::format("only {} of its lights cast a shadow at a time", limits::kShadows));
    }
    return std::move(places_);
  }

 private:
  void add_default_scene() {
    const Json scenes = document_["scenes"];
    if (scenes.size() == 0) {
      for (const std::uint32_t top : tops_) add_tree(top);
      return;
    }
    if (scenes.size() > 1)
      document_.warn("it has several scenes, and only the default one is shown");
    const Json scene =
        document_["scene"] ? document_.follow(document_["scene"], "scenes") : scenes.at(0);
    for (std::uint32_t i = 0; i < scene["nodes"].size(); ++i) {
      add_tree(tops_[scene["nodes"].at(i).index_in(nodes_)]);
    }
  }

  void add_tree(std::uint32_t top) {
    if (places_[top] != kNone) return;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pending = {{top, 0}};  // And its parent.
    while (!pending.empty()) {
      document_.job().check_cancelled();
      const auto [source, parent] = pending.back();
      pending.pop_back();
      const Json json = nodes_.at(source);
      places_[source] = model_.nodes.size();
      sources_.push_back(source);
      read_transform(json,
                     model_.nodes.emplace_back(ModelNode{
                         .name = name_of(json, source),
                         .parent = parent,
                         .visible = json.extension("KHR_node_visibility")["visible"].flag(true)}));
      const Json children = json["children"];
      for (std::uint32_t i = children.size(); i > 0; --i)
        pending.emplace_back(children.at(i - 1).integer(), places_[source]);
    }
  }

  void read_transform(const Json& json, ModelNode& node) {
    Mat4 matrix;
    read_floats(json["matrix"], matrix);
    if (matrix != Mat4{}) {
      const Affine affine = to_affine(matrix);
      node.transform = decompose(affine);
      if (nearly_equal(affine, to_affine(node.transform))) return;
      node.matrix = model_.matrices.size();
      model_.matrices.push_back(affine);
      return;
    }
    read_floats(json["translation"], node.transform.position);
    read_floats(json["rotation"], node.transform.rotation);
    read_floats(json["scale"], node.transform.scale);
    node.transform.rotation = normalize(node.transform.rotation);
  }

  void attach_contents(const Json& json, std::size_t place) {
    document_.job().check_cancelled();
    if (json["camera"]) {
      model_.nodes[place].camera = model_.cameras.size();
      model_.cameras.push_back(read_camera(document_.follow(json["camera"], "cameras")));
    }
    if (const Json light = json.extension("KHR_lights_punctual")["light"]) {
      const Json lights = document_["extensions"]["KHR_lights_punctual"]["lights"];
      model_.nodes[place].light = model_.lights.size();
      model_.lights.push_back(read_light(lights.at(light.index_in(lights))));
    }
    if (!json["mesh"]) return;
    model_.nodes[place].mesh = meshes_.use(json["mesh"]);
    const Mesh& mesh = model_.meshes[model_.nodes[place].mesh];
    frame_cost_.add(json, mesh);
    if (!mesh.targets.empty()) {
      model_.nodes[place].first_weight = model_.weights.size();
      const Json weights =
          json["weights"] ? json["weights"] : document_.follow(json["mesh"], "meshes")["weights"];
      for (std::uint32_t i = 0; i < mesh.targets.size(); ++i) {
        model_.weights.push_back(i < weights.size() ? weights.at(i).number() : 0);
      }
    }
    if (json["skin"] && !mesh.joint_bounds.empty()) {
      const std::uint32_t skin = use_skin(json["skin"], model_.nodes[place].mesh);
      model_.nodes[place].skin = skin;  // Only now: a skin may add nodes.
    }
    if (const Json attributes = json.extension("EXT_mesh_gpu_instancing")["attributes"]) {
      add_instances(json, attributes, place);
    }
  }

  // Each becomes a nameless child, which the renderer gathers into one draw again.
  void add_instances(const Json& json, const Json& attributes, std::uint32_t place) {
    const ModelNode holder = model_.nodes[place];
    const Mesh& mesh = model_.meshes[holder.mesh];
    if (holder.skin != kNone) return document_.warn("a skinned mesh's instances are ignored");
    if (attributes["_COLOR_0"]) document_.warn("the colours of a mesh's instances are ignored");
    std::optional<std::uint32_t> count;
    const auto read = [&](std::string_view name, std::uint32_t width) {
      const Json index = attributes[name];
      if (!index) return Bytes();
      const std::uint32_t elements = element_count(document_.follow(index, "accessors"));
      if (count && elements != *count) index.fail("differs in count from the other attributes");
      count = elements;
      return accessors_.floats(index, width);
    };
    const Bytes positions = read("TRANSLATION", 3);
    const Bytes rotations = read("ROTATION", 4);
    const Bytes scales = read("SCALE", 3);
    if (!count || mesh.primitives.empty()) return;
    model_.nodes[place].instanced = true;
    for (std::uint32_t i = 0; i < *count; ++i) {
      if (i > 0) frame_cost_.add(json, mesh);
      Transform transform;
      if (!positions.empty()) transform.position = view_as<Vec3>(positions)[i];
      if (!rotations.empty()) transform.rotation = normalize(view_as<Quat>(rotations)[i]);
      if (!scales.empty()) transform.scale = view_as<Vec3>(scales)[i];
      model_.nodes.push_back({.parent = place,
                              .transform = transform,
                              .mesh = holder.mesh,
                              .first_weight = holder.first_weight});
    }
  }

  // The part of the skin that the mesh uses, in the mesh's order.
  std::uint32_t use_skin(const Json& index, std::uint32_t mesh) {
    const Json json = document_.follow(index, "skins");
    const auto [entry, is_new] = skins_.try_emplace({index.integer(), mesh}, model_.skins.size());
    if (!is_new) return entry->second;
    const Json joints = json["joints"];
    const Json binds = json["inverseBindMatrices"];
    const Bytes floats = binds ? accessors_.floats(binds, 16) : Bytes();
    const auto matrices = view_as<Mat4>(floats);
    if (binds && matrices.size() < joints.size()) {
      binds.fail("has fewer elements than there are joints");
    }
    const Meshes::JointPlaces& used = meshes_.joints_of(mesh);
    Skin skin{std::vector<std::uint32_t>(used.size()), std::vector<Affine>(used.size())};
    for (const auto& [joint, place] : used) {
      if (joint >= joints.size()) index.fail("has fewer joints than the node's mesh uses");
      const std::uint32_t node = joints.at(joint).index_in(nodes_);
      add_tree(tops_[node]);
      skin.joints[place] = places_[node];
      if (binds) skin.inverse_binds[place] = to_affine(matrices[joint]);
    }
    model_.skins.push_back(std::move(skin));
    return entry->second;
  }

  Document& document_;
  Accessors& accessors_;
  Meshes& meshes_;
  ModelData& model_;
  FrameCost frame_cost_;
  Json nodes_;
  std::vector<std::uint32_t> tops_;
  std::vector<std::uint32_t> places_;
  std::vector<std::uint32_t> sources_;  // For each node of the model but its root.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> skins_;  // By skin and mesh.
};

}  // namespace

std::vector<std::uint32_t> import_nodes(Document& document, Accessors& accessors, Meshes& meshes,
                                        ModelData& model, const Progress& progress) {
  return NodeImport(document, accessors, meshes, model).run(progress);
}

}  // namespace reprise::gltf
