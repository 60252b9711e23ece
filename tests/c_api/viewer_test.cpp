#include <future>

#include "c_api/embedded.h"
#include "support/eventually.h"

namespace reprise::test {
namespace {

constexpr std::uint32_t kRed = 0xFFFF0000;
constexpr std::uint32_t kGreen = 0xFF00FF00;
constexpr std::uint32_t kBlue = 0xFF0000FF;

int card_pixels(const Embedded& engine) { return count_pixels(engine.capture(), kRed); }

reprise_result paint(reprise_engine engine, reprise_view view, const char* name, uint32_t color) {
  const reprise_material material = {sizeof material, REPRISE_MATERIAL_BASE_COLOR, color};
  return reprise_set_material(engine, view, name, &material);
}

reprise_result aim(reprise_engine engine, reprise_camera camera) {
  camera.struct_size = sizeof camera;
  return reprise_set_camera(engine, kMain, &camera);
}

// The default camera would follow a clip that takes the card away.
reprise_result fix_camera(reprise_engine engine) { return aim(engine, {.distance = 4}); }

reprise_camera camera_of(reprise_engine engine) {
  reprise_camera camera = {sizeof camera};
  EXPECT_OK(reprise_get_camera(engine, kMain, &camera));
  return camera;
}

std::string picked(reprise_engine engine, float x, float y) {
  const auto done = [](void* user, const reprise_hit* hit) {
    const std::unique_ptr<std::promise<std::string>> answer(
        static_cast<std::promise<std::string>*>(user));
    answer->set_value(hit == nullptr ? "nothing" : hit->node + std::string("/") + hit->material);
  };
  auto* answer = new std::promise<std::string>;
  std::future<std::string> text = answer->get_future();
  if (reprise_pick(engine, kMain, x, y, done, answer) != REPRISE_OK) done(answer, nullptr);
  return text.get();
}

TEST(ViewerTest, FramesTheModelAndFollowsTheCamera) {
  Embedded engine;
  ASSERT_TRUE(engine.show(card_model()));
  const Image framed = engine.capture();
  const int whole = count_pixels(framed, kRed);
  EXPECT_GT(whole, 32 * 32 / 4);
  EXPECT_NE(argb_at(framed, 0, 0), kRed);
  EXPECT_EQ(picked(engine, 16, 16), "Card/Paint");
  EXPECT_EQ(picked(engine, 0, 0), "nothing");

  ASSERT_OK(aim(engine, {.zoom = 0.5F}));
  EXPECT_NEAR(card_pixels(engine), whole / 4.0, whole / 10.0);
  ASSERT_OK(aim(engine, {.yaw_degrees = 180}));
  EXPECT_EQ(card_pixels(engine), 0);
  // From 2 m with 90 degrees the view is 4 m wide, and the card's top right corner is its centre.
  ASSERT_OK(aim(engine, {.distance = 2, .target = {1, 1, 0}, .fov_degrees = 90}));
  EXPECT_EQ(card_pixels(engine), 16 * 16);
  EXPECT_EQ(argb_at(engine.capture(), 8, 24), kRed);
  ASSERT_OK(aim(engine, {.model_camera = 1}));
  EXPECT_EQ(card_pixels(engine), 0);
  ASSERT_OK(aim(engine, {.model_camera = 2}));
  EXPECT_EQ(engine.capture(), framed);
}

TEST(ViewerTest, ChangesBackgroundMorphMaterialAndAnimation) {
  Embedded engine;
  ASSERT_OK(fix_camera(engine));
  ASSERT_TRUE(engine.show(card_model()));
  const int whole = card_pixels(engine);
  ASSERT_OK(reprise_set_background(engine, kMain, 0));
  EXPECT_EQ(count_pixels(engine.capture(), 0), 32 * 32 - whole);
  ASSERT_OK(reprise_play_animation(engine, kMain, "Leave", nullptr));
  EXPECT_EQ(card_pixels(engine), 0);
  ASSERT_OK(reprise_stop_animation(engine, kMain, 0));
  EXPECT_EQ(card_pixels(engine), whole);
  ASSERT_OK(reprise_set_morph(engine, kMain, "Shrink", 1));
  EXPECT_NEAR(card_pixels(engine), whole / 4.0, whole / 10.0);
  ASSERT_OK(paint(engine, kMain, "Paint", kGreen));
  EXPECT_EQ(centre(engine.capture()), kGreen);

  // A new map starts afresh, on the same background.
  ASSERT_OK(engine.open(card_model()));
  EXPECT_EQ(card_pixels(engine), whole);
  ASSERT_OK(reprise_close_map(engine, kMain));
  EXPECT_EQ(count_pixels(engine.capture(), 0), 32 * 32);
}

TEST(ViewerTest, TheFirstAnimationPlaysByItself) {
  std::string model = card_model();
  model.replace(model.find("\"output\": 3"), 11, "\"output\": 4");
  Embedded engine;
  ASSERT_TRUE(engine.show(model));
  EXPECT_GT(card_pixels(engine), 0) << "the default camera frames what it shows";
  ASSERT_OK(fix_camera(engine));
  EXPECT_EQ(card_pixels(engine), 0);
  ASSERT_OK(reprise_stop_animation(engine, kMain, 0));
  EXPECT_GT(card_pixels(engine), 0);
}

TEST(ViewerTest, AClipThatHasEndedKeepsItsLastPoseAcrossAQuit) {
  // "Stay" now goes from the card's place to far away, and then holds.
  std::string model = card_model();
  model.replace(model.find(R"("byteOffset": 104)"), 17, R"("byteOffset": 116)");
  Embedded engine([](reprise_config& config) {
    config.flags |= REPRISE_CONFIG_MANUAL;
    config.arguments = "--gpu=null";
  });
  const auto sees_card = [&] {
    bool hit = false;
    const auto done = [](void* user, const reprise_hit* found) {
      *static_cast<bool*>(user) = found != nullptr;
    };
    EXPECT_OK(reprise_step(engine, 0));
    EXPECT_OK(reprise_pick(engine, kMain, 16, 16, done, &hit));
    EXPECT_OK(reprise_step(engine, 0));
    return hit;
  };
  ASSERT_OK(engine.attach());
  ASSERT_OK(engine.open(model));
  ASSERT_OK(fix_camera(engine));
  ASSERT_OK(reprise_activate(engine));
  for (const bool forwards : {true, false}) {
    const reprise_animation once = {sizeof once, REPRISE_PLAY_ONCE, forwards ? 20.0F : -20.0F};
    ASSERT_OK(reprise_play_animation(engine, kMain, "Stay", &once));
    EXPECT_EQ(sees_card(), forwards);
    ASSERT_OK(reprise_step(engine, 0.1F));
    EXPECT_EQ(sees_card(), !forwards);
    ASSERT_OK(reprise_quit(engine));
    ASSERT_OK(reprise_reenter(engine));
    EXPECT_EQ(sees_card(), !forwards);
  }
}

TEST(ViewerTest, LightsTheModelAsAsked) {
  Embedded engine;
  ASSERT_TRUE(engine.show(card_model(true)));
  const std::uint32_t by_default = centre(engine.capture());
  const auto red_under = [&](float z, std::uint32_t color) {
    const reprise_light light = {sizeof light, {0, 0, z}, color, 3};
    EXPECT_OK(reprise_set_light(engine, kMain, &light));
    return centre(engine.capture()) >> 16U & 0xFFU;
  };
  EXPECT_GT(by_default >> 16U & 0xFFU, 150U);
  EXPECT_GT(red_under(-1, kRed), 150U);
  EXPECT_EQ(red_under(-1, kBlue), 0U);
  EXPECT_EQ(red_under(1, kRed), 0U);
  ASSERT_OK(reprise_set_light(engine, kMain, nullptr));
  EXPECT_EQ(centre(engine.capture()), by_default);
}

TEST(ViewerTest, WhatIsSetInAnyStateHoldsAcrossQuitForEachView) {
  Embedded engine;
  reprise_view second = 0;
  ASSERT_OK(reprise_add_view(engine, &second));
  ASSERT_OK(engine.open(card_model(), second));
  ASSERT_OK(paint(engine, second, "Paint", kGreen));
  ASSERT_OK(reprise_set_background(engine, second, kBlue));
  ASSERT_TRUE(engine.show(card_model()));
  ASSERT_OK(reprise_set_morph(engine, kMain, "Shrink", 0.5F));
  ASSERT_OK(aim(engine, {.yaw_degrees = 30}));
  const Image first_before = engine.capture();
  const Image second_before = engine.capture(second);
  EXPECT_EQ(centre(first_before), kRed);
  EXPECT_EQ(centre(second_before), kGreen);
  EXPECT_EQ(argb_at(second_before, 0, 0), kBlue);

  ASSERT_TRUE(engine.quit_and_reenter());
  EXPECT_EQ(engine.capture(), first_before);
  EXPECT_EQ(engine.capture(second), second_before);
}

TEST(ViewerTest, AnUnknownNameIsReportedOnceAndAFailedMapLeavesTheOldOne) {
  Embedded engine([](reprise_config& config) { config.on_log = [](auto...) {}; });
  ASSERT_TRUE(engine.show(card_model()));
  ASSERT_OK(paint(engine, kMain, "Paint", kGreen));
  ASSERT_OK(reprise_play_animation(engine, kMain, "Dance", nullptr));
  EXPECT_NE(engine.take("error 1 3").find("Dance"), std::string::npos);
  ASSERT_OK(reprise_set_morph(engine, kMain, "Smile", 1));
  EXPECT_NE(engine.take("error 1 3").find("Smile"), std::string::npos);
  ASSERT_OK(paint(engine, kMain, "Skin", kBlue));
  EXPECT_NE(engine.take("error 1 3").find("Skin"), std::string::npos);

  for (int round = 0; round < 50; ++round) {  // Such a load is over while the call still runs.
    ASSERT_OK(engine.open("<html>Not Found</html>"));
    engine.take("opened 1 4");
  }
  EXPECT_EQ(centre(engine.capture()), kGreen);
  ASSERT_TRUE(engine.quit_and_reenter());
  EXPECT_EQ(centre(engine.capture()), kGreen);
  for (const std::string& line : engine.lines()) EXPECT_FALSE(line.starts_with("error")) << line;
}

TEST(ViewerTest, NamesSetDuringALoadAreForTheNewModel) {
  Embedded engine;
  ASSERT_TRUE(engine.show(card_model()));
  for (int round = 0; round < 20; ++round) {
    const std::string name = "Paint" + std::to_string(round);
    std::string model = card_model();
    model.replace(model.find("Paint"), 5, name);
    ASSERT_OK(engine.open(model));
    ASSERT_OK(paint(engine, kMain, name.c_str(), kGreen));
  }
  EXPECT_EQ(centre(engine.capture()), kGreen);
  for (const std::string& line : engine.lines()) EXPECT_FALSE(line.starts_with("error")) << line;
}

TEST(ViewerTest, OneFingerOrbitsAndTwoPinch) {
  Embedded engine([](reprise_config& config) { config.arguments = "--gpu=null"; });
  ASSERT_TRUE(engine.show(card_model()));
  const auto touch = [&](int phase, int id, float x, float y) {
    EXPECT_OK(reprise_send_touch(engine, kMain, phase, id, x, y));
  };
  touch(REPRISE_PHASE_DOWN, 5, 16, 0);
  touch(REPRISE_PHASE_MOVE, 5, 8, 32);
  touch(REPRISE_PHASE_DOWN, 6, 12, 32);
  touch(REPRISE_PHASE_DOWN, 7, 0, 0);
  touch(REPRISE_PHASE_MOVE, 7, 30, 30);
  touch(REPRISE_PHASE_MOVE, 6, 16, 32);
  ASSERT_TRUE(eventually([&] { return camera_of(engine).zoom == 2; }));
  EXPECT_NEAR(camera_of(engine).yaw_degrees, 45, 0.01);
  EXPECT_NEAR(camera_of(engine).pitch_degrees, 89, 0.01);
  ASSERT_OK(engine.open(card_model()));
  EXPECT_EQ(camera_of(engine).zoom, 1);
}

TEST(ViewerTest, DescribesTheModel) {
  Embedded engine([](reprise_config& config) { config.arguments = "--gpu=null"; });
  ASSERT_TRUE(engine.show(card_model()));
  reprise_model_info info = {sizeof info};
  ASSERT_OK(reprise_get_model_info(engine, kMain, &info));
  EXPECT_EQ((std::array{info.animations, info.morphs, info.materials, info.cameras}),
            (std::array{2U, 1U, 1U, 1U}));
  EXPECT_EQ(info.max[0] - info.min[0], 2);

  std::array<char, 6> name{};
  size_t size = name.size();
  ASSERT_OK(reprise_get_name(engine, kMain, REPRISE_LIST_ANIMATIONS, 1, name.data(), &size));
  EXPECT_STREQ(name.data(), "Leave");
  EXPECT_EQ(reprise_get_name(engine, kMain, REPRISE_LIST_MORPHS, 0, name.data(), &size),
            REPRISE_TOO_LARGE);
  EXPECT_EQ(size, 7U);
  EXPECT_EQ(reprise_get_name(engine, kMain, REPRISE_LIST_MATERIALS, 1, name.data(), &size),
            REPRISE_NOT_FOUND);
}

TEST(ViewerTest, ViewsShareAFilesModelUntilTheFileChanges) {
  Embedded engine;
  const std::string path = engine.folder.write("card.gltf", card_model());
  ASSERT_OK(reprise_activate(engine));
  const auto open_in_new_view = [&] {
    reprise_view view = 0;
    EXPECT_OK(reprise_add_view(engine, &view));
    EXPECT_OK(reprise_open_file(engine, view, path.c_str()));
    return centre(engine.capture(view));
  };
  const auto model_bytes = [&] {
    reprise_memory memory = {sizeof memory};
    EXPECT_OK(reprise_get_memory(engine, &memory));
    return memory.models_heap + memory.models_mapped;
  };
  EXPECT_EQ(open_in_new_view(), kRed);
  const std::uint64_t one = model_bytes();
  EXPECT_GT(one, 0U);
  EXPECT_EQ(open_in_new_view(), kRed);
  EXPECT_EQ(model_bytes(), one);

  std::string green = card_model();
  engine.folder.write("card.gltf", green.replace(green.find("[1, 0, 0, 1]"), 12, "[0,1,0,1]"));
  EXPECT_EQ(open_in_new_view(), kGreen);
}

TEST(ViewerTest, AFileMayBeEmptiedInTheMiddleOfItsLoad) {
  SKIP_WITHOUT_SHARED();
  const std::string model =
      read_file(shared_path("assets/models/CesiumMan/glTF-Binary/CesiumMan.glb"));
  Embedded engine([](reprise_config& config) { config.arguments = "--gpu=null"; });
  const std::string path = engine.folder.write("avatar.glb", model);
  engine.on_line = [&](const std::string& line) {
    if (line.starts_with("progress")) engine.folder.write("avatar.glb", "");
  };
  ASSERT_OK(reprise_activate(engine));
  engine.take_state(REPRISE_STATE_INACTIVE);
  ASSERT_OK(reprise_open_file(engine, kMain, path.c_str()));
  EXPECT_EQ(engine.take("opened"), "opened 1 0 ");
  ASSERT_TRUE(engine.quit_and_reenter());
  EXPECT_TRUE(engine.take("opened").starts_with("opened 1 4 " + path));
}

}  // namespace
}  // namespace reprise::test
