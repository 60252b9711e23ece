#include "scene/gltf/materials.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <thread>

#include "scene/gltf/compression.h"
#include "scene/gltf/uri.h"
#include "scene/images/decode_image.h"
#include "scene/images/ktx2.h"
#include "scene/parallel.h"

namespace reprise::gltf {
namespace {

constexpr unsigned kMostDecoders = 4;
constexpr std::uint64_t kBytesWorthThreads = 2U << 20U;

AlphaMode read_alpha_mode(const Json& json) {
  const std::string_view mode = json.text("OPAQUE");
  if (mode == "OPAQUE") return AlphaMode::Opaque;
  if (mode == "MASK") return AlphaMode::Mask;
  if (mode == "BLEND") return AlphaMode::Blend;
  json.fail("must be OPAQUE, MASK or BLEND");
}

constexpr std::string_view kSpecularGlossiness = "KHR_materials_pbrSpecularGlossiness";

void read_color(const Json& json, std::size_t channels, Color& color) {
  auto values = std::bit_cast<std::array<float, 4>>(color);
  json.numbers(std::span(values).first(channels));
  color = std::bit_cast<Color>(values);
}

// A dielectric whose reflectance is its specular colour, as KHR_materials_specular describes.
void read_specular_glossiness(const Json& json, MaterialData& material) {
  Material& factors = material.factors;
  factors.base_color = factors.specular_color = Color{};
  read_color(json["diffuseFactor"], 4, factors.base_color);
  read_color(json["specularFactor"], 3, factors.specular_color);
  factors.roughness = 1 - json["glossinessFactor"].number(1);
  factors.metallic = factors.ior = 0;
  factors.specular = 1;
  material.glossiness = true;
}

MaterialData read_factors(const Json& json) {
  MaterialData material{
      .factors = {.metallic = 1,
                  .roughness = 1,
                  .alpha_mode = read_alpha_mode(json["alphaMode"]),
                  .double_sided = json["doubleSided"].flag(),
                  .unlit = static_cast<bool>(json.extension("KHR_materials_unlit"))}};
  Material& factors = material.factors;
#define REPRISE_COLOR(name, path, channels, most) \
  read_color(json.below(path), channels, factors.name);
#define REPRISE_NUMBER(name, path, least, most) \
  factors.name = json.below(path).number(factors.name);
  REPRISE_MATERIAL_COLORS(REPRISE_COLOR)
  REPRISE_MATERIAL_NUMBERS(REPRISE_NUMBER)
#undef REPRISE_COLOR
#undef REPRISE_NUMBER
  // Some exporters write zero for no attenuation.
  if (!(factors.attenuation_distance > 0))
    factors.attenuation_distance = Material{}.attenuation_distance;
  if (const Json old = json.extension(kSpecularGlossiness)) read_specular_glossiness(old, material);
  return material;
}

Json texture_info(const Json& material, int slot) {
  if (const Json old = material.extension(kSpecularGlossiness)) {
    if (slot == kBaseColor) return old["diffuseTexture"];
    if (slot == kSpecularColor) return old["specularGlossinessTexture"];
    if (slot == kMetallicRoughness) return old["metallicRoughnessTexture"];  // It has none.
  }
  return material.below(kTextureInputs[slot].path);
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

UvTransform read_uv_transform(const Json& json) {
  UvTransform transform{.rotation = json["rotation"].number(0)};
  json["offset"].numbers(transform.offset);
  json["scale"].numbers(transform.scale);
  return transform;
}

// Where a TEXCOORD_n goes in a vertex, or kNone if there is no room. Sets 0 and 1 keep their places
// if they can, so that the materials of one primitive's variants agree.
std::uint32_t place_uv_set(std::uint32_t wanted, Materials::UvSets& uv_sets) {
  const std::uint32_t preferred = wanted == 0 ? 0 : 1;
  for (const std::uint32_t content : {wanted, kNone}) {
    for (const std::uint32_t place : {preferred, 1 - preferred}) {
      if (uv_sets[place] != content) continue;
      uv_sets[place] = wanted;
      return place;
    }
  }
  return kNone;
}

// Runs `work`, and puts the image's name before the cause of a refusal.
template <class Work>
auto naming(const Json& image, const Work& work) {
  try {
    return work();
  } catch (const Refusal& refusal) {
    const Json uri = image["uri"];
    const bool in_file = !image["bufferView"] && !is_data_uri(uri.text());
    refuse(refusal.error.code,
           fmt::format("{}: {}", in_file ? std::string(uri.text()) : image.path(),
                       refusal.error.message));
  }
}

// The smallest on the GPU of those that this build reads.
Json source_of(const Json& texture) {
  const Json ktx2 = texture.extension("KHR_texture_basisu")["source"];
  if (kWithKtx2 && ktx2) return ktx2;
  const Json webp = texture.extension("EXT_texture_webp")["source"];
  return kWithWebp && webp ? webp : texture["source"];
}

std::size_t texture_bytes(const Bytes& file) {
  if (!is_ktx2(file)) return decoded_bytes(file);
  if constexpr (kWithKtx2) return decoded_ktx2_bytes(file);
  refuse(ErrorCode::Unsupported, "this build leaves out KTX2");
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
  }
  model.material_names = distinct_names(materials);
  model.variant_names = distinct_names(variants());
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
    read_textures(material, uv_sets);
  }
  return {material, uv_sets};
}

Materials::Use Materials::use_for(const Json& primitive) {
  Use all = use(primitive["material"]);
  const Json mappings = primitive.extension("KHR_materials_variants")["mappings"];
  for (std::uint32_t i = 0; i < mappings.size(); ++i) {
    const Use other = use(mappings.at(i)["material"]);
    for (int set = 0; set < 2; ++set) {
      if (all.uv_sets[set] == kNone) all.uv_sets[set] = other.uv_sets[set];
      if (other.uv_sets[set] != kNone && other.uv_sets[set] != all.uv_sets[set]) {
        document_.warn(
            "a primitive's variants use more than two sets of coordinates; some "
            "textures take the wrong ones");
      }
    }
    const Json names = mappings.at(i)["variants"];
    for (std::uint32_t j = 0; j < names.size(); ++j) {
      all.variants.push_back({names.at(j).index_in(variants()), other.material});
    }
  }
  return all;
}

Json Materials::variants() const {
  return document_["extensions"]["KHR_materials_variants"]["variants"];
}

void Materials::read_textures(std::uint32_t material, UvSets& uv_sets) {
  const Json json = document_["materials"].at(material);
  int layers = 0;
  for (int slot = 0; slot < kTextureSlots; ++slot) {
    const Json info = texture_info(json, slot);
    const TextureInput& input = kTextureInputs[slot];
    if (info && layers == kMostLayerTextures) {
      document_.warn(fmt::format(
          "material '{:.100}' has more textures than a GPU is sure to take; its {} is left out",
          model_.material_names[material], input.path.substr(input.path.rfind('/') + 1)));
      continue;
    }
    const TextureUse& texture = model_.materials[material].textures[slot] =
        read_texture(info, input.srgb, uv_sets);
    if (slot >= kCoreTextures && texture.texture != kNone) ++layers;
  }
}

void Materials::fold_emissive_strengths() {
  std::vector<bool> animated(model_.materials.size());
  for (const AnimatedProperty& property : model_.properties) {
    if (property.target == AnimatedProperty::Target::Material &&
        (property.offset == offsetof(Material, emissive) ||
         property.offset == offsetof(Material, emissive_strength))) {
      animated[property.index] = true;
    }
  }
  for (std::size_t i = 0; i < animated.size(); ++i) {
    if (animated[i]) continue;
    Material& factors = model_.materials[i].factors;
    const float strength = std::exchange(factors.emissive_strength, 1);
    const Color glow = factors.emissive;
    factors.emissive = {glow.r * strength, glow.g * strength, glow.b * strength};
  }
}

TextureUse Materials::read_texture(const Json& info, bool srgb, UvSets& uv_sets) {
  if (!info) return {};
  const Json texture = document_.follow(info["index"], "textures");
  const Json source = source_of(texture);
  if (!source) {
    document_.warn("a texture has no image that can be read, and is left out");
    return {};
  }
  const Json transform = info.extension("KHR_texture_transform");
  const std::uint32_t wanted = transform["texCoord"].integer(info["texCoord"].integer(0));
  TextureUse use{.uv_set = place_uv_set(wanted, uv_sets),
                 .uv_transform = read_uv_transform(transform)};
  if (use.uv_set == kNone) {
    document_.warn(
        "a material uses more than two sets of coordinates; later textures are left out");
    return {};
  }
  if (texture["sampler"])
    use.sampler = read_sampler(document_.follow(texture["sampler"], "samplers"));
  const std::pair key(source.index_in(document_["images"]), srgb);
  use.texture = textures_.try_emplace(key, textures_.size()).first->second;
  if (use.sampler.mip != MipFilter::None) mipmapped_.insert(use.texture);
  return use;
}

Texture Materials::read_ktx2(const Bytes& file, bool srgb, bool mipmapped) {
  if constexpr (kWithKtx2) {
    Texture texture = decode_ktx2(document_.job(), file, srgb);
    if (!mipmapped || texture.levels > 1 || texture.width * texture.height == 1) return texture;
    // Else it would sparkle in the distance.
    document_.warn(
        "a KTX2 texture lacks the mip levels that its sampler needs, so it is decompressed");
    return decompress(document_.job(), texture);
  }
  refuse(ErrorCode::Unsupported, "this build leaves out KTX2");
}

void Materials::decode_textures(const Progress& progress) {
  struct Encoded {
    Json image;
    Bytes file;
    bool srgb;
    std::uint32_t texture;
    std::size_t bytes;
  };
  Job& job = document_.job();
  std::vector<Encoded> compressed;
  std::vector<Encoded> plain;
  std::uint64_t bytes = 0;
  for (const auto& [key, texture] : textures_) {
    const Json image = document_["images"].at(key.first);
    const Bytes file = image["bufferView"] ? document_.buffer_view(image["bufferView"])
                                           : document_.read_uri(image["uri"]);
    const std::size_t size = naming(image, [&] { return texture_bytes(file); });
    job.require_room(bytes += size);
    (is_ktx2(file) ? compressed : plain).push_back({image, file, key.second, texture, size});
  }
  model_.textures.resize(textures_.size());
  const auto report = [&](std::size_t done) {
    progress(static_cast<float>(done) / static_cast<float>(textures_.size()));
  };
  for (std::size_t i = 0; i < compressed.size(); ++i) {
    const Encoded& it = compressed[i];
    model_.textures[it.texture] = naming(
        it.image, [&] { return read_ktx2(it.file, it.srgb, mipmapped_.contains(it.texture)); });
    report(i + 1);
  }

  const Job unspent = job;
  std::uint64_t plain_bytes = 0;
  for (const Encoded& it : plain) plain_bytes += it.bytes;
  job.spend(plain_bytes);
  const unsigned cores = std::clamp(std::thread::hardware_concurrency(), 1U, kMostDecoders);
  const auto decode = [&](std::size_t index) {
    const Encoded& it = plain[index];
    Job own = unspent;
    Texture& texture = model_.textures[it.texture];
    texture = naming(it.image, [&] { return decode_image(own, it.file).finish(own, it.srgb); });
    texture.file = it.file;
  };
  in_parallel(plain.size(), plain_bytes < kBytesWorthThreads ? 1 : cores, decode,
              [&](std::size_t done) { report(compressed.size() + done); });
}

}  // namespace reprise::gltf
