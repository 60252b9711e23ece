#include "scene/gltf/materials.h"

#include <fmt/core.h>

#include <bit>

#include "scene/gltf/compression.h"
#include "scene/images/decode_image.h"

namespace reprise::gltf {
namespace {

AlphaMode read_alpha_mode(const Json& json) {
  const std::string_view mode = json.text("OPAQUE");
  if (mode == "OPAQUE") return AlphaMode::Opaque;
  if (mode == "MASK") return AlphaMode::Mask;
  if (mode == "BLEND") return AlphaMode::Blend;
  json.fail("must be OPAQUE, MASK or BLEND");
}

MaterialData read_factors(const Json& json) {
  const Json pbr = json["pbrMetallicRoughness"];
  std::array<float, 4> base = {1, 1, 1, 1};
  std::array<float, 3> glow = {};
  pbr["baseColorFactor"].numbers(base);
  json["emissiveFactor"].numbers(glow);
  const float strength =
      json.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
  return {.factors = {.base_color = std::bit_cast<Color>(base),
                      .emissive = {glow[0] * strength, glow[1] * strength, glow[2] * strength},
                      .metallic = pbr["metallicFactor"].number(1),
                      .roughness = pbr["roughnessFactor"].number(1),
                      .alpha_mode = read_alpha_mode(json["alphaMode"]),
                      .alpha_cutoff = json["alphaCutoff"].number(0.5F),
                      .double_sided = json["doubleSided"].flag(),
                      .unlit = static_cast<bool>(json.extension("KHR_materials_unlit"))},
          .normal_scale = json["normalTexture"]["scale"].number(1),
          .occlusion_strength = json["occlusionTexture"]["strength"].number(1)};
}

// KHR_materials_transmission is not drawn, but plain glass should not hide what is behind it.
void blend_plain_glass(const Json& json, Material& material) {
  const Json glass = json.extension("KHR_materials_transmission");
  const float clear = glass["transmissionFactor"].number(0) * (1 - material.metallic);
  const bool plain =
      !glass["transmissionTexture"] && !json["pbrMetallicRoughness"]["metallicRoughnessTexture"];
  if (clear > 0 && plain && material.alpha_mode == AlphaMode::Opaque) {
    material.alpha_mode = AlphaMode::Blend;
    material.base_color.a = 1 - 0.75F * std::min(clear, 1.0F);
  }
}

// glTF uses OpenGL's numbers. Any other number is taken as the default.
TextureSampler read_sampler(const Json& json) {
  enum : std::uint32_t {
    kNearest = 9728,
    kLinear = 9729,
    kNearestMipNearest = 9984,
    kLinearMipNearest = 9985,
    kNearestMipLinear = 9986,
    kClamp = 33071,
    kMirror = 33648,
  };
  const auto wrap = [](std::uint32_t mode) {
    if (mode == kClamp) return TextureWrap::Clamp;
    return mode == kMirror ? TextureWrap::Mirror : TextureWrap::Repeat;
  };
  TextureSampler sampler{.wrap_u = wrap(json["wrapS"].integer(0)),
                         .wrap_v = wrap(json["wrapT"].integer(0))};
  if (json["magFilter"].integer(0) == kNearest) sampler.mag = TextureFilter::Nearest;
  const std::uint32_t min = json["minFilter"].integer(0);
  if (min == kNearest || min == kNearestMipNearest || min == kNearestMipLinear) {
    sampler.min = TextureFilter::Nearest;
  }
  if (min == kNearest || min == kLinear) sampler.mip = MipFilter::None;
  if (min == kNearestMipNearest || min == kLinearMipNearest) sampler.mip = MipFilter::Nearest;
  return sampler;
}

std::array<float, 6> read_uv_transform(const Json& json) {
  std::array<float, 2> offset = {0, 0};
  std::array<float, 2> scale = {1, 1};
  json["offset"].numbers(offset);
  json["scale"].numbers(scale);
  const float cosine = std::cos(json["rotation"].number(0));
  const float sine = std::sin(json["rotation"].number(0));
  return {cosine * scale[0], sine * scale[1],   offset[0],
          -sine * scale[0],  cosine * scale[1], offset[1]};
}

// Runs `work`, and puts the image's name before the cause of a refusal.
template <class Work>
auto naming(const Json& image, const Work& work) {
  try {
    return work();
  } catch (const Refusal& refusal) {
    const Json uri = image["uri"];
    const bool in_file = !image["bufferView"] && !uri.text().starts_with("data:");
    refuse(refusal.error.code,
           fmt::format("{}: {}", in_file ? std::string(uri.text()) : image.path(),
                       refusal.error.message));
  }
}

}  // namespace

Materials::Materials(Document& document, ModelData& model) : document_(document), model_(model) {
  const Json materials = document["materials"];
  if (materials.size() > limits::kMaterials) {
    materials.fail(fmt::format("has more than {} elements", limits::kMaterials),
                   ErrorCode::TooLarge);
  }
  for (std::uint32_t i = 0; i < materials.size(); ++i) {
    model.materials.push_back(read_factors(materials.at(i)));
    blend_plain_glass(materials.at(i), model.materials.back().factors);
  }
  model.material_names = distinct_names(materials);
}

Materials::Use Materials::use(const Json& index) {
  const Json materials = document_["materials"];
  const std::uint32_t material = index ? index.index_in(materials) : materials.size();
  const auto [entry, is_new] = used_.try_emplace(material, UvSets{kNone, kNone});
  UvSets& uv_sets = entry->second;
  if (is_new && !index) {
    model_.materials.push_back(read_factors(index));
    model_.material_names.emplace_back("(default)");
  } else if (is_new) {
    const Json json = materials.at(material);
    const Json pbr = json["pbrMetallicRoughness"];
    auto& textures = model_.materials[material].textures;
    textures[kBaseColor] = read_texture(pbr["baseColorTexture"], true, uv_sets);
    textures[kMetallicRoughness] = read_texture(pbr["metallicRoughnessTexture"], false, uv_sets);
    textures[kNormal] = read_texture(json["normalTexture"], false, uv_sets);
    textures[kOcclusion] = read_texture(json["occlusionTexture"], false, uv_sets);
    textures[kEmissive] = read_texture(json["emissiveTexture"], true, uv_sets);
  }
  return {material, uv_sets};
}

TextureUse Materials::read_texture(const Json& info, bool srgb, UvSets& uv_sets) {
  if (!info) return {};
  const Json texture = document_.follow(info["index"], "textures");
  const Json webp = texture.extension("EXT_texture_webp")["source"];
  const Json source = kWithWebp && webp ? webp : texture["source"];
  if (!source) {
    document_.warn("a texture has no image that can be read, and is left out");
    return {};
  }
  const Json transform = info.extension("KHR_texture_transform");
  const std::uint32_t wanted = transform["texCoord"].integer(info["texCoord"].integer(0));
  TextureUse use{.uv_transform = read_uv_transform(transform)};
  while (use.uv_set < 2 && uv_sets[use.uv_set] != wanted && uv_sets[use.uv_set] != kNone)
    ++use.uv_set;
  if (use.uv_set == 2) {
    document_.warn(
        "a material uses more than two sets of coordinates; later textures are left out");
    return {};
  }
  uv_sets[use.uv_set] = wanted;
  if (texture["sampler"])
    use.sampler = read_sampler(document_.follow(texture["sampler"], "samplers"));
  const std::pair key(source.index_in(document_["images"]), srgb);
  use.texture = textures_.try_emplace(key, textures_.size()).first->second;
  return use;
}

void Materials::decode_textures(const Progress& progress) {
  Job& job = document_.job();
  const Json images = document_["images"];
  std::vector<Bytes> files(textures_.size());
  std::uint64_t bytes = 0;
  for (const auto& [key, texture] : textures_) {
    const Json image = images.at(key.first);
    Bytes& file = files[texture];
    file = image["bufferView"] ? document_.buffer_view(image["bufferView"])
                               : document_.read_uri(image["uri"]);
    bytes += naming(image, [&] { return decoded_bytes(file); });
    job.require_room(bytes);
  }
  model_.textures.resize(textures_.size());
  float done = 0;
  for (const auto& [key, texture] : textures_) {
    const Bytes file = std::move(files[texture]);
    model_.textures[texture] = naming(images.at(key.first), [&, srgb = key.second] {
      return decode_image(job, file).finish(job, srgb);
    });
    progress(++done / static_cast<float>(textures_.size()));
  }
}

}  // namespace reprise::gltf
