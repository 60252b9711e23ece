// Box2D drops crates on a floor, and a node follows each. A tap throws a crate up.

#include <box2d/box2d.h>
#include <reprise/app.h>
#include <reprise/scene.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

using namespace reprise;

namespace {

constexpr float kStep = 1 / 60.0F;  // Fixed, so that the result does not depend on the frame rate.

Result<std::shared_ptr<const Model>> make_box(Color color) {
  const Vec3 corners[] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                          {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
  const std::uint32_t faces[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
  return make_model({.positions = corners, .indices = faces, .material = {.base_color = color}});
}

Transform place_of(const b2Body& body) {
  return {{body.GetPosition().x, body.GetPosition().y, 0}, axis_angle({0, 0, 1}, body.GetAngle())};
}

class Physics : public App {
  struct Box {
    b2Body* body;
    Node node;
    Transform before;  // The last step.
  };

  // Once every body sleeps, nothing ticks or draws until the next tap.
  void configure(Settings& settings) override { settings.draw_on_demand = true; }

  Result<> start() override {
    const auto floor = make_box(srgb(0x708090));
    const auto crate = make_box(srgb(0xF09030));
    if (!floor || !crate) return (floor ? crate : floor).error();
    Scene& scene = engine().view().scene();
    const Node camera = scene.add_node({}, {{0, 6, 15}, facing({0, -0.15F, -1})});
    scene.set_camera(camera, Camera{});
    scene.use_camera(camera);
    scene.set_light(scene.add_node({}, {.rotation = facing({0.6F, -1, -0.5F})}),
                    Light{.casts_shadow = true});

    world_ = std::make_unique<b2World>(b2Vec2(0, -9.8F));
    add_box(*floor, b2_staticBody, {0, -0.3F}, 0, {9, 0.3F, 3});
    for (int i = 0; i < 15; ++i) {
      const int row = i / 5;
      const b2Vec2 place(1.3F * static_cast<float>(i % 5 - 2) + 0.3F * static_cast<float>(row),
                         5 + 1.3F * static_cast<float>(row));
      add_box(*crate, b2_dynamicBody, place, 0.4F * static_cast<float>(i), {0.45F, 0.45F, 0.45F});
    }
    return {};
  }

  void add_box(const std::shared_ptr<const Model>& model, b2BodyType type, b2Vec2 place,
               float angle, Vec3 half) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = place;
    definition.angle = angle;
    b2Body* body = world_->CreateBody(&definition);
    b2PolygonShape shape;
    shape.SetAsBox(half.x, half.y);
    body->CreateFixture(&shape, 1)->SetFriction(0.7F);
    Scene& scene = engine().view().scene();
    const Box& box = boxes_.emplace_back(Box{body, scene.spawn(model), place_of(*body)});
    scene.set_transform(box.node, {box.before.position, box.before.rotation, half});
  }

  void tick(float seconds) override {
    Scene& scene = engine().view().scene();
    owed_ += seconds;
    while (owed_ >= kStep) {
      owed_ -= kStep;
      for (Box& box : boxes_) box.before = place_of(*box.body);
      world_->Step(kStep, 8, 3);
    }
    for (const Box& box : boxes_) {
      if (!box.body->IsAwake()) continue;
      const Transform now = place_of(*box.body);
      scene.set_position(box.node, lerp(box.before.position, now.position, owed_ / kStep));
      scene.set_rotation(box.node, slerp(box.before.rotation, now.rotation, owed_ / kStep));
      engine().view().request_frame();
    }
  }

  void input(View& view, const Input& input) override {
    const auto* touch = std::get_if<Touch>(&input);
    if (touch == nullptr || touch->phase != TouchPhase::Down) return;
    const std::optional<Hit> hit = view.scene().pick({touch->x, touch->y}, view.size());
    for (const Box& box : boxes_) {
      if (!hit || hit->copy != box.node) continue;
      box.body->ApplyLinearImpulse({0, 8}, {hit->position.x, hit->position.y}, true);
      view.request_frame();
    }
  }

  void quit() override {
    boxes_.clear();
    world_.reset();
  }

  std::unique_ptr<b2World> world_;
  std::vector<Box> boxes_;
  float owed_ = 0;
};

}  // namespace

REPRISE_APP(Physics)
