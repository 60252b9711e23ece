// A Dear ImGui window that edits the scene behind it.

#include <reprise/app.h>
#include <reprise/scene.h>

#include <cstdint>
#include <memory>
#include <string>

#include "imgui_bridge.h"

using namespace reprise;

namespace {

class Inspector : public App {
  Result<> start() override {
    const Vec3 corners[] = {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, -1, 0}};
    const std::uint32_t faces[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1,
                                   5, 2, 1, 5, 3, 2, 5, 4, 3, 5, 1, 4};
    const auto model = make_model({.positions = corners, .indices = faces, .material_name = "gem"});
    if (!model) return model.error();
    gem_ = engine().view().scene().spawn(*model);
    engine().view().scene().set_orbit({.pitch = 0.3F, .zoom = 1.3F, .pan = {-0.8F, 0, 0}});
    gui_ = std::make_unique<ImGuiBridge>(engine());
    return {};
  }

  void input(View& /*view*/, const Input& input) override { gui_->input(input); }
  void mouse_input(View& /*view*/, const Mouse& mouse) override { gui_->mouse_input(mouse); }
  void quit() override { gui_.reset(); }

  void tick(float seconds) override {
    if (const Result<> begun = gui_->begin_frame(seconds); !begun) {
      return engine().log().error(begun.error().message);
    }
    ImGui::SetNextWindowPos({10, 10}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({240, 230}, ImGuiCond_Once);
    if (ImGui::Begin("Inspector")) {
      ImGui::Checkbox("Visible", &visible_);
      gui_->text_field("Name", name_);
      ImGui::SliderFloat("Speed", &speed_, -3, 3);
      ImGui::ColorEdit3("Colour", color_);
      ImGui::BeginChild("Lines", {0, 0}, true);
      for (int line = 1; line <= 40; ++line) ImGui::Text("%s, line %d", name_.c_str(), line);
      ImGui::EndChild();
    }
    ImGui::End();

    Scene& scene = engine().view().scene();
    scene.overlay().clear();
    gui_->end_frame();
    angle_ += speed_ * seconds;
    scene.set_rotation(gem_, axis_angle({0, 1, 0}, angle_));
    scene.set_visible(gem_, visible_);
    const std::uint32_t rgb = ImGui::ColorConvertFloat4ToU32({color_[2], color_[1], color_[0], 0});
    (void)scene.set_material(gem_, "gem", {.base_color = srgb(rgb)});
  }

  std::unique_ptr<ImGuiBridge> gui_;
  Node gem_;
  bool visible_ = true;
  std::string name_ = "Ruby";
  float speed_ = 1;
  float angle_ = 0.4F;
  float color_[3] = {0.9F, 0.1F, 0.2F};
};

}  // namespace

REPRISE_APP(Inspector)
