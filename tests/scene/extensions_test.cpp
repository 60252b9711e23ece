// What the import and a scene make of the extensions that are not compression.

#include <gtest/gtest.h>

#include "gltf_builder.h"
#include "scene/cache/cache_entry.h"
#include "scene/frame_access.h"
#include "scene/snapshot.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

using Names = std::vector<std::string>;

class ExtensionsTest : public testing::Test {
 protected:
  ExtensionsTest() { gltf.triangle(); }

  // By way of the cache's format, which must lose nothing.
  const ModelData& spawn(const std::string& members) {
    const auto imported = gltf.load(members);
    if (!imported) throw std::runtime_error(imported.error().message);
    std::string file;
    for (const Bytes& piece : encode_cache_entry(Job(), {.model = ModelData::of(**imported)}))
      file += piece.text();
    const auto entry = decode_cache_entry(Job(), *memory_file("entry", Bytes::own(file)), nullptr);
    model = ModelData::to_model(std::make_unique<ModelData>(entry.value().model));
    root = scene.spawn(model);
    return ModelData::of(*model);
  }

  const Snapshot& frame() {
    capture(scene, {8, 8}, snapshot);
    return snapshot;
  }

  std::string one_image() {
    const int view = gltf.view(encode_png(1, 1, {1, 2, 3, 4}));
    return ",'textures':[{'source':0}],'images':[{'bufferView':" + std::to_string(view) + "}]";
  }

  GltfBuilder gltf;
  Scene scene;
  std::shared_ptr<const Model> model;
  Node root;
  Snapshot snapshot;
};

TEST_F(ExtensionsTest, EveryFactorIsRead) {
  const ModelData& data = spawn(
      "'materials':[{'extensions':{'KHR_materials_ior':{'ior':1.25},"
      "'KHR_materials_specular':{'specularFactor':0.5,'specularColorFactor':[2,3,4]},"
      "'KHR_materials_clearcoat':{'clearcoatFactor':0.75,'clearcoatRoughnessFactor':0.125,'"
      "clearcoatNormalTexture':{'scale':5}},"
      "'KHR_materials_sheen':{'sheenColorFactor':[1,0,0.5],'sheenRoughnessFactor':0.25},"
      "'KHR_materials_transmission':{'transmissionFactor':0.375},"
      "'KHR_materials_volume':{'thicknessFactor':6,'attenuationColor':[0,1,0],'attenuationDistance'"
      ":7},"
      "'KHR_materials_iridescence':{'iridescenceFactor':0.625,'iridescenceIor':2,"
      "'iridescenceThicknessMinimum':8,'iridescenceThicknessMaximum':9},"
      "'KHR_materials_anisotropy':{'anisotropyStrength':0.875,'anisotropyRotation':10}}},{}]");
  const Material wanted{.metallic = 1,
                        .roughness = 1,
                        .ior = 1.25F,
                        .specular = 0.5F,
                        .specular_color = {2, 3, 4},
                        .clearcoat = 0.75F,
                        .clearcoat_roughness = 0.125F,
                        .clearcoat_normal_scale = 5,
                        .sheen_color = {1, 0, 0.5F},
                        .sheen_roughness = 0.25F,
                        .transmission = 0.375F,
                        .thickness = 6,
                        .attenuation_color = {0, 1, 0},
                        .attenuation_distance = 7,
                        .iridescence = 0.625F,
                        .iridescence_ior = 2,
                        .iridescence_thickness_min = 8,
                        .iridescence_thickness_max = 9,
                        .anisotropy = 0.875F,
                        .anisotropy_rotation = 10};
  EXPECT_EQ(data.materials.at(0).factors, wanted);
  EXPECT_EQ(data.materials.at(1).factors, (Material{.metallic = 1, .roughness = 1}));
}

TEST_F(ExtensionsTest, SpecularGlossinessReplacesItsFallback) {
  const ModelData& data = spawn(one_primitive("", ",'material':0") + one_image() +
                                ",'extensionsRequired':['KHR_materials_pbrSpecularGlossiness'],"
                                "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0,0,1,1],"
                                "'metallicRoughnessTexture':{'index':0}},"
                                "'extensions':{'KHR_materials_pbrSpecularGlossiness':{'"
                                "specularFactor':[0,0.5,1],'glossinessFactor':0.75,"
                                "'specularGlossinessTexture':{'index':0}}}}]");
  const MaterialData& material = data.materials.at(0);
  EXPECT_EQ(material.factors,
            (Material{.roughness = 0.25F, .ior = 0, .specular_color = {0, 0.5F, 1}}));
  EXPECT_TRUE(material.glossiness);
  EXPECT_EQ(material.textures[kMetallicRoughness].texture, kNone);
  EXPECT_TRUE(data.textures.at(material.textures[kSpecularColor].texture).srgb);
}

