#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "gltf_builder.h"
#include "scene/images/mip_chain.h"
#include "scene/packing.h"
#include "support/expect_result.h"
#include "support/paths.h"

namespace reprise::test {
namespace {

using Indices = std::vector<std::uint32_t>;
using Names = std::vector<std::string>;
using Pixels = std::vector<std::uint8_t>;

ModelData imported(const Result<std::shared_ptr<const Model>>& model) {
  if (!model) throw std::runtime_error(model.error().message);
  return ModelData::of(**model);
}

const Primitive& first_primitive(const ModelData& model) {
  return model.meshes.at(0).primitives.at(0);
}
Vertex vertex(const ModelData& model, int index) {
  return vertex_of(first_primitive(model), index);
}

Indices indices_of(const Primitive& primitive) {
  Indices indices;
  for (std::size_t i = 0; i < primitive.index_count; ++i) indices.push_back(index_at(primitive, i));
  return indices;
}

Pixels pixels_of(const Texture& texture) {
  const auto bytes = view_as<std::uint8_t>(texture.pixels);
  return {bytes.begin(), bytes.end()};
}

// Nodes for one_primitive: so many joints, which are named by their numbers, and then the mesh.
std::string skinned_by(int count, const std::string& more = "") {
  std::string nodes;
  std::string joints;
  for (int i = 0; i < count; ++i) {
    nodes += "{},";
    joints += (i == 0 ? "" : ",") + std::to_string(i);
  }
  return ",'nodes':[" + nodes + "{'mesh':0,'skin':0}],'skins':[{'joints':[" + joints + "]" + more +
         "}]";
}

Names joint_names(const ModelData& model, const SkinVertex& vertex) {
  Names names;
  for (const std::uint16_t joint : vertex.joints) {
    names.push_back(model.nodes.at(model.skins.at(0).joints.at(joint)).name);
  }
  return names;
}

TEST(ImportTest, EveryModeBecomesAList) {
  GltfBuilder gltf;
  gltf.floats("VEC3", std::vector<float>(12));
  const struct {
    int mode;
    Topology topology;
    Indices indices;
  } rows[] = {
      {0, Topology::Points, {0, 1, 2, 3}},
      {1, Topology::Lines, {0, 1, 2, 3}},
      {2, Topology::Lines, {0, 1, 1, 2, 2, 3, 3, 0}},
      {3, Topology::Lines, {0, 1, 1, 2, 2, 3}},
      {4, Topology::Triangles, {0, 1, 2}},
      {5, Topology::Triangles, {0, 1, 2, 1, 3, 2}},
      {6, Topology::Triangles, {1, 2, 0, 2, 3, 0}},
  };
  for (const auto& row : rows) {
    const ModelData model =
        imported(gltf.load(one_primitive("", ",'mode':" + std::to_string(row.mode))));
    EXPECT_EQ(first_primitive(model).topology, row.topology) << row.mode;
    EXPECT_EQ(indices_of(first_primitive(model)), row.indices) << row.mode;
  }
}

TEST(ImportTest, ReadsInterleavedQuantizedAttributes) {
  GltfBuilder gltf;
  gltf.view(raw<std::int16_t>({-32768, 32767, 0, 0, 0x00FF, 0x0033, 5, 6, 7, 0, 0, 0}),
            ",'byteStride':12");
  gltf.accessor("'bufferView':0,'type':'VEC3','componentType':5122,'normalized':true,'count':2");
  gltf.accessor(
      "'bufferView':0,'byteOffset':8,'type':'VEC3','componentType':5121,'normalized':true,'count':"
      "2");
  const ModelData model = imported(gltf.load(one_primitive(",'COLOR_0':1", ",'mode':0") +
                                             ",'extensionsRequired':['KHR_mesh_quantization']"));
  EXPECT_EQ(vertex(model, 0).position, (Vec3{-1, 1, 0}));
  EXPECT_EQ(vertex(model, 0).color, (std::array<std::uint16_t, 4>{65535, 0, 0x3333, 65535}));
  EXPECT_FLOAT_EQ(vertex(model, 1).position.z, 7.0F / 32767);
}

TEST(ImportTest, ANormalOfZeroBecomesThatOfItsFace) {
  const auto with_normals = [](const std::vector<float>& normals, const std::string& more = "") {
    GltfBuilder gltf;
    gltf.triangle();
    gltf.floats("VEC3", normals);
    return imported(gltf.load(one_primitive(",'NORMAL':1", more)));
  };
  const std::vector<float> some = {1, 0, 0, 0, 0, 0, NAN, 0, 0};
  const ModelData triangle = with_normals(some);
  EXPECT_TRUE(first_primitive(triangle).has_normals);
  EXPECT_EQ(vertex(triangle, 0).normal, pack_direction({1, 0, 0}));
  EXPECT_EQ(vertex(triangle, 1).normal, pack_direction({0, 0, 1}));
  EXPECT_EQ(vertex(triangle, 2).normal, pack_direction({0, 0, 1}));
  EXPECT_EQ(vertex(with_normals(some, ",'mode':0"), 1).normal, pack_direction({0, 1, 0}));
  EXPECT_FALSE(first_primitive(with_normals(std::vector<float>(9))).has_normals);

  const std::array<Vec3, 3> corners = {{{0, 0, 0}, {0, 1, 0}, {1, 0, 0}}};
  const std::array<Vec3, 3> normals = {{{1, 0, 0}}};
  const ModelData made = imported(make_model({.positions = corners, .normals = normals}));
  EXPECT_EQ(vertex(made, 1).normal, pack_direction({0, 0, -1}));
}

TEST(ImportTest, ASparseAccessorWithNoViewStartsFromZeros) {
  GltfBuilder gltf;
  gltf.view(raw<std::uint8_t>({2}));
  gltf.view(raw<float>({4, 5, 6}));
  gltf.accessor(
      "'type':'VEC3','componentType':5126,'count':3,'sparse':{'count':1,"
      "'indices':{'bufferView':0,'componentType':5121},'values':{'bufferView':1}}");
  const ModelData model = imported(gltf.load(one_primitive()));
  EXPECT_EQ(vertex(model, 1).position, Vec3{});
  EXPECT_EQ(vertex(model, 2).position, (Vec3{4, 5, 6}));
}

TEST(ImportTest, APrimitiveKeepsOnlyTheVerticesThatItUses) {
  GltfBuilder gltf;
  gltf.floats("VEC3", {0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0});
  gltf.integers("SCALAR", {4, 1, 3});
  const ModelData model = imported(gltf.load(one_primitive("", ",'indices':1")));
  EXPECT_EQ(indices_of(first_primitive(model)), (Indices{2, 0, 1}));
  EXPECT_EQ(vertex(model, 2).position.x, 4);
  EXPECT_EQ(model.bounds, (Bounds{{1, 0, 0}, {4, 0, 0}}));
}

TEST(ImportTest, SixteenBitIndicesStopShortOfTheRestartIndex) {
  for (const std::size_t count : {65535, 65536}) {
    GltfBuilder gltf;
    gltf.floats("VEC3", std::vector<float>(count * 3));
    EXPECT_EQ(first_primitive(imported(gltf.load(one_primitive("", ",'mode':0")))).wide_indices,
              count == 65536);
  }
}

TEST(ImportTest, KeepsTheFourStrongestOfEightJoints) {
  GltfBuilder gltf;
  gltf.floats("VEC3", {0, 0, 0});
  gltf.integers("VEC4", {0, 1, 2, 9999});
  gltf.floats("VEC4", {0.05F, 0.4F, 0.05F, 0});
  gltf.integers("VEC4", {4, 5, 6, 7});
  gltf.floats("VEC4", {0.2F, 0.12F, 0.08F, 0.01F});
  const ModelData model = imported(gltf.load(
      one_primitive(",'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':3,'WEIGHTS_1':4", ",'mode':0") +
      skinned_by(8)));
  const SkinVertex skin = view_as<SkinVertex>(first_primitive(model).skin_vertices)[0];
  EXPECT_EQ(joint_names(model, skin), (Names{"1", "4", "5", "6"}));
  EXPECT_NEAR(skin.weights[0], 32767, 2);
  EXPECT_EQ(skin.weights[0] + skin.weights[1] + skin.weights[2] + skin.weights[3], 65535);
}

TEST(ImportTest, AMeshMayUseAnyJointsOfALargeSkin) {
  GltfBuilder gltf;
  gltf.floats("VEC3", {0, 0, 0});
  gltf.integers("VEC4", {999, 3, 500, 0});
  gltf.floats("VEC4", {0.2F, 0.1F, 0.4F, 0.3F});
  std::vector<float> binds;
  for (int x = 0; x < 1000; ++x) {
    binds.insert(binds.end(), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, static_cast<float>(x), 0, 0, 1});
  }
  gltf.floats("MAT4", binds);
  const ModelData model =
      imported(gltf.load(one_primitive(",'JOINTS_0':1,'WEIGHTS_0':2", ",'mode':0") +
                         skinned_by(1000, ",'inverseBindMatrices':3")));
  const SkinVertex skin = view_as<SkinVertex>(first_primitive(model).skin_vertices)[0];
  EXPECT_EQ(joint_names(model, skin), (Names{"500", "0", "999", "3"}));
  EXPECT_EQ(model.skins.at(0).joints.size(), 4U);
  EXPECT_EQ(model.skins[0].inverse_binds.at(skin.joints[2]).column(3).x, 999);
}

TEST(ImportTest, AnAccessorWithNoDataIsZeros) {
  GltfBuilder gltf;
  gltf.triangle();
  gltf.accessor("'type':'VEC4','componentType':5126,'count':3");
  gltf.accessor("'type':'VEC3','componentType':5126,'count':15000000");
  EXPECT_EQ(vertex(imported(gltf.load(one_primitive(",'COLOR_0':1"))), 2).color,
            pack_color({0, 0, 0, 0}));

  const ModelData nowhere = imported(gltf.load(one_primitive(",'POSITION':2")));
  EXPECT_TRUE(nowhere.meshes.at(0).primitives.empty());
  EXPECT_EQ(nowhere.warnings, Names{"a primitive has no positions, and is left out"});
}

TEST(ImportTest, AMorphOfColoursIsAWarning) {
  GltfBuilder gltf;
  gltf.triangle();
  EXPECT_EQ(imported(gltf.load(one_primitive("", ",'targets':[{'COLOR_0':0}]"))).warnings,
            Names{"a morph target's colours and texture coordinates are ignored"});
}

TEST(ImportTest, AGlbsJsonMayBePaddedWithZeros) {
  const std::string json(R"({"asset":{"version":"2.0"},"nodes":[{}]})"
                         "\0\0\0\0",
                         44);
  MemoryMount mount;
  mount.files["m"] = "glTF" + raw<int>({2, 64, 44}) + "JSON" + json;
  EXPECT_EQ(imported(load_model(mount, "m", {})).nodes.size(), 2U);
}

TEST(ImportTest, ReadsMaterialsSamplersAndTheirExtensions) {
  GltfBuilder gltf;
  gltf.triangle();
  gltf.floats("VEC2", {0.25F, 0.75F, 0, 0, 0, 0});
  gltf.view(encode_png(2, 1, {0, 0, 0, 255, 255, 255, 255, 0}));
  const ModelData model = imported(
      gltf.load(one_primitive(",'TEXCOORD_3':1", ",'material':1") +
                ",'images':[{'bufferView':2}],'textures':[{'source':0,'sampler':0}],"
                "'samplers':[{'magFilter':9728,'minFilter':9985,'wrapS':33648,'wrapT':33071}],"
                "'materials':[{'name':'a'},{'name':'a','alphaMode':'MASK','alphaCutoff':0.25,'"
                "doubleSided':true,"
                "'emissiveFactor':[1,0.5,0],'normalTexture':{'index':0,'scale':2},'emissiveTexture'"
                ":{'index':0,"
                "'extensions':{'KHR_texture_transform':{'texCoord':3,'offset':[5,6],'scale':[2,3],'"
                "rotation':1.5707964}}},"
                "'extensions':{'KHR_materials_unlit':{},'KHR_materials_emissive_strength':{'"
                "emissiveStrength':4}}}]"));
  EXPECT_EQ(model.material_names, (Names{"a", "a #1"}));
  const MaterialData& material = model.materials.at(1);
  EXPECT_EQ(material.factors,
            (Material{{}, {4, 2, 0}, 1, 1, AlphaMode::Mask, 0.25F, true, true, 2}));
  const TextureUse& glow = material.textures[kEmissive];
  EXPECT_EQ(glow.sampler,
            (TextureSampler{TextureFilter::Nearest, TextureFilter::Linear, MipFilter::Nearest,
                            TextureWrap::Mirror, TextureWrap::Clamp}));
  EXPECT_EQ(vertex(model, 0).uv.at(glow.uv_set), (Vec2{0.25F, 0.75F}));
  const std::array<float, 6> transform = {0, 3, 5, -2, 0, 6};
  for (int i = 0; i < 6; ++i) EXPECT_NEAR(glow.uv_transform.matrix()[i], transform[i], 1e-5);
  // Colour is averaged as light, and data as numbers.
  EXPECT_EQ(pixels_of(model.textures.at(glow.texture)),
            (Pixels{0, 0, 0, 255, 255, 255, 255, 0, 188, 188, 188, 128}));
  EXPECT_NEAR(pixels_of(model.textures.at(material.textures[kNormal].texture)).at(8), 127.5, 0.5);
}

TEST(ImportTest, AnOddSizeLosesNoTexelFromItsMipChain) {
  GltfBuilder gltf;
  gltf.triangle();
  Pixels pixels(3 * 3 * 4);
  pixels.back() = 225;
  gltf.view(encode_png(3, 3, pixels));
  const Texture texture = imported(gltf.load(textured("'bufferView':1"))).textures.at(0);
  EXPECT_EQ(texture.levels, 2U);
  EXPECT_EQ(texture.pixels.size(), 40U);
  EXPECT_EQ(pixels_of(texture).back(), 25);
}

TEST(ImportTest, ALinearLevelIsTheRoundedMeanOfTheOneBefore) {
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed)
  for (const int width : {1, 2, 3, 8, 9, 64}) {
    Job job;
    MipChain chain(job, width, 16);
    std::ranges::generate(chain.first_level(), [&] { return random() % 3 ? random() % 256 : 255; });
    const Pixels pixels = pixels_of(std::move(chain).finish(job, false));
    const int half = std::max(width / 2, 1);
    for (int at = 0; at < half * 8 * 4; ++at) {
      const int x = at / 4 % half;
      const int columns = x + 1 < half ? 2 : width - 2 * x;
      double sum = 0;
      for (int i = 0; i < 2 * columns; ++i) {
        sum += pixels[((at / 4 / half * 2 + i % 2) * width + 2 * x + i / 2) * 4 + at % 4];
      }
      ASSERT_NEAR(pixels[width * 16 * 4 + at], sum / (2 * columns), 0.5) << width << " " << at;
    }
  }
}

