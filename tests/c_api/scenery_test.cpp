// A view's environment, scenery and variant, and a load's warnings.

#include "c_api/embedded.h"
#include "scene/hdr_file.h"

namespace reprise::test {
namespace {

std::string plain_sky(Vec3 color) {
  return hdr_file(8, [&](Vec3) { return color; });
}

reprise_result light_by(reprise_engine engine, const char* asset) {
  const reprise_source source = {sizeof source, REPRISE_SOURCE_ASSET, asset};
  return reprise_open_environment(engine, kMain, &source);
}

reprise_result set_scenery(reprise_engine engine, reprise_scenery scenery) {
  scenery.struct_size = sizeof scenery;
  return reprise_set_scenery(engine, kMain, &scenery);
}

// The card, with a variant "Glazed" of green glass, and an extension that nobody knows.
std::string card_with_variant() {
  std::string model = card_model();
  const auto after = [&](const std::string& place, const std::string& text) {
    model.insert(model.find(place) + place.size(), text);
  };
  after(R"("extensionsUsed": [)", R"("X_fur", )");
  after(
      R"("mode": 5, )",
      R"("extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}, )");
  after(R"("KHR_materials_unlit": {}}})",
        R"(, {"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1], "metallicFactor": 0},
      "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})");
  after("{", R"("extensions": {"KHR_materials_variants": {"variants": [{"name": "Glazed"}]}}, )");
  return model;
}

TEST(SceneryTest, AnEnvironmentShadowsAndGlassComeBackAndAreGoneAfterAQuit) {
  Embedded engine;
  engine.folder.write("sky.hdr", plain_sky({0, 0.5F, 0.5F}));
  ASSERT_OK(light_by(engine, "sky.hdr"));
  ASSERT_OK(set_scenery(engine, {.flags = REPRISE_SCENERY_SKY, .ground_shadow = 1}));
  const reprise_light sun = {
      .struct_size = sizeof sun, .direction = {0, -1, -1}, .ambient = 1, .casts_shadow = 1};
  ASSERT_OK(reprise_set_light(engine, kMain, &sun));
  ASSERT_TRUE(engine.show(card_with_variant()));
  EXPECT_EQ(centre(engine.capture()), 0xFFFF0000);
  ASSERT_OK(reprise_set_variant(engine, kMain, "Glazed"));
  const Image before = engine.capture();
  EXPECT_EQ(argb_at(before, 0, 0), 0xFF00BCBC);
  EXPECT_GT(centre(before) >> 8U & 0xFFU, 0xB0U);
  EXPECT_LT(centre(before) & 0xFFU, 0x30U);

  reprise_memory memory = {sizeof memory};
  ASSERT_OK(reprise_get_memory(engine, &memory));
  EXPECT_GT(memory.gpu_textures, 4'000'000U);
  ASSERT_OK(reprise_quit(engine));
  engine.take_state(REPRISE_STATE_DORMANT);
  ASSERT_OK(reprise_get_memory(engine, &memory));
  EXPECT_EQ(memory.gpu_textures + memory.gpu_targets + memory.models_heap + memory.models_mapped,
            0U);
  ASSERT_OK(reprise_reenter(engine));
  engine.take("ready");
  EXPECT_EQ(engine.capture(), before);

  ASSERT_OK(reprise_open_environment(engine, kMain, nullptr));
  EXPECT_NE(argb_at(engine.capture(), 0, 0), 0xFF00BCBC);
}

TEST(SceneryTest, WhatIsRefusedLeavesThePictureAsItWasAlsoAfterAReenter) {
  Embedded engine;
  engine.folder.write("sky.hdr", plain_sky({0, 0, 0.5F}));
  engine.folder.write("cut.hdr", plain_sky({1, 0, 0}).substr(0, 60));
  ASSERT_TRUE(engine.show(card_with_variant()));
  ASSERT_OK(light_by(engine, "sky.hdr"));
  ASSERT_OK(set_scenery(engine, {.flags = REPRISE_SCENERY_SKY}));
  ASSERT_OK(reprise_set_variant(engine, kMain, "Glazed"));
  const Image before = engine.capture();
  EXPECT_EQ(argb_at(before, 0, 0), 0xFF0000BC) << "a capture waits for the environment";

  ASSERT_OK(light_by(engine, "cut.hdr"));
  EXPECT_NE(engine.take("error 1 4").find("cut.hdr: it is truncated"), std::string::npos);
  ASSERT_OK(reprise_set_variant(engine, kMain, "Gilt"));
  EXPECT_NE(engine.take("error 1 3").find("it has 'Glazed'"), std::string::npos);
  EXPECT_EQ(set_scenery(engine, {.ground_shadow = 2}), REPRISE_INVALID_ARGUMENT);
  EXPECT_EQ(set_scenery(engine, {.flags = 4}), REPRISE_UNSUPPORTED);
  EXPECT_EQ(engine.capture(), before);
  ASSERT_TRUE(engine.quit_and_reenter());
  EXPECT_EQ(engine.capture(), before);
}

TEST(SceneryTest, AMissingEnvironmentLeavesTheOldOneUntilAReenterFindsIt) {
  Embedded engine;
  engine.folder.write("blue.hdr", plain_sky({0, 0, 0.5F}));
  ASSERT_TRUE(engine.show(card_with_variant()));
  ASSERT_OK(light_by(engine, "blue.hdr"));
  ASSERT_OK(set_scenery(engine, {.flags = REPRISE_SCENERY_SKY}));
  const Image blue = engine.capture();
  ASSERT_OK(reprise_quit(engine));
  ASSERT_OK(light_by(engine, "red.hdr"));
  ASSERT_OK(reprise_reenter(engine));
  EXPECT_NE(engine.take("error 1 3").find("red.hdr"), std::string::npos);
  EXPECT_EQ(engine.capture(), blue);
  engine.folder.write("red.hdr", plain_sky({0.5F, 0, 0}));
  engine.take_state(REPRISE_STATE_DORMANT);
  ASSERT_TRUE(engine.quit_and_reenter());
  EXPECT_EQ(argb_at(engine.capture(), 0, 0), 0xFFBC0000);
}

TEST(SceneryTest, WarningsComeJustBeforeTheLoadsResult) {
  static std::vector<std::string> events;  // The event thread's, until the engine is destroyed.
  events.clear();
  {
    Embedded engine([](reprise_config& config) {
      config.on_event = [](void*, const reprise_event* event) {
        if (event->type == REPRISE_EVENT_WARNING) events.emplace_back(event->message);
        if (event->type == REPRISE_EVENT_OPENED) events.emplace_back("opened");
      };
    });
    ASSERT_TRUE(engine.show(card_with_variant()));
    reprise_model_info info = {sizeof info};
    ASSERT_OK(reprise_get_model_info(engine, kMain, &info));
    EXPECT_EQ(info.variants, 1U);
    EXPECT_EQ(info.warnings, 1U);
    std::array<char, 64> name{};
    std::size_t size = name.size();
    ASSERT_OK(reprise_get_name(engine, kMain, REPRISE_LIST_VARIANTS, 0, name.data(), &size));
    EXPECT_STREQ(name.data(), "Glazed");
  }
  EXPECT_EQ(events,
            (std::vector<std::string>{"the optional extension X_fur is ignored", "opened"}));
}

}  // namespace
}  // namespace reprise::test
