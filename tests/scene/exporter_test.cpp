// Models as exporters and artists' machines leave them.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "base/utf8.h"
#include "files/disk_mounts.h"
#include "gltf_builder.h"
#include "scene/model_data.h"
#include "scene/packing.h"
#include "support/expect_result.h"
#include "support/paths.h"

namespace reprise::test {
namespace {

using Loaded = Result<std::shared_ptr<const Model>>;

const Primitive& primitive_of(const Loaded& model) {
  return ModelData::of(**model).meshes.at(0).primitives.at(0);
}

Vertex vertex_at(const Loaded& model, std::size_t index) {
  return vertex_of(primitive_of(model), index);
}

class UriTest : public testing::Test {
 protected:
  // A picture that is known by its width.
  void put(const std::string& path, int width = 2) {
    const std::filesystem::path whole = folder / path;
    std::filesystem::create_directories(whole.parent_path());
    folder.write(path, encode_png(width, 1, std::vector<std::uint8_t>(4 * width)));
  }

  void write_model(const std::string& uri) {
    GltfBuilder gltf;
    gltf.triangle();
    std::filesystem::create_directories(folder / "chair");
    for (const auto& [name, bytes] : gltf.files(textured("'uri':'" + uri + "'")).files) {
      folder.write("chair/" + name, bytes);
    }
  }

  Loaded load(const std::string& uri, const LoadOptions& options = {}) {
    write_model(uri);
    return load_model(**folder_mount(folder / "chair"), "model.gltf", options);
  }

  static std::uint32_t width_of(const Loaded& model) {
    EXPECT_TRUE(succeeded(model));
    return model ? ModelData::of(**model).textures.at(0).width : 0;
  }