TEST(ImportTest, FindsImagesHoweverTheirPathIsSpelled) {
  GltfBuilder gltf;
  gltf.triangle();
  for (const std::string uri :
       {"a b/50%.png", "a%20b/50%25.png", "./a b/../a b/50%.png", "a b\\\\50%.png"}) {
    MemoryMount mount = gltf.files(textured("'uri':'" + uri + "'"));
    mount.files["a b/50%.png"] = encode_jpeg(1, 1, {200, 100, 50, 255});  // Named wrongly, too.
    const Pixels pixels = pixels_of(imported(load_model(mount, "model.gltf", {})).textures.at(0));
    EXPECT_NEAR(pixels.at(0), 200, 3) << uri;
    EXPECT_NEAR(pixels.at(2), 50, 3) << uri;
  }
}

TEST(ImportTest, AProgressiveJpegIsShownWithAllOfItsScans) {
  Pixels stripes;
  for (int i = 0; i < 16 * 16; ++i) stripes.insert(stripes.end(), 4, i % 2 == 0 ? 40 : 220);
  GltfBuilder gltf;
  gltf.triangle();
  gltf.view(encode_progressive_jpeg(16, 16, stripes));
  const Pixels pixels = pixels_of(imported(gltf.load(textured("'bufferView':1"))).textures.at(0));
  for (std::size_t i = 0; i < stripes.size(); i += 4) EXPECT_NEAR(pixels.at(i), stripes[i], 3);
}

