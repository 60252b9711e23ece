// Several models in a view, their clips, textures and anchors, and a view's sound.
#include <gmock/gmock.h>

#include "c_api/stepped.h"
#include "support/eventually.h"
#include "support/figure.h"

namespace reprise::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using AvatarTest = SteppedTest;

const Figure kBody = {.clips = false};
const Figure kSleeve = {.body = false, .sleeve = true, .clips = false};
const Figure kGreenSleeve = {.body = false, .sleeve = true, .sleeve_color = {0, 1, 0}};
const Figure kMoves = {.body = false};
const reprise_camera kFront = {
    .struct_size = sizeof kFront, .distance = 5, .target = {0.5F, 1.5F, 0}};

TEST_F(AvatarTest, ABodyAGarmentAndAClipFromThreeFilesDrawAsTheWholeModel) {
  ASSERT_OK(reprise_set_camera(engine, kMain, &kFront));
  reprise_animation held = {sizeof held, REPRISE_PLAY_STILL, 0, 0, 0.6F};
  open(kMain, "whole.glb", Figure{.sleeve = true}.glb());
  const Image at_start = picture();
  ASSERT_OK(reprise_play_animation(engine, kMain, "Wave", &held));
  const Image whole = picture();
  ASSERT_NE(whole.rgba, at_start.rgba);
  ASSERT_GT(count_pixels(whole, kBlue), 10);

  open(kMain, "body.glb", kBody.glb());
  add(REPRISE_PLACE_WORN, "sleeve.glb", kSleeve.glb());
  held.source = add(REPRISE_PLACE_UNSEEN, "moves.glb", kMoves.glb());
  ASSERT_OK(reprise_play_animation(engine, kMain, "Wave", &held));
  EXPECT_EQ(picture().rgba, whole.rgba);
  quit_and_reenter();
  EXPECT_EQ(picture().rgba, whole.rgba);
  open(held.source, "card.gltf", card_model());
  EXPECT_EQ(picture().rgba, whole.rgba) << "a file without that clip leaves it playing";
  EXPECT_THAT(heard("error"), IsEmpty());
}

TEST_F(AvatarTest, AGarmentForAnotherSkeletonLeavesTheOldOneOn) {
  open(kMain, "body.glb", kBody.glb());
  const reprise_view top = add(REPRISE_PLACE_WORN, "sleeve.glb", kSleeve.glb());
  const Image dressed = picture();
  ASSERT_GT(count_pixels(dressed, kBlue), 10);
  heard("opened");
  open(top, "alien.glb", Figure{.body = false, .sleeve = true, .prefix = "Alien"}.glb());
  EXPECT_EQ(picture().rgba, dressed.rgba);
  EXPECT_THAT(heard("opened"), ElementsAre(AllOf(HasSubstr(fmt::format("opened {} 4 ", top)),
                                                 HasSubstr("alien.glb"), HasSubstr("AlienHand"))));
  quit_and_reenter();
  EXPECT_EQ(picture().rgba, dressed.rgba);

  open(top, "green.glb", kGreenSleeve.glb());
  EXPECT_EQ(count_pixels(picture(), kGreen), count_pixels(dressed, kBlue));
  ASSERT_OK(reprise_remove_model(engine, top));
  EXPECT_EQ(count_pixels(picture(), kGreen), 0);
  EXPECT_EQ(reprise_close_map(engine, top), REPRISE_NOT_FOUND);
}

TEST_F(AvatarTest, AModelHangsOnAJointInMetresAndAWrongJointChangesNothing) {
  ASSERT_OK(reprise_set_camera(engine, kMain, &kFront));
  open(kMain, "body.glb", Figure{.clips = false, .centimetres = true}.glb());
  const int bare = count_pixels(picture(), kRed);
  const reprise_view card = add(REPRISE_PLACE_FREE, "card.gltf", card_model());
  reprise_placement hung = {sizeof hung, REPRISE_PLACE_HUNG,    {0, -0.6F, 0},
                            {},          {0.15F, 0.15F, 0.15F}, "Hand"};
  ASSERT_OK(reprise_place_model(engine, card, &hung));
  const reprise_material green = {sizeof green, REPRISE_MATERIAL_BASE_COLOR, kGreen};
  ASSERT_OK(reprise_set_material(engine, card, "Paint", &green));
  const Image before = picture();
  EXPECT_NEAR(count_pixels(before, kGreen), bare / 2.0, bare / 4.0);
  EXPECT_EQ(argb_at(before, 36, 42), kGreen);

  hung.joint = "Tail";
  ASSERT_OK(reprise_place_model(engine, card, &hung));
  EXPECT_EQ(picture().rgba, before.rgba);
  quit_and_reenter();
  EXPECT_EQ(picture().rgba, before.rgba);
  EXPECT_THAT(heard("error"), ElementsAre(AllOf(HasSubstr("error 2 3 "),
                                                HasSubstr("body.glb: no node is named 'Tail'"))));

  ASSERT_OK(reprise_set_part_visible(engine, kMain, "Arm", 0));
  EXPECT_EQ(count_pixels(picture(), kGreen), 0);
  EXPECT_EQ(reprise_place_model(engine, kMain, &hung), REPRISE_INVALID_ARGUMENT);
  EXPECT_EQ(reprise_set_camera(engine, card, &kFront), REPRISE_INVALID_ARGUMENT);
  EXPECT_EQ(reprise_remove_view(engine, card), REPRISE_INVALID_ARGUMENT);
}

