#include "rig.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "depth.frag.h"
#include "quad.frag.h"
#include "quad.vert.h"

namespace reprise::test {
namespace {

using namespace rhi;

const ShaderDesc& quad_shader() {
  static const ShaderDesc shader = [] {
    ShaderDesc desc{quad_vert::kGlsl, quad_frag::kGlsl, quad_vert::kSpirv, quad_frag::kSpirv};
    desc.uniform_blocks = {"Place", nullptr, "NotInTheShader", "Paint"};
    desc.textures[0] = "picture";
    desc.textures[9] = "cube";
    desc.textures[15] = "shadow";
    desc.texture_kinds[9] = TextureKind::Cube;
    desc.texture_kinds[15] = TextureKind::Shadow;
    return desc;
  }();
  return shader;
}

}  // namespace

Pixel pixel(const Image& image, int x, int y) {
  const std::size_t at = (static_cast<std::size_t>(y) * image.size.width + x) * 4;
  return {image.rgba.at(at), image.rgba.at(at + 1), image.rgba.at(at + 2), image.rgba.at(at + 3)};
}

Bytes pixel_bytes(const std::vector<Pixel>& pixels) {
  std::vector<std::uint8_t> bytes;
  for (const Pixel& one : pixels) bytes.insert(bytes.end(), one.begin(), one.end());
  return Bytes::own(std::move(bytes));
}

Rig::Rig(DeviceDesc desc) {
  if (!desc.platform) desc.platform = make_headless_gpu_platform();
  desc.log = Log([this](LogLevel, const std::string& line) { log.push_back(line); });
  auto made = create_device(desc);
  if (!made) throw std::runtime_error(made.error().message);
  device = std::move(*made);

  plain_ = create(plain_pipeline());
  constants_ = buffers_.take();
  list.create(constants_, {.data = pixel_bytes({kClear, kWhite})});
  indices_ = buffers_.take();
  list.create(indices_, {.kind = BufferKind::Index,
                         .data = Bytes::own(std::vector<std::uint16_t>{3, 3, 0, 1, 2, 2, 1, 3})});
  cube_ = create({.size = {1, 1},
                  .cube = true,
                  .levels = {pixel_bytes({kRed, kWhite, kGreen, kWhite, kWhite, kBlue})}});
  four_colors_ = create({.size = {2, 2}, .levels = {pixel_bytes({kRed, kGreen, kBlue, kWhite})}});
}

PipelineDesc Rig::plain_pipeline() {
  return {.shader = &quad_shader(),
          .attributes = {{{VertexFormat::Float3, 0, 0},
                          {VertexFormat::Float2, 0, 12},
                          {VertexFormat::Float2, 3, 0},
                          {VertexFormat::Unorm8x4, 7, 0}}},
          .streams = {{{20}, {}, {}, {8, Step::Instance}, {}, {}, {}, {4, Step::Constant}}}};
}

PipelineDesc Rig::depth_pipeline() {
  static constexpr ShaderDesc kShader{
      quad_vert::kGlsl, depth_frag::kGlsl, quad_vert::kSpirv, depth_frag::kSpirv, {"Place"}};
  PipelineDesc desc = plain_pipeline();
  desc.shader = &kShader;
  return desc;
}

PipelineHandle Rig::create(const PipelineDesc& desc) {
  const PipelineHandle handle = pipelines_.take();
  list.create(handle, desc);
  return handle;
}

TextureHandle Rig::create(TextureDesc desc) {
  const TextureHandle handle = textures_.take();
  list.create(handle, std::move(desc));
  return handle;
}

Draw Rig::make_draw(const Quad& quad) {
  Draw draw{.pipeline = quad.pipeline ? quad.pipeline : plain_,
            .indices = {indices_, 4},
            .index_type = IndexType::Uint16,
            .count = 6,
            .instances = static_cast<std::uint32_t>(quad.shifts.size())};
  const float z = quad.depth;
  const std::array<float, 20> corners = {-1, -1, z, 0, 1, 1, -1, z, 1, 1,
                                         -1, 1,  z, 0, 0, 1, 1,  z, 1, 0};
  const auto vertices = list.add_vertices<float>(corners.size());
  std::ranges::copy(corners, vertices.items.begin());
  draw.streams[0].offset = vertices.offset;
  const auto shifts = list.add_vertices<std::array<float, 2>>(quad.shifts.size());
  std::ranges::copy(quad.shifts, shifts.items.begin());
  draw.streams[3].offset = shifts.offset;
  draw.streams[7] = {constants_, 4};
  draw.uniforms[0] = list.add_uniform(quad.scale_and_offset);
  draw.uniforms[3] = list.add_uniform(std::array{quad.tint, quad.direction});
  draw.textures[0] = quad.picture;
  draw.textures[9].texture = cube_;
  return draw;
}

void Rig::add_four_colors() {
  add({.picture = {four_colors_, {.magnify = Filter::Nearest, .minify = Filter::Nearest}}});
}

SurfaceHandle Rig::surface(Size size, void* window) {
  const Result<SurfaceHandle> made = device->create_surface(window, size);
  if (!made) throw std::runtime_error(made.error().message);
  return *made;
}

Image Rig::frame(SurfaceHandle surface, Size size) {
  Image image;
  EXPECT_EQ(device->prepare(list), Status::Ok);
  EXPECT_EQ(device->draw(surface, size, list, &image), Status::Ok);
  EXPECT_EQ(device->present(surface), Status::Ok);
  list.clear();
  return image;
}

Image Rig::picture(Size size) {
  const SurfaceHandle own = surface(size);
  Image image = frame(own, size);
  device->destroy_surface(own);
  return image;
}

testing::AssertionResult shows_four_colors(const Image& image) {
  const auto [width, height] = image.size;
  if (width == 0 || height == 0) return testing::AssertionFailure() << "the picture is empty";
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const bool left = x < width / 2;
      const Pixel expected = y < height / 2 ? (left ? kRed : kGreen) : (left ? kBlue : kWhite);
      if (pixel(image, x, y) == expected) continue;
      return testing::AssertionFailure()
             << "at " << x << "," << y << ": " << testing::PrintToString(pixel(image, x, y));
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace reprise::test