TEST(ImportTest, ReadsTextAsWindowsSavesIt) {
  MemoryMount mount;
  mount.files["m"] =
      "\xEF\xBB\xBF\r\n{\"asset\":{\"version\":\"2.0\"},\r\n\"nodes\":[{\"name\":\"\\u00e9\"}]}"
      "\r\n";
  EXPECT_EQ(imported(load_model(mount, "m", {})).nodes.at(1).name, "\xC3\xA9");
}

TEST(ImportTest, TakesTheDefaultSceneWithItsCamerasAndLights) {
  const ModelData model = imported(GltfBuilder().load(
      "'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1,2]}],'nodes':[{},{'camera':0},{'camera':1,"
      "'extensions':{'KHR_lights_punctual':{'light':0}}}],'cameras':[{'type':'perspective',"
      "'perspective':{'yfov':1,'znear':2}},{'type':'orthographic','orthographic':{'xmag':9,'ymag':"
      "3,"
      "'znear':0,'zfar':5}}],'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot',"
      "'color':[1,0,0],'range':7,'spot':{'outerConeAngle':0.5}}]}}"));
  EXPECT_EQ(model.nodes.size(), 3U);
  EXPECT_EQ(model.cameras, (std::vector<Camera>{{1, 0, 2, std::numeric_limits<float>::infinity()},
                                                {0.7F, 6, 0, 5}}));
  EXPECT_EQ(model.lights, (std::vector<Light>{{LightType::Spot, {1, 0, 0}, 1, 7, 0, 0.5F, true}}));
}

