// The viewer's camera in motion.
#include <gmock/gmock.h>

#include <random>

#include "c_api/stepped.h"

namespace reprise::test {
namespace {

class CameraTest : public SteppedTest {
 protected:
  void SetUp() override {
    SteppedTest::SetUp();
    open(kMain, "card.gltf", card_model());
    ASSERT_OK(reprise_stop_animation(engine, kMain, 0));
    // The corner shows where the camera really is, and each frame in which that has changed.
    const reprise_anchor corner = {sizeof corner, 0, {1, 1, 0}};
    const reprise_anchor middle = {sizeof middle};
    ASSERT_OK(reprise_set_anchor(engine, kMain, "corner", &corner));
    ASSERT_OK(reprise_set_anchor(engine, kMain, "middle", &middle));
    step();
  }
  void control(reprise_controls controls) {
    controls.struct_size = sizeof controls;
    ASSERT_OK(reprise_set_controls(engine, kMain, &controls));
    step();
  }
  void flick(float across) {
    touch(REPRISE_PHASE_DOWN, 0, 32, 32);
    ASSERT_OK(reprise_send_touch(engine, kMain, REPRISE_PHASE_MOVE, 0, 32 + across, 32));
    touch(REPRISE_PHASE_UP, 0, 32 + across, 32);
  }
  bool is_at_rest() {
    anchor_events = 0;
    run(0.25F);
    return anchor_events == 0;
  }
};

TEST_F(CameraTest, NothingTakesItPastItsLimits) {
  control({.flags = REPRISE_CONTROLS_LIMIT_YAW | REPRISE_CONTROLS_LIMIT_PITCH |
                    REPRISE_CONTROLS_LIMIT_ZOOM | REPRISE_CONTROLS_INERTIA,
           .yaw_degrees = {-30, 40},
           .pitch_degrees = {0, 20},
           .zoom = {1, 1.2F}});
  // Where the corner can be, by the limits' own corners.
  float least = kSide;
  float most = 0;
  for (int i = 0; i < 32; ++i) {
    const int turns = i / 4;
    const reprise_camera at = {sizeof at, -30.0F + 10 * turns, i % 2 * 20.0F, i % 4 < 2 ? 1 : 1.2F};
    ASSERT_OK(reprise_set_camera(engine, kMain, &at));
    step();
    least = std::min(least, anchors["corner"].x);
    most = std::max(most, anchors["corner"].x);
  }
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): the run must repeat.
  const auto number = [&](int below) { return static_cast<float>(random() % below); };
  for (int i = 0; i < 300; ++i) {
    if (random() % 20 == 0) {
      const reprise_camera far = {sizeof far, number(720) - 360, number(180) - 90, number(9)};
      ASSERT_OK(reprise_move_camera(engine, kMain, &far, 0.3F));
    } else if (random() % 2 == 0) {
      touch(static_cast<int>(number(3)), static_cast<int>(number(2)), number(200), number(200));
    }
    step(0.03F);
    const reprise_camera now = camera();
    ASSERT_TRUE(now.yaw_degrees > -30.001F && now.yaw_degrees < 40.001F && now.pitch_degrees >= 0 &&
                now.pitch_degrees < 20.001F && now.zoom >= 1 && now.zoom <= 1.2F)
        << i;
    ASSERT_TRUE(anchors["corner"].x > least - 0.2F && anchors["corner"].x < most + 0.2F) << i;
  }
  const reprise_controls backwards = {
      sizeof backwards, REPRISE_CONTROLS_LIMIT_ZOOM, {}, {}, {2, 1}};
  EXPECT_EQ(reprise_set_controls(engine, kMain, &backwards), REPRISE_INVALID_ARGUMENT);
}

TEST_F(CameraTest, AFlickCoastsOnlyWithInertiaAndThenRests) {
  flick(-2);
  EXPECT_TRUE(is_at_rest());
  control(
      {.flags = REPRISE_CONTROLS_INERTIA | REPRISE_CONTROLS_LIMIT_YAW, .yaw_degrees = {0, 360}});
  // A finger that has paused does not flick, and a busy machine can make it look so.
  float lifted = 0;
  for (int tries = 0; tries < 20 && (tries == 0 || camera().yaw_degrees == lifted); ++tries) {
    flick(-2);
    lifted = camera().yaw_degrees;
    run(3);
  }
  EXPECT_GT(camera().yaw_degrees, lifted);
  EXPECT_TRUE(is_at_rest());
  const Image rested = picture();
  quit_and_reenter();
  EXPECT_EQ(picture().rgba, rested.rgba);
}

TEST_F(CameraTest, AutoRotationTurnsBackAtALimitAndEndsAtATouch) {
  control({.flags = REPRISE_CONTROLS_LIMIT_YAW, .yaw_degrees = {-20, 20}, .auto_rotate = 16});
  run(1);
  EXPECT_NEAR(camera().yaw_degrees, 16, 0.01);
  quit_and_reenter();
  run(1);
  EXPECT_NEAR(camera().yaw_degrees, 8.5, 0.6);
  flick(0);
  EXPECT_TRUE(is_at_rest());
}

TEST_F(CameraTest, AMoveEasesFromWhereItIsToAnotherKindOfCamera) {
  const float start = anchors["corner"].x;
  const reprise_camera near = {.struct_size = sizeof near, .distance = 3, .target = {1, 0, 0}};
  ASSERT_OK(reprise_move_camera(engine, kMain, &near, 1));
  step();
  EXPECT_NEAR(anchors["corner"].x, start, 0.01);
  std::vector<float> steps;
  for (int i = 0; i < 16; ++i) {
    const float before = anchors["corner"].x;
    step(0.0625F);
    steps.push_back(before - anchors["corner"].x);
  }
  EXPECT_NEAR(anchors["corner"].x, 32, 0.01);
  EXPECT_GT(steps[8], 4 * std::max(steps.front(), steps.back()));
  EXPECT_TRUE(is_at_rest());
}

TEST_F(CameraTest, ItFramesAPartAndAWrongNameLeavesIt) {
  const reprise_view small = add(REPRISE_PLACE_FREE, "small.gltf", card_model());
  const reprise_placement aside = {sizeof aside, 0, {9, 0, 0}};
  ASSERT_OK(reprise_place_model(engine, small, &aside));
  step();
  ASSERT_LT(anchors["middle"].x, 20);
  ASSERT_OK(reprise_focus_part(engine, kMain, "Card", 0.5F));
  run(0.75F);
  EXPECT_NEAR(anchors["middle"].x, 32, 0.01);
  EXPECT_THAT(anchors["corner"].x, testing::AllOf(testing::Gt(48), testing::Lt(60)));
  const Image framed = picture();
  ASSERT_OK(reprise_focus_part(engine, kMain, "Crad", 0));
  EXPECT_EQ(picture().rgba, framed.rgba);
  quit_and_reenter();
  EXPECT_EQ(picture().rgba, framed.rgba);
  EXPECT_THAT(heard("error"), testing::ElementsAre(testing::HasSubstr("'Crad'")));
}

TEST_F(CameraTest, TwoFingersPanOnlyIfAskedAndTheModelFollowsThem) {
  for (const std::uint32_t flags : {0, +REPRISE_CONTROLS_PAN}) {
    control({.flags = flags});
    touch(REPRISE_PHASE_DOWN, 0, 12, 32);
    touch(REPRISE_PHASE_DOWN, 1, 52, 32);
    for (int down = 1; down <= 10; ++down) {
      touch(REPRISE_PHASE_MOVE, 0, 12, 32.0F + down);
      touch(REPRISE_PHASE_MOVE, 1, 52, 32.0F + down);
    }
    touch(REPRISE_PHASE_UP, 0, 12, 42);
    touch(REPRISE_PHASE_UP, 1, 52, 42);
    EXPECT_NEAR(anchors["middle"].y, flags == 0 ? 32 : 42, 0.1);
  }
  const Image panned = picture();
  const reprise_camera kept = camera();
  ASSERT_OK(reprise_set_camera(engine, kMain, &kept));
  EXPECT_EQ(picture().rgba, panned.rgba);
}

}  // namespace
}  // namespace reprise::test