TEST_F(ExtensionsTest, TheLeastVisibleTexturesAreLeftOutWithAWarning) {
  const ModelData& data = spawn(
      one_primitive("", ",'material':0") + one_image() +
      ",'materials':[{'name':'busy','extensions':{"
      "'KHR_materials_specular':{'specularTexture':{'index':0},'specularColorTexture':{'index':0}},"
      "'KHR_materials_clearcoat':{'clearcoatTexture':{'index':0},'clearcoatRoughnessTexture':{'"
      "index':0},'clearcoatNormalTexture':{'index':0}},"
      "'KHR_materials_sheen':{'sheenColorTexture':{'index':0},'sheenRoughnessTexture':{'index':0}},"
      "'KHR_materials_transmission':{'transmissionTexture':{'index':0}}}}]");
  EXPECT_NE(data.materials.at(0).textures[kClearcoatRoughness].texture, kNone);
  EXPECT_EQ(data.materials.at(0).textures[kSheenRoughness].texture, kNone);
  EXPECT_EQ(model->warnings(), Names{"material 'busy' has more textures than a GPU is sure to "
                                     "take; its sheenRoughnessTexture is left out"});
}

TEST_F(ExtensionsTest, AVariantChangesOneCopysMaterials) {
  spawn(one_primitive("",
                      ",'material':0,'extensions':{'KHR_materials_variants':{'mappings':[{'"
                      "material':1,'variants':[1]}]}}") +
        ",'materials':[{'name':'plain'},{'name':'gilt'}],'extensions':{'KHR_materials_variants':{'"
        "variants':[{'name':'day'},{'name':'night'}]}}");
  EXPECT_EQ(model->variants(), (Names{"day", "night"}));
  scene.set_position(scene.spawn(model), {5, 0, 0});
  const auto material_at = [&](float x) {
    return scene.pick({{x + 0.25F, 0.25F, 1}}).value().material;
  };
  frame();
  ASSERT_TRUE(succeeded(scene.set_variant(root, "night")));
  EXPECT_TRUE(needs_frame(scene));
  EXPECT_EQ(material_at(0), "gilt");
  EXPECT_EQ(material_at(5), "plain");
  EXPECT_TRUE(
      failed_with(scene.set_variant(root, "dusk"), ErrorCode::NotFound, "it has 'day', 'night'"));
  for (const char* unmapped : {"day", ""}) {
    ASSERT_TRUE(succeeded(scene.set_variant(root, unmapped)));
    EXPECT_EQ(material_at(0), "plain");
  }
}

std::string instanced(const std::string& attributes) {
  return one_primitive() +
         ",'nodes':[{'mesh':0,'scale':[2,2,2],'extensions':{'EXT_mesh_gpu_instancing':{'attributes'"
         ":{" +
         attributes + "}}}}]";
}

TEST_F(ExtensionsTest, InstancesAreScaledTurnedAndMovedInsideTheirNode) {
  gltf.floats("VEC3", {10, 0, 0, 20, 0, 0});
  gltf.view(raw<std::int16_t>({0, 0, 0, 32767, 0, 0, 32767, 0}));
  gltf.accessor("'bufferView':2,'type':'VEC4','componentType':5122,'normalized':true,'count':2");
  gltf.floats("VEC3", {1, 1, 1, 3, 3, 3});
  spawn(instanced("'TRANSLATION':1,'ROTATION':2,'SCALE':3"));
  ASSERT_EQ(frame().items.size(), 2U) << "the node itself shows nothing";
  EXPECT_EQ(snapshot.items[1].bounds, (Bounds{{34, -6, 0}, {40, 0, 0}}));
  EXPECT_EQ(model->bounds(), (Bounds{{20, -6, 0}, {40, 2, 0}}));

  EXPECT_TRUE(failed_with(gltf.load(instanced("'TRANSLATION':1,'SCALE':0")), ErrorCode::BadData,
                          "SCALE differs in count"));
  gltf.accessor("'type':'VEC3','componentType':5126,'count':270000");
  EXPECT_TRUE(failed_with(gltf.load(instanced("'TRANSLATION':4")), ErrorCode::TooLarge));
}

