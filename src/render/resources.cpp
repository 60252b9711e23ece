#include "render/resources.h"

#include <algorithm>
#include <span>
#include <utility>

#include "scene/images/texture_encodings.h"

namespace reprise::render {
namespace {

rhi::TextureDesc describe_chain(Size size, rhi::PixelFormat format, int levels,
                                const Blob& pixels) {
  rhi::TextureDesc desc{.size = size, .format = format};
  const std::size_t pixel_bytes = format == rhi::PixelFormat::R8 ? 1 : 4;
  std::size_t offset = 0;
  for (int level = 0; level < levels; ++level) {
    const std::size_t bytes =
        pixel_bytes * std::max(size.width >> level, 1) * std::max(size.height >> level, 1);
    desc.levels.push_back(pixels.slice(offset, bytes));
    offset += bytes;
  }
  return desc;
}

rhi::PixelFormat format_of(TextureEncoding encoding, bool srgb) {
  using enum rhi::PixelFormat;
  switch (encoding) {
    case TextureEncoding::Etc2Rgb:
      return srgb ? Etc2Srgb : Etc2Rgb;
    case TextureEncoding::Etc2Rgba:
      return srgb ? Etc2SrgbAlpha : Etc2Rgba;
    case TextureEncoding::Astc:
      return srgb ? AstcSrgb : Astc;
    case TextureEncoding::Rgba8:
      break;
  }
  return srgb ? Srgb8Alpha8 : Rgba8;
}

rhi::TextureDesc describe(const Texture& texture) {
  std::vector<EncodedLevels> encodings = encodings_of(texture);
  rhi::TextureDesc desc{.size = {static_cast<int>(texture.width), static_cast<int>(texture.height)},
                        .format = format_of(texture.encoding, texture.srgb),
                        .levels = std::move(encodings.front().levels),
                        .streamed = texture.origin.size > 0};
  for (auto& [encoding, levels] : std::span(encodings).subspan(1)) {
    desc.fallbacks.push_back({format_of(encoding, texture.srgb), std::move(levels)});
  }
  return desc;
}

rhi::TextureDesc describe_morphs(const Blob& deltas) {
  const int texels = deltas.size() / sizeof(glm::vec4);
  const int width = std::min<int>(texels, kMorphRowTexels);
  return {.size = {width, texels / width}, .format = rhi::PixelFormat::Rgba32F, .levels = {deltas}};
}

rhi::TextureDesc describe_environment(const Texture& cube) {
  const int side = static_cast<int>(cube.width);
  rhi::TextureDesc desc{.size = {side, side}, .format = rhi::PixelFormat::Rgba16F, .cube = true};
  std::size_t offset = 0;
  for (std::uint32_t level = 0; level < cube.levels; ++level) {
    const std::size_t bytes = std::size_t{6} * 8 * (side >> level) * (side >> level);
    desc.levels.push_back(cube.pixels.slice(offset, bytes));
    offset += bytes;
  }
  return desc;
}

enum Use : std::uint8_t { kVertices, kIndices, kDeltas, kImage };

ContentKey key_of(const Texture& it) {
  return content_key(it.uastc.empty() ? it.pixels : it.uastc,
                     {kImage, it.width, it.height, it.levels, it.srgb,
                      static_cast<std::uint32_t>(it.encoding), it.uastc_has_alpha});
}

}  // namespace

void Resources::sweep(rhi::CommandList& list) {
  std::erase_if(models_, [&](const auto& entry) {
    const GpuModel& model = entry.second;
    if (!model.owner.expired()) return false;
    for (const SharedContent::Entry& unused : shared_.release(entry.first)) {
      if (unused.texture) destroy(unused.texture, list);
      if (!unused.buffer) continue;
      list.destroy(unused.buffer);
      buffer_handles_.give_back(unused.buffer);
    }
    if (model.environment) destroy(model.environment, list);
    return true;
  });
  std::erase_if(images_, [&](const auto& entry) {
    if (!entry.second.owner.expired()) return false;
    destroy(entry.second.texture, list);
    return true;
  });
}

bool Resources::has_orphans() const {
  const auto is_orphan = [](const auto& entry) { return entry.second.owner.expired(); };
  return std::ranges::any_of(models_, is_orphan) || std::ranges::any_of(images_, is_orphan);
}

GpuModel& Resources::model(const std::shared_ptr<const ModelData>& data, rhi::CommandList& list) {
  const auto [entry, is_new] = models_.try_emplace(data.get());
  if (is_new) {
    entry->second.owner = data;
    create(*data, entry->second, list);
  }
  return entry->second;
}

rhi::TextureHandle Resources::texture(const std::shared_ptr<const OverlayTexture>& image,
                                      rhi::CommandList& list) {
  const PageState& state = image->state;
  const auto [entry, is_new] = images_.try_emplace(state.page ? state.page.get() : image.get());
  GpuImage& known = entry->second;
  if (!is_new && state.glyphs <= known.glyphs) return known.texture;
  const auto format = image->coverage ? rhi::PixelFormat::R8 : rhi::PixelFormat::Rgba8;
  rhi::TextureDesc desc = describe_chain(image->size, format, image->levels, image->pixels);
  if (is_new) {
    known = {state.page ? state.page : image, create(std::move(desc), list)};
  } else {
    list.update(known.texture, std::move(desc),
                {known.settled_rows, state.used_rows - known.settled_rows});
  }
  known.glyphs = state.glyphs;
  known.settled_rows = state.settled_rows;
  return known.texture;
}

rhi::TextureBinding Resources::texture(const TextureVersion* version, rhi::CommandList& list) {
  if (version == nullptr) return {};
  const auto [entry, is_new] = images_.try_emplace(version->identity.get());
  GpuImage& known = entry->second;
  if (is_new) {
    known = {version->identity, create(describe(version->texture), list)};
  } else if (version->number != known.version) {
    list.update(known.texture, describe(version->texture),
                version->number == known.version + 1
                    ? rhi::Rows{version->first_changed_row, version->changed_rows}
                    : rhi::Rows{0, static_cast<int>(version->texture.height)});
  }
  known.version = version->number;
  const TextureOptions& options = version->options;
  const rhi::Filter filter = options.smooth ? rhi::Filter::Linear : rhi::Filter::Nearest;
  const rhi::Wrap wrap = options.repeat ? rhi::Wrap::Repeat : rhi::Wrap::Clamp;
  const rhi::MipFilter mip = options.mipmaps ? rhi::MipFilter::Linear : rhi::MipFilter::None;
  return {known.texture, {filter, filter, mip, wrap, wrap}};
}

void Resources::create(const ModelData& data, GpuModel& model, rhi::CommandList& list) {
  for (Texture texture : data.textures) {
    auto& shared = shared_.acquire(&data, key_of(texture), {texture.pixels, texture.uastc});
    texture.pixels = shared.blobs[0];
    texture.uastc = shared.blobs[1];
    if (!shared.texture) shared.texture = create(describe(texture), list);
    model.images.push_back(shared.texture);
    residency_.add(shared.texture, texture);
  }
  model.materials = bind_materials(data, model.images);
  for (const GpuMaterial& material : model.materials) {
    model.has_blended |= material.data->factors.alpha_mode == AlphaMode::Blend;
    model.has_glass |= (material.style.layers & kGlass) != 0;
  }
  model.shadow_casters = static_cast<int>(std::ranges::count_if(data.lights, &Light::casts_shadow));
  if (data.environment.levels > 0) {
    model.environment = create(describe_environment(data.environment), list);
    list.warm(model.environment);
    model.environment_ticket = list.take_ticket();
  }

  const auto buffer = [&](rhi::BufferKind kind, const Blob& bytes) {
    if (bytes.empty()) return rhi::BufferHandle();
    const Use use = kind == rhi::BufferKind::Index ? kIndices : kVertices;
    auto& shared = shared_.acquire(&data, content_key(bytes, {use}), {bytes});
    if (!shared.buffer)
      list.create(shared.buffer = buffer_handles_.take(), {kind, shared.blobs[0]});
    return shared.buffer;
  };
  for (const Mesh& mesh : data.meshes) {
    std::vector<GpuPrimitive>& primitives = model.meshes.emplace_back();
    for (const Primitive& primitive : mesh.primitives) {
      primitives.push_back({&primitive, buffer(rhi::BufferKind::Vertex, primitive.positions),
                            buffer(rhi::BufferKind::Vertex, primitive.attributes),
                            buffer(rhi::BufferKind::Index, primitive.indices),
                            buffer(rhi::BufferKind::Vertex, primitive.skin_vertices)});
      model.has_variants |= !primitive.variants.empty();
      if (primitive.morph_streams > 0) {
        const Blob& deltas = primitive.morph_deltas;
        auto& shared = shared_.acquire(&data, content_key(deltas, {kDeltas}), {deltas});
        if (!shared.texture) shared.texture = create(describe_morphs(shared.blobs[0]), list);
        primitives.back().morph_deltas = shared.texture;
      }
    }
  }
}

rhi::TextureHandle Resources::create(rhi::TextureDesc desc, rhi::CommandList& list) {
  const rhi::TextureHandle texture = texture_handles_.take();
  list.create(texture, std::move(desc));
  return texture;
}

void Resources::destroy(rhi::TextureHandle texture, rhi::CommandList& list) {
  list.destroy(texture);
  residency_.remove(texture);
  texture_handles_.give_back(texture);
}

}  // namespace reprise::render