TEST(ImportTest, MirroringAndShearingMatricesStayExact) {
  GltfBuilder gltf;
  gltf.triangle();
  const ModelData model =
      imported(gltf.load("'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':["
                         "{'matrix':[0,2,0,0,3,0,0,0,0,0,4,0,5,6,7,1]},{'mesh':0,'matrix':[1,0,0,0,"
                         "2,1,0,0,0,0,1,0,0,0,0,1]}]"));
  EXPECT_EQ(model.nodes[1].matrix, kNone);
  EXPECT_NEAR(length(to_affine(model.nodes[1].transform) * Vec3{1, 1, 1} - Vec3{8, 8, 11}), 0,
              1e-5);
  EXPECT_EQ(model.bounds.max.x, 3);
}

TEST(ImportTest, AnUnknownOptionalExtensionIsAWarning) {
  Names lines;
  const Log log([&](LogLevel, const std::string& line) { lines.push_back(line); });
  EXPECT_TRUE(succeeded(
      GltfBuilder().load("'extensionsUsed':['KHR_materials_unlit','X_fur']", {.log = log})));
  EXPECT_EQ(lines, Names{"model.gltf: the optional extension X_fur is ignored"});
}

TEST(ImportTest, ReportsProgressAndCanBeCancelledOnTheWay) {
  GltfBuilder gltf;
  gltf.triangle();
  gltf.view(encode_png(1, 1, {1, 2, 3, 4}));
  const std::string members =
      "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[{'mesh':0},{}]";
  std::vector<float> steps;
  EXPECT_TRUE(succeeded(gltf.load(textured("'bufferView':1"),
                                  {.progress = [&](float step) { steps.push_back(step); }})));
  ASSERT_GT(steps.size(), 2U);
  EXPECT_TRUE(std::is_sorted(steps.begin(), steps.end()));
  EXPECT_EQ(steps.back(), 1);
  std::atomic<bool> cancelled = false;
  EXPECT_TRUE(failed_with(
      gltf.load(members, {.cancelled = &cancelled, .progress = [&](float) { cancelled = true; }}),
      ErrorCode::Cancelled));
}

