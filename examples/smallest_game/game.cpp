#include <reprise/app.h>
#include <reprise/scene.h>

using namespace reprise;

class Spinner : public App {
  Result<> start() override {
    const Vec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}};
    const auto model = make_model(
        {.positions = corners, .material = {.base_color = srgb(0xFF8030), .double_sided = true}});
    if (!model) return model.error();
    triangle_ = engine().view().scene().spawn(*model);
    return {};
  }

  void tick(float seconds) override {
    angle_ += seconds;
    engine().view().scene().set_rotation(triangle_, axis_angle({0, 1, 0}, angle_));
  }

  Node triangle_;
  float angle_ = 0;
};

REPRISE_APP(Spinner)
