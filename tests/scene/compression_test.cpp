// Each model is compressed here by the format's own encoder.

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <gtest/gtest.h>
#include <meshoptimizer.h>
#include <webp/encode.h>

#include "gltf_builder.h"
#include "scene/gltf/document.h"
#include "scene/gltf/meshopt.h"
#include "scene/packing.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

std::string draco_triangle() {
  const std::array<Vec3, 3> corners = {{{0, 0, 0}, {2, 0, 0}, {0, 4, 0}}};
  const std::array<std::uint8_t, 4> red = {255, 0, 0, 255};
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const int positions =
      builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int colors = builder.AddAttribute(draco::GeometryAttribute::COLOR, 4, draco::DT_UINT8);
  builder.SetAttributeValuesForFace(positions, draco::FaceIndex(0), &corners[0], &corners[1],
                                    &corners[2]);
  builder.SetPerFaceAttributeValueForFace(colors, draco::FaceIndex(0), red.data());
  draco::Encoder encoder;
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
  draco::EncoderBuffer buffer;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
  return {buffer.data(), buffer.size()};
}

Result<std::shared_ptr<const Model>> load_draco(const std::string& compressed,
                                                const std::string& attributes = ",'COLOR_0':1") {
  GltfBuilder gltf;
  gltf.view(compressed);
  gltf.accessor("'type':'VEC3','componentType':5126,'count':3");
  gltf.accessor("'type':'VEC4','componentType':5121,'normalized':true,'count':3");
  return gltf.load(one_primitive(attributes,
                                 ",'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,"
                                 "'attributes':{'POSITION':0,'COLOR_0':1}}}") +
                   ",'extensionsRequired':['KHR_draco_mesh_compression']");
}

TEST(CompressionTest, Draco) {
  const auto model = load_draco(draco_triangle());
  ASSERT_TRUE(succeeded(model));
  EXPECT_NEAR(length((*model)->bounds().max - Vec3{2, 4, 0}), 0, 1e-3);
  const Primitive& primitive = ModelData::of(**model).meshes.at(0).primitives.at(0);
  EXPECT_EQ(primitive.index_count, 3U);
  EXPECT_EQ(vertex_of(primitive, 2).color, pack_color({1, 0, 0, 1}));
  EXPECT_TRUE(
      failed_with(load_draco(draco_triangle().substr(0, 30)), ErrorCode::BadData, "damaged"));
}

TEST(CompressionTest, DracoThatDeclaresAHugeMeshIsNotDecoded) {
  const std::string header = draco_triangle().substr(0, 12);
  EXPECT_TRUE(failed_with(load_draco(header + "\x03\xFF\xFF\xFF\x7F"), ErrorCode::TooLarge));
  // A million vertices and faces fit, but not with seams for 255 attributes.
  EXPECT_TRUE(
      failed_with(load_draco(header + "\x80\x80\x40\x80\x80\x40\xFF"), ErrorCode::TooLarge));
}

TEST(CompressionTest, DracoThatDeclaresHugeAttributesIsNotDecoded) {
  using namespace std::string_literals;
  // In the sequential encoding: 1,024 faces, 3,072 points, and 16-bit indices that are all zero.
  std::string stream = "DRACO\2\2\1\0\0\0\x80\x08\x80\x18\1"s + std::string(3072 * 2, '\0');
  // One decoder for 1,024 attributes, each of 255 floats.
  stream += "\1\x80\x08";
  for (int i = 0; i < 1024; ++i) stream += "\4\x09\xFF\0\0"s;
  EXPECT_TRUE(failed_with(load_draco(stream + std::string(1024, '\0')), ErrorCode::TooLarge));
}

// A bumpy sheet of 8 by 8 squares, whose coordinates are predicted from its positions.
std::string draco_sheet(bool entropy_coded) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(128);
  const int positions =
      builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int uvs = builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_FLOAT32);
  const auto point = [](int x, int y) {
    return Vec3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(x * y % 3)};
  };
  for (int face = 0; face < 128; ++face) {
    const int x = face / 2 % 8;
    const int y = face / 16;
    const std::array corners = {point(x, y), point(x + 1, y + face % 2),
                                point(x + 1 - face % 2, y + 1)};
    for (const int attribute : {positions, uvs}) {
      builder.SetAttributeValuesForFace(attribute, draco::FaceIndex(face), &corners[0], &corners[1],
                                        &corners[2]);
    }
  }
  draco::Encoder encoder;
  encoder.SetSpeedOptions(3, 3);
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 10);
  encoder.SetAttributeQuantization(draco::GeometryAttribute::TEX_COORD, 10);
  encoder.options().SetGlobalBool("use_built_in_attribute_compression", entropy_coded);
  draco::EncoderBuffer buffer;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
  return {buffer.data(), buffer.size()};
}