TEST_F(ExtensionsTest, AHiddenNodeHidesWhatIsBelowItUntilTheGameShowsIt) {
  spawn(one_primitive() +
        ",'nodes':[{'name':'lid','children':[1],'extensions':{'KHR_node_visibility':{'visible':"
        "false}}},"
        "{'mesh':0,'translation':[9,0,0]},{'mesh':0}]");
  EXPECT_EQ(frame().items.size(), 1U);
  EXPECT_EQ(model->bounds().max.x, 1);
  scene.set_visible(scene.find("lid"), true);
  EXPECT_EQ(frame().items.size(), 2U);
}

TEST_F(ExtensionsTest, PointersDriveMaterialsLightsCamerasAndNodes) {
  gltf.floats("SCALAR", {0, 2});
  gltf.floats("SCALAR", {0, 0.5F});
  gltf.floats("VEC3", {0, 0, 0, 2, 4, 6});
  gltf.floats("VEC2", {0, 0, 1, 3});
  const std::pair<int, std::string> targets[] = {
      {0, "/materials/0/pbrMetallicRoughness/roughnessFactor"},
      {1, "/materials/0/emissiveFactor"},
      {2, "/materials/0/normalTexture/extensions/KHR_texture_transform/offset"},
      {1, "/extensions/KHR_lights_punctual/lights/0/color"},
      {0, "/cameras/0/orthographic/ymag"},
      {1, "/nodes/0/translation"},
      {0, "/nodes/0/weights/0"},
      {0, "/nodes/2/extensions/KHR_node_visibility/visible"},
      {0, "/materials/7/alphaCutoff"},
  };
  std::string channels;
  for (const auto& [sampler, pointer] : targets) {
    channels += (channels.empty() ? "{'sampler':" : ",{'sampler':") + std::to_string(sampler) +
                ",'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'" +
                pointer + "'}}}}";
  }
  spawn(one_primitive("", ",'material':0,'targets':[{'POSITION':0}]") + one_image() +
        ",'nodes':[{'name':'a','mesh':0},{'name':'b','camera':0,'extensions':{'KHR_lights_punctual'"
        ":{'light':0}}},{'mesh':0}],"
        "'materials':[{'normalTexture':{'index':0},'extensions':{'KHR_materials_emissive_strength':"
        "{'emissiveStrength':5}}}],"
        "'cameras':[{'type':'orthographic','orthographic':{'ymag':4,'znear':1,'zfar':2}}],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}},"
        "'animations':[{'samplers':[{'input':1,'output':2},{'input':1,'output':3},{'input':1,'"
        "output':4}],'channels':[" +
        channels + "]}]");
  EXPECT_EQ(model->warnings(), Names{"the animation of /materials/7/alphaCutoff is ignored"});
  ASSERT_TRUE(succeeded(scene.play(root, "0")));
  advance(scene, 1);
  const Node lamp = scene.find("b");
  EXPECT_EQ(
      *scene.material(root, "0"),
      (Material{.emissive = {1, 2, 3}, .metallic = 1, .roughness = 0.25F, .emissive_strength = 5}));
  EXPECT_EQ(scene.light(lamp).value().color, (Color{1, 2, 3}));
  EXPECT_EQ(scene.camera(lamp).value().ortho_height, 0.5F);
  EXPECT_EQ(scene.transform(scene.find("a")).position, (Vec3{1, 2, 3}));
  ASSERT_EQ(frame().items.size(), 1U);
  EXPECT_EQ(snapshot.weights.at(0), 0.25F);
  EXPECT_EQ(snapshot.animated_uvs.at(snapshot.items[0].first_uv).offset, (std::array{0.5F, 1.5F}));

  scene.stop(root);
  EXPECT_EQ(scene.material(root, "0")->roughness, 1);
  EXPECT_EQ(scene.camera(lamp).value().ortho_height, 8);
  EXPECT_EQ(frame().items.size(), 2U);
}

}  // namespace
}  // namespace reprise::test