TEST_F(AvatarTest, ClipsTellTheirEndsOnceAndThePlayingOneIsNotRestarted) {
  open(kMain, "figure.glb", Figure{}.glb());
  run(1.25F);
  EXPECT_THAT(heard("looped"), IsEmpty()) << "nobody asked for it";
  ASSERT_OK(reprise_play_animation(engine, kMain, "Wave", nullptr));
  step();
  EXPECT_EQ(status().animation_seconds, 0.25F);
  run(1);
  EXPECT_THAT(heard("looped"), ElementsAre("looped 1 Wave"));
  const reprise_animation again = {sizeof again, REPRISE_PLAY_RESTART};
  ASSERT_OK(reprise_play_animation(engine, kMain, "Wave", &again));
  step();
  EXPECT_EQ(status().animation_seconds, 0);

  const reprise_animation once = {sizeof once, REPRISE_PLAY_ONCE};
  ASSERT_OK(reprise_play_animation(engine, kMain, "Kick", &once));
  ASSERT_OK(reprise_seek_animation(engine, kMain, 0.75F));
  ASSERT_OK(reprise_play_layer(engine, kMain, "Spine", "Wave", &once));
  run(0.5F);
  EXPECT_THAT(heard("ended"), ElementsAre("ended 1 Kick"));
  const reprise_status now = status();
  EXPECT_EQ(
      std::tuple(now.animation_source, now.animation, now.animation_ended, now.animation_duration),
      std::tuple(kMain, 1U, 1U, 1.0F));
  run(1);
  EXPECT_THAT(heard("ended"), ElementsAre("ended 1 Wave"));
  const Image held = picture();
  quit_and_reenter();
  run(0.25F);
  EXPECT_EQ(picture().rgba, held.rgba);
  EXPECT_THAT(heard("ended"), IsEmpty());

  ASSERT_OK(reprise_play_layer(engine, kMain, "Tail", "Wave", nullptr));
  EXPECT_EQ(picture().rgba, held.rgba);
  EXPECT_THAT(heard("error"), ElementsAre(HasSubstr("'Tail'")));
  float seconds = 0;
  EXPECT_OK(reprise_get_duration(engine, kMain, 1, &seconds));
  EXPECT_EQ(seconds, 1);
}

TEST_F(AvatarTest, AnAnchorIsWithinAPixelOfItsMovingPartInEachFrame) {
  ASSERT_OK(reprise_set_camera(engine, kMain, &kFront));
  open(kMain, "figure.glb", Figure{.sleeve = true}.glb());
  const reprise_anchor cuff = {sizeof cuff, 0, {0, 0, 0.05F}, {0, 0, 1}, "Hand"};
  ASSERT_OK(reprise_set_anchor(engine, kMain, "cuff", &cuff));
  for (int frame = 0; frame < 8; ++frame) {
    step(0.1F);
    const Seen seen = anchors["cuff"];
    const Image image = picture();
    Vec2 sum;
    for (int i = 0; i < kSide * kSide; ++i) {
      const int row = i / kSide;
      if (argb_at(image, i % kSide, row) == kBlue)
        sum = {sum.x + i % kSide + 0.5F, sum.y + row + 0.5F};
    }
    const auto count = static_cast<float>(count_pixels(image, kBlue));
    EXPECT_LT(std::hypot(sum.x / count - seen.x, sum.y / count - seen.y), 1) << frame;
    EXPECT_TRUE(seen.visible);
  }
  ASSERT_OK(reprise_stop_animation(engine, kMain, 0));
  step();
  anchor_events = 0;
  ASSERT_OK(reprise_redraw(engine, kMain));
  run(0.25F);
  EXPECT_EQ(anchor_events, 0);

  reprise_camera behind = kFront;
  behind.yaw_degrees = 180;
  ASSERT_OK(reprise_set_camera(engine, kMain, &behind));
  step();
  EXPECT_FALSE(anchors["cuff"].visible);
  ASSERT_OK(reprise_set_camera(engine, kMain, &kFront));
  quit_and_reenter();
  step();
  EXPECT_TRUE(anchors["cuff"].visible);
  ASSERT_OK(reprise_set_anchor(engine, kMain, "cuff", nullptr));
  step();
  EXPECT_FALSE(anchors["cuff"].visible);
}

// One white pixel.
const std::string kLabelled =
    R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0}]}],
    "materials":[{"name":"Label","extensions":{"KHR_materials_unlit":{}},
                  "pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
    "textures":[{"source":0}],"images":[{"uri":"white.png"}],
    "accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":3},
                 {"componentType":5126,"type":"VEC2","count":3}],
    "bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"uri":"corners.bin","byteLength":36}]})";