TEST(SharedModelsTest, AllLoad) {
  SKIP_WITHOUT_SHARED();
  const std::string folder = shared_path("assets/models");
  const auto mount = folder_mount(folder);
  int count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() != ".gltf" && entry.path().extension() != ".glb") continue;
    const std::string path = entry.path().lexically_relative(folder);
    const auto model = load_model(**mount, path, {});
    ASSERT_TRUE(succeeded(model));
    EXPECT_GT(length((*model)->bounds().size()), 0) << path;
    EXPECT_EQ((*model)->warnings(), Names{}) << path;
    ++count;
  }
  EXPECT_GE(count, 36);
}

TEST(SharedModelsTest, TheFoxIsTheSameInBothForms) {
  SKIP_WITHOUT_SHARED();
  const auto mount = folder_mount(shared_path("assets/models/Fox"));
  const ModelData text = imported(load_model(**mount, "glTF/Fox.gltf", {}));
  const ModelData binary = imported(load_model(**mount, "glTF-Binary/Fox.glb", {}));
  EXPECT_EQ(text.clip_names, (Names{"Survey", "Walk", "Run"}));
  EXPECT_EQ(text.skins.at(0).joints.size(), 22U);  // Two of its 24 move no vertex.
  EXPECT_NEAR(text.bounds.size().z, 154.7, 1);     // As its accessor's min and max say.
  for (const auto stream : {&Primitive::positions, &Primitive::attributes}) {
    EXPECT_TRUE((first_primitive(text).*stream).bytes().text() ==
                (first_primitive(binary).*stream).bytes().text());
  }
  EXPECT_EQ(AttributeLayout(first_primitive(text)).stride, 8) << "it has coordinates alone";
  EXPECT_TRUE(text.textures.at(0).pixels.bytes().text() ==
              binary.textures.at(0).pixels.bytes().text());
}

}  // namespace
}  // namespace reprise::test
