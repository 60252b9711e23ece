#include "stage.h"

#include <algorithm>
#include <cmath>

namespace gem_run {

using namespace reprise;

Stage::Stage(Scene& scene, const Shapes& shapes)
    : scene_(scene), camera_(scene.add_node("camera")), ship_(scene.spawn(shapes.ship)) {
  scene.set_background(srgb(0xF0806C));
  scene.set_light(scene.add_node("sun", {.rotation = facing({0.5F, -1, -0.4F})}),
                  Light{.color = srgb(0xFFE8D0), .intensity = 2.5F});
  scene.set_position(scene.spawn(shapes.sun), {0, 5, -130});
  fit({16, 9});
  scene.use_camera(camera_);
  for (Row& row : rows_) {
    row.root = scene.spawn(shapes.road);
    for (Node& gem : row.gems) gem = scene.spawn(shapes.gem, row.root);
    for (Node& block : row.blocks) block = scene.spawn(shapes.block, row.root);
    for (Node& pine : row.pines) pine = scene.spawn(shapes.pine, row.root);
  }
  for (Node& spark : sparks_) spark = scene.spawn(shapes.spark);
}

// An upright phone gets a taller view, in which all three lanes still fit.
void Stage::fit(Size size) {
  const float tallness = static_cast<float>(size.height) / static_cast<float>(size.width);
  const float fov = 2 * std::atan(std::max(0.48F, 0.42F * tallness));
  scene_.set_camera(camera_, Camera{.fov_y = fov, .z_near = 1, .z_far = 200});
}

void Stage::show_row(const Run& run, int number) {
  const Row& row = rows_[(number + rows_.size()) % rows_.size()];
  const auto place = static_cast<float>(number);
  scene_.set_position(row.root, {0, 0, run.distance - place * kRowSpacing});
  for (int lane = 0; lane < kLanes; ++lane) {
    const Cell cell = cell_at(run.seed, number, lane);
    scene_.set_visible(row.gems[lane], cell == Cell::Gem && number >= run.next_row);
    scene_.set_visible(row.blocks[lane], cell == Cell::Block);
    scene_.set_position(row.blocks[lane], {lane_x(lane), 0, 0});
    scene_.set_transform(row.gems[lane],
                         {{lane_x(lane), 0.7F + 0.1F * std::sin(3 * clock_ + place), 0},
                          axis_angle({0, 1, 0}, 2 * clock_ + place)});
  }
  float side = -1;
  for (const Node pine : row.pines) {
    const float size = 1.1F + 0.4F * std::sin(place * 2.4F + side);
    const float x = side * (6.5F + 2.5F * std::sin(place * 1.7F + 2 * side));
    scene_.set_transform(pine, {{x, 0, side}, {}, {size, size, size}});
    side = 1;
  }
}

void Stage::show(const Run& run, Cell hit, float seconds) {
  clock_ += seconds;
  since_gem_ = hit == Cell::Gem ? 0 : since_gem_ + seconds;
  since_crash_ = hit == Cell::Block ? 0 : since_crash_ + seconds;

  const int first = static_cast<int>(std::floor(run.distance / kRowSpacing)) - 2;
  for (int number = first; number < first + static_cast<int>(rows_.size()); ++number)
    show_row(run, number);

  const float shake = std::max(0.0F, 0.4F - since_crash_) * std::sin(70 * since_crash_);
  scene_.set_transform(camera_, {{run.x * 0.4F + shake, 3, 5.5F}, facing({0, -0.26F, -1})});
  scene_.set_transform(ship_, {{run.x, 0.55F + 0.06F * std::sin(5 * clock_), 0},
                               axis_angle({0, 0, 1}, 0.4F * (run.x - run.target_x) + 2 * shake)});

  const float left = std::max(0.0F, 1 - since_gem_ / 0.4F);
  float angle = 0;
  for (const Node spark : sparks_) {
    const Vec3 outwards = Vec3{std::cos(angle), std::sin(angle), 0} * (0.3F + 3 * since_gem_);
    scene_.set_visible(spark, left > 0);
    scene_.set_transform(spark, {Vec3{run.x, 0.8F, -0.5F} + outwards, {}, {left, left, left}});
    angle += 0.628F;
  }
}

}  // namespace gem_run