const std::string kWhitePng(
    "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\0\0\0\0\x3a\x7e\x9b\x55\0\0\0\nIDATx\x9c"
    "c\xf8\x0f\0\1\1\1\0\xb1\x38\xf6\x14\0\0\0\0IEND\xae\x42\x60\x82",
    67);

TEST_F(AvatarTest, ATextureIsReplacedForOneCopyAndABadOneLeavesIt) {
  const std::array<float, 9> corners = {-1, -1, 0, 1, -1, 0, 0, 1, 0};
  engine.folder.write("corners.bin", {reinterpret_cast<const char*>(corners.data()), 36});
  engine.folder.write("white.png", kWhitePng);
  engine.folder.write("bad.png", kWhitePng.substr(0, 40));
  open(kMain, "label.gltf", kLabelled);
  const reprise_placement beside = {sizeof beside, REPRISE_PLACE_FREE, {2, 0, 0}};
  ASSERT_OK(reprise_place_model(engine, add(0, "label.gltf", kLabelled), &beside));
  const int both = count_pixels(picture(), 0xFFFFFFFF);
  ASSERT_GT(both, 200);

  const std::array<std::uint8_t, 8> green = {0, 255, 0, 255, 0, 255, 0, 255};
  const reprise_source pixels = {.struct_size = sizeof pixels,
                                 .kind = REPRISE_SOURCE_PIXELS,
                                 .bytes = green.data(),
                                 .size = green.size(),
                                 .width = 2,
                                 .height = 1};
  const auto set = [&](const char* material, int32_t texture, const reprise_source* source) {
    EXPECT_OK(reprise_set_texture(engine, kMain, material, texture, source));
    return picture();
  };
  const Image replaced = set("Label", REPRISE_TEXTURE_BASE_COLOR, &pixels);
  EXPECT_EQ(count_pixels(replaced, kGreen), both / 2);
  const reprise_source bad = {sizeof bad, REPRISE_SOURCE_ASSET, "bad.png"};
  EXPECT_EQ(set("Label", REPRISE_TEXTURE_BASE_COLOR, &bad).rgba, replaced.rgba);
  EXPECT_EQ(set("Lable", REPRISE_TEXTURE_BASE_COLOR, &pixels).rgba, replaced.rgba);
  EXPECT_EQ(set("Label", REPRISE_TEXTURE_NORMAL, &pixels).rgba, replaced.rgba);
  quit_and_reenter();
  EXPECT_EQ(picture().rgba, replaced.rgba);
  EXPECT_THAT(heard("error"), ElementsAre(AllOf(HasSubstr("error 1 4 "), HasSubstr("bad.png")),
                                          HasSubstr("'Lable'"), HasSubstr("normalTexture")));
  EXPECT_EQ(count_pixels(set("Label", REPRISE_TEXTURE_BASE_COLOR, nullptr), 0xFFFFFFFF), both);
  const reprise_source file = {sizeof file, REPRISE_SOURCE_ASSET, "white.png"};
  EXPECT_EQ(count_pixels(set("Label", REPRISE_TEXTURE_BASE_COLOR, &file), 0xFFFFFFFF), both);
  EXPECT_EQ(reprise_open(engine, kMain, &pixels, nullptr), REPRISE_INVALID_ARGUMENT);
}

TEST_F(AvatarTest, ASoundMovesAMorphAndGoesOnAfterAReenter) {
  engine.folder.write("long.wav", loud_wav(8000 * 60));
  engine.folder.write("short.wav", loud_wav(800));
  open(kMain, "card.gltf", card_model());
  const int shut = count_pixels(picture(), kRed);
  const auto play = [&](const char* path, const char* morph) {
    const reprise_source source = {sizeof source, REPRISE_SOURCE_ASSET, path};
    const reprise_sound options = {sizeof options, 0, 0.01F, 0, morph};
    ASSERT_OK(reprise_play_sound(engine, kMain, &source, &options, nullptr));
  };
  const auto until = [&](const auto& condition) {
    return eventually([&] { return step(0.01F), condition(); });
  };
  play("long.wav", "Shrink");
  ASSERT_TRUE(until([&] { return status().sound_level > 0.9F && status().sound_seconds > 0.2F; }));
  EXPECT_LT(count_pixels(picture(), kRed), shut / 2);
  EXPECT_EQ(status().sound_duration, 60);
  quit_and_reenter();
  EXPECT_GT(status().sound_seconds, 0.2F);

  play("short.wav", "Shrink");
  ASSERT_TRUE(until([&] { return !heard("sound ended").empty(); }));
  EXPECT_EQ(count_pixels(picture(), kRed), shut);
  quit_and_reenter();
  EXPECT_FALSE(status().sounding);
  EXPECT_THAT(heard("error"), IsEmpty());

  play("card.gltf", nullptr);
  step();
  EXPECT_THAT(heard("error"), ElementsAre(HasSubstr("card.gltf")));
  EXPECT_THAT(heard("sound"), ElementsAre("sound ended"));
  play("long.wav", "Smile");
  step();
  EXPECT_THAT(heard("error"), ElementsAre(HasSubstr("'Smile'")));
}

}  // namespace
}  // namespace reprise::test