TEST(CompressionTest, DracoThatDeclaresBillionsOfOrientationsIsNotDecoded) {
  for (const bool entropy_coded : {true, false}) {
    const std::string whole = draco_sheet(entropy_coded);
    const auto model = load_draco(whole, "");
    ASSERT_TRUE(succeeded(model));
    EXPECT_EQ(ModelData::of(**model).meshes.at(0).primitives.at(0).vertex_count, 81U);
    // All but the first two of the 81 coordinates have an orientation.
    const std::size_t count_at = whole.rfind(raw<std::uint32_t>({79}));
    ASSERT_NE(count_at, std::string::npos);
    std::string damaged = whole;
    damaged[count_at + 3] = 0x7F;
    EXPECT_TRUE(failed_with(load_draco(damaged, ""), ErrorCode::BadData, "do not fit the mesh"));
  }
}

// The view itself lies in a fallback buffer that has no data, as gltfpack writes it.
void add_meshopt_view(GltfBuilder& gltf, const std::vector<unsigned char>& bytes,
                      const std::string& more) {
  gltf.view(raw(bytes), more);
  gltf.views.back() = "'buffer':1,'byteLength':4,'extensions':{'EXT_meshopt_compression':{" +
                      gltf.views.back() + "}}";
}

TEST(CompressionTest, Meshopt) {
  // The top byte is a signed power of two, which multiplies the other three.
  const std::array<std::uint32_t, 9> filtered = {0, 0, 0, 0x01000001, 0, 0, 0, 0xFE000010, 0};
  std::vector<unsigned char> vertices(1024);
  vertices.resize(meshopt_encodeVertexBuffer(vertices.data(), 1024, filtered.data(), 3, 12));
  std::vector<unsigned char> indices(1024);
  indices.resize(meshopt_encodeIndexBuffer(indices.data(), 1024, std::array{0U, 1U, 2U}.data(), 3));
  const auto load = [&](const std::string& layout) {
    GltfBuilder gltf;
    add_meshopt_view(gltf, vertices, ",'mode':'ATTRIBUTES','filter':'EXPONENTIAL'," + layout);
    add_meshopt_view(gltf, indices, ",'mode':'TRIANGLES','count':3,'byteStride':2");
    gltf.accessor("'bufferView':0,'type':'VEC3','componentType':5126,'count':3");
    gltf.accessor("'bufferView':1,'type':'SCALAR','componentType':5123,'count':3");
    return gltf.load(one_primitive("", ",'indices':1") +
                     ",'extensionsRequired':['EXT_meshopt_compression']");
  };
  const auto model = load("'count':3,'byteStride':12");
  ASSERT_TRUE(succeeded(model));
  EXPECT_EQ((*model)->bounds(), (Bounds{{0, 0, 0}, {2, 4, 0}}));
  EXPECT_TRUE(failed_with(load("'count':3,'byteStride':7"), ErrorCode::BadData, "does not suit"));
  EXPECT_TRUE(failed_with(load("'count':999,'byteStride':12"), ErrorCode::BadData, "damaged"));
  EXPECT_TRUE(
      failed_with(load("'count':999999999,'byteStride':12"), ErrorCode::TooLarge, "1024 MiB"));
}

// Debian's meshoptimizer cannot write these. Version 1.3 made them: this one at level 3, with all
// three channel modes, from the words that the test computes.
constexpr std::string_view kVersion1Words =
    "oZGZaqoAAAAAAAECAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIB"
    "AQICEUQQQQIAfgADfX4DAH1+AAN9fgMAfX4AA31+AwB9fpWqquoAAICIiIqKqqqq6u4EBARCQkJEQkRERERERERkRGRk"
    "ZGRkZmRmZmZmZmZmhmaGhoaGhoiGiIiIiIiIiKiIqKioqKiqqKqqqqqqqqrKqsrKysrKzMrMzMzMzMzM7Mzs7Ozs7O7s"
    "7u7u7u7u7v7u/v4QEBAQDhAOEA4QEBAOEBAQEBAQqqqqqgZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZm"
    "ZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZm"
    "ZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmVVVVVQRERERERERERERERERERERERERERERERERERERERERERERERERERERE"
    "RERERERERERERERERERERERERERERESqqqqqBMT0xPTE9MscPBz0xPTE9MT0yzMcPBz0xPTE9MT0yzMcPBz0xPTE9MT0"
    "yzMcPBz0xPTE9MT0yzMcPBz0xPTE9MT0yzMcPBz0xPTE9MT0yzMcPBz0xPTE9MT0yzMcPBz0xPTE9MT0yzMcPBz0xPTE"
    "9MT0yzMcPBz0xPTE9MT0yzMcPBz0xPTE9MT0yzMcPBz0xPTE9MT0yzMcPBz0xPTE9MT0yzMcPBz0xPTE9MT0yzMcPBz0"
    "xPTE9MT0yzMcPByxmWqrAAEBAgIBAQICAQECAgQAA31+EBAQEBAQEBASEBAQEhASEBIQEhASEBISEhASEhISEhISEhIS"
    "EhISEhQSEhIqZmZmZmZmZmZmZmZmZmZmZmZmZmZmZgAAFUREREREREREREREACr0xPTE9MT0yzMcPBz0xPTE9MT0yzMc"
    "PBz0xPTE9MQAADMcPK/y9PTy9PTy9PTy9PTy9PT08vT08vT08vT08vT09PL09PL09PL09PL09PTyAAAAAADIAADIAGDq"
    "AACAPwkAAAAAAVIA";
