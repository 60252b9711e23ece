#include "stage.h"

#include <algorithm>
#include <cmath>

#include "palette.h"

namespace gem_run {

using namespace reprise;

Stage::Stage(Scene& scene, const Shapes& shapes, const Pictures& pictures)
    : scene_(scene),
      camera_(scene.add_node("camera")),
      ship_(scene.spawn(shapes.ship)),
      emitter_(scene.add_node("sparks")),
      style_{.blend = ParticleBlend::Additive, .texture = pictures.sparks, .rows = 2} {
  scene.set_environment({.background = srgb(kNight), .intensity = 0.65F, .shadow_distance = 36});
  // High enough to shine over the painted sky, which would otherwise shade the track.
  scene.set_light(scene.add_node("sun", {.rotation = facing({0.9F, -0.7F, 0.7F})}),
                  Light{.color = srgb(0xFFD8B8), .intensity = 5, .casts_shadow = true});
  scene.spawn(shapes.land);
  fit({16, 9});
  scene.use_camera(camera_);
  for (Row& row : rows_) {
    row.root = scene.spawn(shapes.dashes);
    for (Node& gem : row.gems) gem = scene.spawn(shapes.gem, row.root);
    for (Node& block : row.blocks) block = scene.spawn(shapes.block, row.root);
    for (Node& pine : row.pines) pine = scene.spawn(shapes.pine, row.root);
  }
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
  const float z = run.distance - place * kRowSpacing;
  const float haze = std::clamp(-z / 65, 0.0F, 1.0F);
  // The farthest rows rise out of the ground.
  scene_.set_transform(row.root, {{0, 0, z}, {}, {1, std::min(1.0F, 5.01F - 5 * haze), 1}});
  for (int lane = 0; lane < kLanes; ++lane) {
    const Cell cell = cell_at(run.seed, number, lane);
    const bool has_gem = cell == Cell::Gem && number >= run.next_row;
    const Vec3 gem = {lane_x(lane), 0.8F + 0.1F * std::sin(3 * clock_ + place), 0};
    scene_.set_visible(row.gems[lane], has_gem);
    scene_.set_visible(row.blocks[lane], cell == Cell::Block);
    scene_.set_position(row.blocks[lane], {lane_x(lane), 0, 0});
    scene_.set_transform(row.gems[lane], {gem, axis_angle({0, 1, 0}, 2 * clock_ + place)});
    if (has_gem) particles_.push_back({gem + Vec3{0, 0, z}, 2.4F, srgb(kMint, 0.7F * (1 - haze))});
  }
  const Material needles = {.base_color = lerp(srgb(0x5C44B4), srgb(kHaze), haze * haze * haze),
                            .unlit = true};
  float side = -1;
  for (const Node pine : row.pines) {
    const float size = 0.95F + 0.3F * std::sin(place * 2.4F + side);
    const float x = side * (6.5F + 1.8F * std::sin(place * 1.7F + 2 * side));
    scene_.set_transform(pine, {{x, 0, side}, {}, {size, size, size}});
    (void)scene_.set_material(pine, "paint", needles);
    side *= -1.3F;
  }
}

// Each particle's place follows from the time, so none has a state.
void Stage::add_sparks(const Run& run, Vec3 ship) {
  particles_.push_back({{-39.4F, 12.8F, -98}, 70, srgb(kGold, 0.6F)});
  for (int index = 0; index < 40; ++index) {
    const auto each = static_cast<float>(index);
    const Vec3 outwards = {std::cos(each * 2.4F), std::sin(each * 2.4F), std::sin(each * 7)};
    const float twinkle = 0.6F + 0.4F * std::sin(2 * clock_ + each);
    particles_.push_back({{110 * outwards.x, 22 + each * each / 30, -112},
                          1.6F,
                          srgb(kCream, twinkle),
                          0,
                          Pictures::kStar});

    const float age = std::fmod(2.5F * clock_ + each / 40, 1.0F);
    const Vec3 behind = {0.5F * age * (run.x - run.target_x), 0, 0.8F + 1.3F * age};
    particles_.push_back({ship + behind + outwards * (0.1F * age), 0.7F - 0.5F * age,
                          lerp(srgb(kGold, 0.6F), srgb(kRed, 0), age)});

    const bool crashed = since_crash_ < since_gem_;
    const float left = 1 - std::min(since_crash_, since_gem_) / 0.55F;
    if (left <= 0) continue;
    const float reach = (0.5F + each / 28) * (1 - left * left * left);
    const std::uint32_t rgb = crashed ? kRed : index % 3 == 0 ? kCream : kMint;
    particles_.push_back({ship + Vec3{0, 0.5F, -0.5F} + outwards * reach,
                          0.5F * left * twinkle + 0.1F, srgb(rgb, std::min(1.0F, 3 * left)),
                          each + left, Pictures::kStar});
  }
}

void Stage::show(const Run& run, Cell hit, float seconds) {
  clock_ += seconds;
  since_gem_ = hit == Cell::Gem ? 0 : since_gem_ + seconds;
  since_crash_ = hit == Cell::Block ? 0 : since_crash_ + seconds;

  particles_.clear();
  const int first = static_cast<int>(std::floor(run.distance / kRowSpacing)) - 2;
  for (int number = first; number < first + static_cast<int>(rows_.size()); ++number)
    show_row(run, number);

  const float shake = std::max(0.0F, 0.4F - since_crash_) * std::sin(70 * since_crash_);
  scene_.set_transform(camera_, {{run.x * 0.4F + shake, 3, 6.2F}, facing({0, -0.2F, -1})});
  const Vec3 ship = {run.x, 0.55F + 0.06F * std::sin(5 * clock_), 0};
  scene_.set_transform(ship_,
                       {ship, axis_angle({0, 0, 1}, 0.4F * (run.x - run.target_x) + 2 * shake)});
  add_sparks(run, ship);
  (void)scene_.set_particles(emitter_, particles_, style_);
}

}  // namespace gem_run