  TempDir folder;
};

TEST_F(UriTest, FindsTheFileThatWasMeant) {
  const std::pair<const char*, const char*> uris_and_files[] = {
      {"wood 50%dark.png", "wood 50%dark.png"},
      {"a%20b.png", "a b.png"},
      {"c%20d.png", "c%20d.png"},
      {"Material #25.png", "Material #25.png"},
      {"e.png?v=2", "e.png"},
      {"rig:skin.png", "rig:skin.png"},
      {R"(.\\maps\\f.png)", "maps/f.png"},
      {"maps%5Cg.png", "maps/g.png"},
      {"tex/paint.png", "Tex/Paint.PNG"},
      {"caf\u00e9.png", "cafe\u0301.png"},
      {"e\u0301te\u0301.png", "\u00c9t\u00e9.png"},
      {R"(C:\\Users\\Ann\\Desktop\\h.png)", "h.png"},
      {"file:///D:/art/maps/i%201.png", "maps/i 1.png"},
      {"/Users/ann/j.png", "textures/j.png"},
      {R"(\\\\server\\share\\K.PNG)", "k.png"},
  };
  std::uint32_t width = 0;
  for (const auto& [uri, file] : uris_and_files) {
    put(std::string("chair/") + file, static_cast<int>(++width));
    EXPECT_EQ(width_of(load(uri)), width) << uri;
  }
}

TEST_F(UriTest, TheExactNameWinsAlsoOverACachedGuess) {
  const LoadOptions cached{.cache_dir = folder / "cache", .cache_limit_bytes = 1 << 20};
  put("chair/A.png", 1);
  const Loaded guessed = load("a.png", cached);
  EXPECT_EQ(width_of(guessed), 1U);
  ASSERT_EQ(ModelData::of(**guessed).warnings.size(), 1U);
  EXPECT_NE(ModelData::of(**guessed).warnings[0].find("chair/A.png"), std::string::npos);
  put("chair/a.png", 2);
  EXPECT_EQ(width_of(load("a.png", cached)), 2U);
  EXPECT_TRUE(failed_with(load("a.PNG"), ErrorCode::NotFound, "a.PNG")) << "either could be meant";
}

TEST_F(UriTest, AModelKeepsToItsMountAndTheErrorSaysHowToWidenIt) {
  put("shared/paint.png");
  EXPECT_TRUE(failed_with(load("../shared/paint.png"), ErrorCode::Denied, "as the root"));
  EXPECT_EQ(width_of(load_model(**folder_mount(folder / ""), "chair/model.gltf", {})), 2U);
  EXPECT_EQ(width_of(load_model(*whole_disk_mount(), folder / "chair/model.gltf", {})), 2U);
  EXPECT_TRUE(failed_with(load(folder / "shared/paint.png"), ErrorCode::Denied, "copy it there"));
  EXPECT_TRUE(failed_with(load("/x/../shared/paint.png"), ErrorCode::Denied));
  EXPECT_TRUE(failed_with(load("https://example.com/a.png"), ErrorCode::Unsupported, "download"));
}

TEST_F(UriTest, EveryMessageIsUtf8) {
  EXPECT_TRUE(failed_with(load("50%dark.png"), ErrorCode::NotFound, "50%dark.png"));
  for (const char* uri : {"%ff%fe.png", "../%c3.png", "%ed%a0%80", "caf\xE9.png", "a%00b"}) {
    const Loaded model = load(uri);
    ASSERT_FALSE(model);
    EXPECT_TRUE(is_utf8(model.error().message)) << model.error().message;
  }
  EXPECT_TRUE(failed_with(load_model(MemoryMount(), "\xE9t\xC3\xA9", {}), ErrorCode::NotFound,
                          "\\xe9t\xC3\xA9"));
}

TEST(ExporterTest, AttributesMayHaveSpareComponentsOrLackTheirFlag) {
  GltfBuilder gltf;
  gltf.floats("VEC4", {0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 1});
  gltf.floats("VEC3", {0, 0, 9, 0.25F, 0.5F, 9, 0, 1, 9});
  gltf.floats("VEC4", {0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0});
  gltf.integers("VEC4", {0, 0, 0, 0, 65535, 16384, 0, 65535, 0, 0, 0, 0});
  gltf.floats("VEC4", {0, 0, 0, 0, 1, 0.25F, 0, 1, 0, 0, 0, 0});
  gltf.view(encode_png(1, 1, {0, 0, 0, 0}));
  const std::string material =
      ",'materials':[{'emissiveTexture':{'index':0}}],'textures':[{'source':0}],"
      "'images':[{'bufferView':5,'mimeType':'image/jpeg'}]";
  const Loaded odd = gltf.load(
      one_primitive(",'TEXCOORD_0':1,'NORMAL':2,'TANGENT':1,'COLOR_0':3", ",'material':0") +
      material);
  ASSERT_TRUE(succeeded(odd));
  EXPECT_EQ(vertex_at(odd, 1).position, (Vec3{1, 0, 0}));
  EXPECT_EQ(vertex_at(odd, 1).uv[0].x, 0.25F);
  EXPECT_EQ(vertex_at(odd, 1).uv[0].y, 0.5F);
  EXPECT_EQ(vertex_at(odd, 1).color, vertex_at(gltf.load(one_primitive(",'COLOR_0':4")), 1).color);
  EXPECT_TRUE(primitive_of(odd).has_normals);
  EXPECT_FALSE(primitive_of(odd).has_tangents);
}

TEST(ExporterTest, LightsAndShadowsPastAFramesLimitsAreAWarning) {
  for (const auto& [count, warnings] : {std::pair(4, 0U), {5, 1U}, {256, 1U}, {257, 2U}}) {
    std::string nodes;
    for (int i = 0; i < count; ++i) {
      nodes +=
          std::string(i == 0 ? "" : ",") + "{'extensions':{'KHR_lights_punctual':{'light':0}}}";
    }
    GltfBuilder gltf;
    gltf.triangle();
    const Loaded model =
        gltf.load("'nodes':[" + nodes +
                  "],'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional'}]}}");
    ASSERT_TRUE(succeeded(model));
    EXPECT_EQ((*model)->warnings().size(), warnings) << count;
  }
}

TEST(ExporterTest, KeysThatAreNotNumbersAreLeftOutWithAWarning) {
  GltfBuilder gltf;
  gltf.triangle();
  gltf.floats("SCALAR", {NAN, INFINITY, INFINITY});
  gltf.floats("SCALAR", {0, 1, 2});
  const Loaded model = gltf.load(
      one_primitive() +
      ",'animations':[{'samplers':[{'input':1,'output':0},{'input':2,'output':0}],'channels':["
      "{'sampler':0,'target':{'node':0,'path':'scale'}},"
      "{'sampler':1,'target':{'node':0,'path':'translation'}}]}]");
  ASSERT_TRUE(succeeded(model));
  EXPECT_EQ(ModelData::of(**model).clips.at(0).channels.size(), 1U);
  EXPECT_EQ((*model)->warnings().size(), 1U);
}

TEST(ExporterTest, TheLargestIndexRestartsAStrip) {
  GltfBuilder gltf;
  gltf.triangle();
  gltf.integers("SCALAR", {0, 1, 2, 65535, 2, 1, 0});
  const Loaded model = gltf.load(one_primitive("", ",'indices':1,'mode':5"));
  ASSERT_TRUE(succeeded(model));
  EXPECT_EQ(primitive_of(model).index_count, 6U);
}

TEST(ExporterTest, LengthsMayBeWrongIfTheDataIsThere) {
  const std::string data = raw<float>({0, 0, 0, 1, 0, 0, 0, 2, 0}) + "x";
  const auto json = [](int buffer, int view, const std::string& more = "") {
    std::string text =
        "{'asset':{'version':'2'},'buffers':[{" + more + "'byteLength':" + std::to_string(buffer) +
        "}],'bufferViews':[{'buffer':0,'byteLength':" + std::to_string(view) +
        "}],'accessors':[{'bufferView':0,'type':'VEC3','componentType':5126,'count':3}],"
        "'extras':'caf\xE9'," +
        one_primitive() + "}";
    std::ranges::replace(text, '\'', '"');
    return text.append((5 - text.size() % 4) % 4, ' ');  // One past a multiple of four.
  };
  const auto glb = [&](const std::string& text, int gap, int bin_length, int total_error) {
    const int size = static_cast<int>(text.size());
    return "glTF" + raw<int>({2, 28 + size + gap + 37 + total_error, size}) + "JSON" + text +
           std::string(gap, ' ') + raw<int>({bin_length, 0x004E4942}) + data;
  };
  const std::string plain = json(37, 36);
  const std::string files[] = {
      glb(plain, 0, 37, 0),    // No padding at all.
      glb(plain, 3, 37, 0),    // Padding that the chunk does not count.
      glb(plain, 0, 40, 3),    // Padding that is counted, but not written.
      glb(plain, 0, 37, -12),  // A total without the header.
      glb(plain, 0, 37, 8),    // Or with too much.
      glb(plain, 0, 37, 0) + std::string(99, 'z'),
      glb("\xEF\xBB\xBF" + plain, 0, 37, 0),
      glb(json(40, 36), 0, 37, 0),
      glb(json(12, 36), 0, 37, 0),
      glb(json(37, 99), 0, 37, 0),
      "\xEF\xBB\xBF" + json(37, 36, "'uri':'data.bin',"),
      json(36, 36, "'uri':'DATA:;BASE64,AAAAAAAAAAAAAAAA AACAPwAAAAAAAAAA AAAAAAAAAEAAAAAA%3D',"),
  };
  MemoryMount mount;
  mount.files["data.bin"] = data;
  for (const std::string& file : files) {
    mount.files["m"] = file;
    const Loaded model = load_model(mount, "m", {});
    ASSERT_TRUE(succeeded(model)) << &file - files;
    EXPECT_EQ((*model)->bounds().max, (Vec3{1, 2, 0})) << &file - files;
  }
  mount.files["m"] = files[2].substr(0, files[2].size() - 1);
  EXPECT_TRUE(failed_with(load_model(mount, "m", {}), ErrorCode::BadData, "truncated"));
}

TEST(ExporterTest, ACmykJpegIsConverted) {
  // Photoshop stores the inks inverted, so this is no cyan and all of the magenta and yellow.
  GltfBuilder gltf;
  gltf.triangle();
  gltf.view(encode_progressive_jpeg(1, 1, {255, 0, 0, 128}, true));
  const Loaded model = gltf.load(textured("'bufferView':1"));
  ASSERT_TRUE(succeeded(model));
  const auto pixel = view_as<std::uint8_t>(ModelData::of(**model).textures.at(0).pixels.bytes());
  EXPECT_NEAR(pixel[0], 128, 2);
  EXPECT_NEAR(pixel[1], 0, 2);
  EXPECT_EQ(pixel[3], 255);
}

}  // namespace
}  // namespace reprise::test
