#include <gtest/gtest.h>

#include <cmath>

#include "gltf_builder.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

using enum ErrorCode;

struct Row {
  std::string input;
  ErrorCode code;
  std::string cause;
};

Result<std::shared_ptr<const Model>> load_bytes(const std::string& bytes) {
  MemoryMount mount;
  mount.files["m.glb"] = bytes;
  return load_model(mount, "m.glb", {});
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

TEST(RefusalTest, NamesTheFileAndTheCause) {
  EXPECT_TRUE(failed_with(load_model(MemoryMount(), "gone\n.glb", {}), NotFound, "gone\\x0a.glb"));
  const Row rows[] = {
      {"", BadData, "the file is empty"},
      {" \r\n", BadData, "the file is empty"},
      {"OggS", BadData, "not a glTF model"},
      {R"({"name": "package"})", BadData, "not a glTF model"},
      {std::string("\xFF\xFE{\0", 4), BadData, "it is UTF-16"},
      {"version https://git-lfs.github.com/spec/v1", BadData, "it is a Git LFS pointer"},
      {"{\n\"asset\": {\"ver", BadData, "line 2: invalid JSON: the file is truncated"},
      {"{\n\n\"a\": 1,}", BadData, "line 3: invalid JSON: unexpected '}'"},
      {R"({"a": 1e999})", BadData, "invalid JSON: a number is too large"},
      {R"({"asset": {"version": "1.0"}})", Unsupported, "it is glTF 1.0"},
      {"glTF" + raw<int>({1, 12}), Unsupported, "it is GLB version 1"},
      {"glTF" + raw<int>({2, 999}), BadData, "the file is truncated: it has 12 bytes of 999"},
      {"glTF" + raw<int>({2, 20, -1}) + "JSON", BadData, "the file is truncated"},
      {"{\"a\":" + std::string(100'000, '['), TooLarge, "its JSON nests deeper than 64"},
      {"{\"a\":[" + repeated("0,", 2'000'000), TooLarge, "its JSON has more than 2000000 values"},
  };
  for (const Row& row : rows)
    EXPECT_TRUE(failed_with(load_bytes(row.input), row.code, "m.glb: " + row.cause));
}

TEST(RefusalTest, EveryTruncationOfAGlbIsRefused) {
  const std::string json = R"({"asset":{"version":"2.0"}} )";
  const std::string glb =
      "glTF" + raw<int>({2, 60, 28}) + "JSON" + json + raw<int>({4, 0x004E4942, 0});
  ASSERT_TRUE(succeeded(load_bytes(glb)));
  for (std::size_t size = 0; size < glb.size(); ++size) {
    EXPECT_TRUE(failed_with(load_bytes(glb.substr(0, size)), BadData)) << size;
  }
}

TEST(RefusalTest, NamesThePlaceInADamagedModel) {
  GltfBuilder gltf;
  gltf.triangle();
  gltf.integers("SCALAR", {0, 1, 3});
  gltf.floats("SCALAR", {1, 0});
  gltf.floats("VEC3", {0, 0, 1});
  gltf.integers("VEC4", std::vector<std::uint16_t>(12, 1));
  gltf.floats("VEC4", std::vector<float>(12, 0.25F));
  gltf.floats("SCALAR", {0, 1});
  gltf.floats("VEC4", std::vector<float>(12, -1));
  gltf.accessor("'bufferView':0,'byteOffset':4,'type':'VEC3','componentType':5126,'count':3");
  gltf.accessor("'type':'VEC3','componentType':5126,'count':4000000000");
  const auto clip = [](const std::string& sampler) {
    return "'nodes':[{}],'animations':[{'samplers':[{" + sampler +
           "}],'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}]}]";
  };
  std::string chain;
  for (int i = 1; i <= 1024; ++i) chain += "{'children':[" + std::to_string(i) + "]},";
  const Row rows[] = {
      {"'extensionsRequired':['X_fur']", Unsupported, "requires the unsupported extension X_fur"},
      {"'nodes':[{'mesh':2}]", BadData, "nodes[0].mesh is 2, but meshes has 0 elements"},
      {"'nodes':[{'mesh':-1}]", BadData, "nodes[0].mesh must be a whole number"},
      {"'nodes':[{},{'scale':[1,1]}]", BadData, "nodes[1].scale must hold 3 numbers"},
      {"'nodes':[{'children':[1]},{'children':[0]}]", BadData, "nodes[0] is part of a cycle"},
      {"'nodes':[{'children':[1]},{'children':[1]}]", BadData, "nodes[1] has two parents"},
      {"'nodes':[" + chain + "{}]", TooLarge, "nodes[1024] lies deeper than 1024"},
      {"'nodes':[" + repeated("0,", 100'000) + "0]", TooLarge, "nodes has more than 100000"},
      {one_primitive("", ",'indices':1"), BadData,
       "primitives[0] has index 3, but only 3 vertices"},
      {one_primitive("", ",'indices':2"), BadData, "indices must be unsigned integers"},
      {one_primitive(",'NORMAL':3"), BadData, "NORMAL has 1 elements for 3 vertices"},
      {one_primitive(",'NORMAL':2"), BadData, "NORMAL names an accessor of 1 components"},
      {one_primitive(",'NORMAL':8"), BadData,
       "accessors[8] reaches past the end of its buffer view"},
      {one_primitive(",'NORMAL':9"), TooLarge, "accessors[9].count is above the limit"},
      {one_primitive(",'JOINTS_0':7,'WEIGHTS_0':5"), BadData, "has a joint that is out of range"},
      {one_primitive(",'JOINTS_0':4,'WEIGHTS_0':5") +
           ",'nodes':[{'mesh':0,'skin':0}],'skins':[{'joints':[0]}]",
       BadData, "skin has fewer joints"},
      {clip("'input':2,'output':0"), BadData, "input must hold times, in order"},
      {clip("'input':6,'output':3"), BadData, "output has too few values"},
      {clip("'input':6"), BadData, "animations[0].samplers[0].output is missing"},
      {textured("'uri':'gone.png'"), NotFound, "model.gltf: gone.png"},
      {textured("'uri':'data.bin'"), BadData, "data.bin: not a PNG, JPEG or WebP image"},
      {textured("'uri':'data:image/png;base64,*'"), BadData, "uri is not valid base64"},
      {textured("'uri':'../secret.png'"), Denied, "leaves its mount"},
      {textured("'uri':'%2e%2e%2fsecret.png'"), Denied, "leaves its mount"},
      {textured("'uri':'/secret.png'"), Denied, "leaves its mount"},
      {textured("'uri':'file:///secret.png'"), Denied, "leaves its mount"},
  };
  for (const Row& row : rows)
    EXPECT_TRUE(failed_with(gltf.load(row.input), row.code, row.cause)) << row.cause;

  MemoryMount cut = gltf.files(one_primitive());
  cut.files["data.bin"].resize(10);
  EXPECT_TRUE(failed_with(load_model(cut, "model.gltf", {}), BadData, "data.bin is truncated"));

  GltfBuilder lost;
  lost.floats("VEC3", {0, 0, 0, 1, 0, 0, NAN, 0, 0});
  EXPECT_TRUE(failed_with(lost.load(one_primitive()), BadData, "position that is not finite"));
}

TEST(RefusalTest, AMeshMayUse341JointsAndNoMore) {
  for (const int count : {341, 342}) {
    std::vector<std::uint16_t> joints;
    for (int i = 0; i < count; ++i) joints.insert(joints.end(), 4, 2 * i);
    GltfBuilder gltf;
    gltf.floats("VEC3", std::vector<float>(joints.size() / 4 * 3));
    gltf.integers("VEC4", joints);
    gltf.floats("VEC4", std::vector<float>(joints.size(), 0.25F));
    const auto model = gltf.load(one_primitive(",'JOINTS_0':1,'WEIGHTS_0':2", ",'mode':0"));
    EXPECT_TRUE(count == 341 ? succeeded(model) : failed_with(model, TooLarge, "341 joints"));
  }
}

// Each part is within the limits, and its data is damaged: had any been decoded, that would be the
// error.
TEST(RefusalTest, PartsThatAreTooLargeTogetherAreRefusedBeforeAnyIsDecoded) {
  GltfBuilder gltf;
  gltf.triangle();
  gltf.accessor("'bufferView':0,'type':'VEC3','componentType':5126,'count':10000000");
  for (int i = 0; i < 5; ++i) {
    gltf.accessor("'bufferView':0,'type':'VEC4','componentType':5126,'count':16000000");
  }
  std::string jpeg = encode_jpeg(1, 1, {0, 0, 0, 0});
  jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, std::string("\x20\0\x20\0", 4));  // 8192x8192.
  gltf.view(jpeg);

  const std::string image = "{'bufferView':1}";
  const std::string large = "{'attributes':{'POSITION':1}}";
  const std::string rows[] = {
      "'nodes':[{'mesh':0}],'meshes':[{'primitives':[" + large + "," + large + "]}]",
      "'nodes':[{}],'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}}]"
      ","
      "'samplers':[{'output':2},{'output':3},{'output':4},{'output':5},{'output':6}]}]",
      one_primitive("", ",'material':0") + ",'images':[" + repeated(image + ",", 3) + image +
          "],'textures':[{'source':0},{'source':1},{'source':2},{'source':3}],'materials':[{"
          "'normalTexture':{'index':0},'emissiveTexture':{'index':1},'occlusionTexture':{'index':2}"
          ","
          "'pbrMetallicRoughness':{'baseColorTexture':{'index':3}}}]"};
  for (const std::string& row : rows) {
    EXPECT_TRUE(failed_with(gltf.load(row), TooLarge, "decodes to more than 1024 MiB")) << row;
  }
}

TEST(RefusalTest, ASmallFileCannotAskForAHugeFrame) {
  GltfBuilder gltf;
  gltf.triangle();
  gltf.accessor("'type':'SCALAR','componentType':5121,'count':300000");
  const auto shared_by_nodes = [&](int nodes, const std::string& primitives) {
    return gltf.load("'nodes':[" + repeated("{'mesh':0},", nodes) +
                     "{}],'meshes':[{'primitives':[" + primitives + "]}]");
  };
  const std::string small = "{'attributes':{'POSITION':0}}";
  const std::string many = repeated(small + ",", 511) + small;
  EXPECT_TRUE(succeeded(shared_by_nodes(512, many)));
  EXPECT_TRUE(failed_with(shared_by_nodes(513, many), TooLarge, "nodes[512] takes a frame past"));
  const std::string large = "{'attributes':{'POSITION':0},'indices':1}";
  EXPECT_TRUE(succeeded(shared_by_nodes(1000, large)));
  EXPECT_TRUE(failed_with(shared_by_nodes(1001, large), TooLarge, "past 100000000 triangles"));
}

TEST(RefusalTest, DamagedAndOversizedImages) {
  std::vector<std::uint8_t> noise(32 * 32 * 4);
  for (std::size_t i = 0; i < noise.size(); ++i) noise[i] = i * i / 7;
  const std::string png = encode_png(32, 32, noise);
  const std::string jpeg = encode_jpeg(32, 32, noise);
  const std::string scans = encode_progressive_jpeg(32, 32, noise);
  const std::size_t start = scans.find("\xFF\xDA");
  const std::size_t end = scans.find("\xFF\xC4", start);
  const std::string first_scan = scans.substr(start, end - start);
  const Row rows[] = {
      {"", BadData, "the image is empty"},
      {png.substr(0, png.size() / 2), BadData, "the PNG is damaged"},
      {jpeg.substr(0, jpeg.size() * 3 / 4), BadData, "the JPEG cannot be read"},
      {scans.substr(0, end), BadData, "the JPEG cannot be read"},
      {scans.substr(0, end) + repeated(first_scan, 100) + scans.substr(end), TooLarge,
       "the JPEG has more than 100 scans"},
      {encode_png(8193, 1, std::vector<std::uint8_t>(8193 * 4)), TooLarge, "the image is 8193x1"},
  };
  for (const Row& row : rows) {
    GltfBuilder gltf;
    gltf.triangle();
    gltf.view(row.input);
    EXPECT_TRUE(
        failed_with(gltf.load(textured("'bufferView':1")), row.code, "images[0]: " + row.cause));
  }
}

}  // namespace
}  // namespace reprise::test