// (1, 0, 0, 1), (0.2, 0.4, 0.9, 0.5) and (0, 1, 0, 0), by the colour filter at 7 bits.
constexpr std::string_view kVersion1Colors = "of8AOgQA1VgALJAAPT8AAAAAAAAAAAAAAAAAAAAAAAAAID/hfwA=";

// The bytes of a KHR_meshopt_compression view.
Result<std::string> decompressed(std::string_view base64, const std::string& layout,
                                 std::size_t cut = 0) {
  const std::size_t size = base64.substr(0, base64.find('=')).size() * 3 / 4;
  std::string json = "{'buffers':[{'uri':'data:;base64," + std::string(base64) +
                     "','byteLength':" + std::to_string(size) +
                     "}],'bufferViews':[{'extensions':{'KHR_meshopt_compression':{'buffer':0,'mode'"
                     ":'ATTRIBUTES','byteLength':" +
                     std::to_string(size - cut) + "," + layout + "}}}],'view':0}";
  std::replace(json.begin(), json.end(), '\'', '"');
  try {
    Job job;
    const gltf::ReadFile no_files;
    gltf::Document document(job, Bytes::own(json), no_files, gltf::decode_meshopt);
    return std::string(document.buffer_view(document["view"]).text());
  } catch (const Refusal& refusal) {
    return refusal.error;
  }
}

TEST(CompressionTest, MeshoptVersion1) {
  std::vector<std::uint32_t> words;
  for (std::uint64_t i = 0; i < 300; ++i) {
    words.push_back(i >> 3 | (i % 40 == 0 ? 200 : 7) << 8 | (i * i >> 6 & 255) << 16);
    words.push_back((i * 3 + 200) | (60000 - i / 2) << 16);
    words.push_back((i % 16 < 15 ? 0x3F800000 : 0x3FF80000) ^ (i % 16) << 21);
    words.push_back(i >= 256 ? i * 2654435761 >> 8 & 255 : 9);
  }
  const std::string layout = "'count':300,'byteStride':16";
  const auto whole = decompressed(kVersion1Words, layout);
  ASSERT_TRUE(succeeded(whole));
  EXPECT_EQ(*whole, raw(words));
  EXPECT_TRUE(failed_with(decompressed(kVersion1Words, layout, 1), ErrorCode::BadData, "damaged"));
  EXPECT_TRUE(failed_with(decompressed(kVersion1Words, "'count':900,'byteStride':16"),
                          ErrorCode::BadData, "damaged"));

  const auto colors = decompressed(kVersion1Colors, "'count':3,'byteStride':4,'filter':'COLOR'");
  ASSERT_TRUE(succeeded(colors));
  EXPECT_EQ(*colors, raw<std::uint8_t>({253, 2, 0, 255, 52, 104, 229, 129, 0, 253, 0, 0}));
}

TEST(CompressionTest, WebP) {
  const std::vector<std::uint8_t> pixel = {10, 20, 30, 200};
  std::uint8_t* file = nullptr;
  const std::size_t size = WebPEncodeLosslessRGBA(pixel.data(), 1, 1, 4, &file);
  GltfBuilder gltf;
  gltf.triangle();
  gltf.view({reinterpret_cast<const char*>(file), size});
  WebPFree(file);
  const auto model = gltf.load(textured("'bufferView':1") +
                               ",'extensionsRequired':['EXT_texture_webp'],"
                               "'textures':[{'extensions':{'EXT_texture_webp':{'source':0}}}]");
  ASSERT_TRUE(succeeded(model));
  EXPECT_EQ(ModelData::of(**model).textures.at(0).pixels.bytes().text(), raw(pixel));
}

}  // namespace
}  // namespace reprise::test
