#include <reprise/app.h>
#include <reprise/overlay.h>
#include <reprise/scene.h>

#include <charconv>
#include <string>

using namespace reprise;

// Spins a pyramid and counts taps.
class Game : public App {
  Result<> start() override {
    const Vec3 corners[] = {{0, 1, 0}, {-1, -0.6F, 0.6F}, {1, -0.6F, 0.6F}, {0, -0.6F, -1.1F}};
    const std::uint32_t faces[] = {0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 3, 2};
    const auto model = make_model(
        {.positions = corners, .indices = faces, .material = {.base_color = srgb(0xFF8030)}});
    if (!model) return model.error();
    pyramid_ = engine().view().scene().spawn(*model);
    show_taps();
    return {};
  }

  void tick(float seconds) override {
    angle_ += seconds;
    engine().view().scene().set_rotation(pyramid_, axis_angle({0, 1, 0}, angle_));
  }

  void resize(View& /*view*/) override { show_taps(); }

  void input(View& /*view*/, const Input& input) override {
    if (const auto* touch = std::get_if<Touch>(&input); touch && touch->phase == TouchPhase::Down) {
      ++taps_;
      engine().log().info("taps: " + std::to_string(taps_));
      show_taps();
    }
    if (const auto* key = std::get_if<Key>(&input); key && key->code == KeyCode::Back) {
      if (key->phase == KeyPhase::Up) engine().request_quit();
    }
  }

  // Android may kill a game in the background, and hands these bytes to the next process.
  std::string save() override { return std::to_string(taps_); }
  void restore(std::string_view state) override {
    std::from_chars(state.data(), state.data() + state.size(), taps_);
  }

  void show_taps() {
    View& view = engine().view();
    const Display& display = view.display();
    const float margin = 16 * display.density;
    Overlay& overlay = view.scene().overlay();
    overlay.clear();
    overlay.text("Taps: " + std::to_string(taps_), margin + display.safe_area.left,
                 margin + display.safe_area.top, {.size = 24 * display.density});
  }

  Node pyramid_;
  float angle_ = 0;
  int taps_ = 0;
};

REPRISE_APP(Game)
