#include "scene/gltf/pointers.h"

#include <fmt/core.h>

#include <charconv>
#include <cstring>

#include "scene/deform.h"

namespace reprise::gltf {
namespace {

using Target = AnimatedProperty::Target;

constexpr std::array<FactorInput, 3> kUvInputs = {{
    {"/extensions/KHR_texture_transform/offset", offsetof(UvTransform, offset), 2},
    {"/extensions/KHR_texture_transform/scale", offsetof(UvTransform, scale), 2},
    {"/extensions/KHR_texture_transform/rotation", offsetof(UvTransform, rotation), 1},
}};
constexpr std::array<FactorInput, 5> kLightInputs = {{
    {"color", offsetof(Light, color), 3},
    {"intensity", offsetof(Light, intensity), 1},
    {"range", offsetof(Light, range), 1},
    {"spot/innerConeAngle", offsetof(Light, inner_cone), 1},
    {"spot/outerConeAngle", offsetof(Light, outer_cone), 1},
}};
constexpr std::array<FactorInput, 6> kCameraInputs = {{
    {"perspective/yfov", offsetof(Camera, fov_y), 1},
    {"perspective/znear", offsetof(Camera, z_near), 1},
    {"perspective/zfar", offsetof(Camera, z_far), 1},
    {"orthographic/ymag", offsetof(Camera, ortho_height), 1},
    {"orthographic/znear", offsetof(Camera, z_near), 1},
    {"orthographic/zfar", offsetof(Camera, z_far), 1},
}};

const FactorInput* find_input(std::span<const FactorInput> inputs, std::string_view path) {
  const auto found = std::ranges::find(inputs, path, &FactorInput::path);
  return found == inputs.end() ? nullptr : &*found;
}

// If `path` is the prefix, an index below `size`, and then a slash or nothing, takes those off it.
std::optional<std::uint32_t> take_index(std::string_view& path, std::string_view prefix,
                                        std::size_t size) {
  if (!path.starts_with(prefix)) return std::nullopt;
  const std::string_view digits =
      path.substr(0, path.find('/', prefix.size())).substr(prefix.size());
  // One spelling for each index, so that each property is listed once.
  if (digits.size() > 1 && digits.front() == '0') return std::nullopt;
  std::uint32_t index = 0;
  const char* end = std::to_address(digits.end());
  const auto read = std::from_chars(std::to_address(digits.begin()), end, index);
  if (read.ec != std::errc() || read.ptr != end || index >= size) return std::nullopt;
  path.remove_prefix(std::min(prefix.size() + digits.size() + 1, path.size()));
  return index;
}

}  // namespace

std::optional<Channel> node_channel(std::string_view path, std::uint32_t node,
                                    const ModelData& model) {
  if (path == "translation")
    return Channel{.node = node, .property = Property::Position, .width = 3};
  if (path == "rotation") return Channel{.node = node, .property = Property::Rotation, .width = 4};
  if (path == "scale") return Channel{.node = node, .property = Property::Scale, .width = 3};
  if (path != "weights") return std::nullopt;
  const std::uint32_t width = weights_of(model, model.nodes[node], model.weights).size();
  return Channel{.node = node, .property = Property::Weights, .width = width};
}

Channel Pointers::resolve(std::string_view pointer) {
  if (known_.empty()) list_users();
  const auto [entry, is_new] = known_.try_emplace(pointer);
  if (!is_new) return entry->second;
  const std::optional<Channel> channel = find(pointer);
  if (!channel) document_.warn(fmt::format("the animation of {:.200} is ignored", pointer));
  return entry->second = channel.value_or(Channel{});
}

std::optional<Channel> Pointers::find(std::string_view pointer) {
  if (const auto node = take_index(pointer, "/nodes/", places_.size())) {
    return places_[*node] == kNone ? Channel{} : in_node(places_[*node], pointer);
  }
  if (const auto material = take_index(pointer, "/materials/", document_["materials"].size())) {
    return in_material(*material, pointer);
  }
  if (const auto camera = take_index(pointer, "/cameras/", document_["cameras"].size())) {
    return in_camera(*camera, pointer);
  }
  const auto light = take_index(pointer, "/extensions/KHR_lights_punctual/lights/",
                                document_["extensions"]["KHR_lights_punctual"]["lights"].size());
  return light ? in_light(*light, pointer) : std::nullopt;
}

std::optional<Channel> Pointers::in_node(std::uint32_t node, std::string_view path) {
  const ModelNode& source = model_.nodes[node];
  if (path == "extensions/KHR_node_visibility/visible") {
    const float visible = source.visible ? 1 : 0;
    return add({.target = Target::Visibility, .index = node, .width = 1}, &visible);
  }
  const std::span weights = weights_of(model_, source, model_.weights);
  if (const auto weight = take_index(path, "weights/", weights.size())) {
    if (!path.empty()) return std::nullopt;
    return add({.target = Target::Weight, .index = source.first_weight + *weight, .width = 1},
               &weights[*weight]);
  }
  return node_channel(path, node, model_);
}

std::optional<Channel> Pointers::in_material(std::uint32_t material, std::string_view path) {
  MaterialData& data = model_.materials[material];
  if (const FactorInput* input = find_input(kFactorInputs, path)) {
    return add({Target::Material, material, input->offset, input->width}, &data.factors);
  }
  for (int slot = 0; slot < kTextureSlots; ++slot) {
    const std::string_view texture = kTextureInputs[slot].path;
    const FactorInput* input =
        path.starts_with(texture) ? find_input(kUvInputs, path.substr(texture.size())) : nullptr;
    if (input == nullptr) continue;
    TextureUse& use = data.textures[slot];
    if (use.texture == kNone) return Channel{};
    if (use.animated_uv == kNone) {
      use.animated_uv = model_.animated_uvs.size();
      model_.animated_uvs.push_back(use.uv_transform);
    }
    return add({Target::Uv, use.animated_uv, input->offset, input->width}, &use.uv_transform);
  }
  return std::nullopt;
}

std::optional<Channel> Pointers::in_light(std::uint32_t light, std::string_view path) {
  const FactorInput* input = find_input(kLightInputs, path);
  if (input == nullptr) return std::nullopt;
  const std::vector<std::uint32_t>& nodes = light_users_[light];
  if (nodes.empty()) return Channel{};
  return add(
      {.target = Target::Light, .offset = input->offset, .width = input->width, .nodes = nodes},
      &model_.lights[model_.nodes[nodes.front()].light]);
}

std::optional<Channel> Pointers::in_camera(std::uint32_t camera, std::string_view path) {
  const FactorInput* input = find_input(kCameraInputs, path);
  if (input == nullptr) return std::nullopt;
  const std::vector<std::uint32_t>& nodes = camera_users_[camera];
  if (nodes.empty()) return Channel{};
  Camera rest = model_.cameras[model_.nodes[nodes.front()].camera];
  rest.ortho_height /= 2;  // As the file has it.
  return add({.target = Target::Camera, .offset = input->offset, .width = 1, .nodes = nodes},
             &rest);
}

void Pointers::list_users() {
  for (std::uint32_t i = 0; i < places_.size(); ++i) {
    if (places_[i] == kNone) continue;
    const Json json = document_["nodes"].at(i);
    const ModelNode& node = model_.nodes[places_[i]];
    if (node.camera != kNone) camera_users_[json["camera"].integer()].push_back(places_[i]);
    if (node.light != kNone) {
      light_users_[json.extension("KHR_lights_punctual")["light"].integer()].push_back(places_[i]);
    }
  }
}

Channel Pointers::add(AnimatedProperty property, const void* object) {
  std::memcpy(property.rest.data(), static_cast<const char*>(object) + property.offset,
              property.width * sizeof(float));
  const Channel channel{.node = static_cast<std::uint32_t>(model_.properties.size()),
                        .property = Property::Pointer,
                        .width = property.width};
  model_.properties.push_back(std::move(property));
  return channel;
}

}  // namespace reprise::gltf
