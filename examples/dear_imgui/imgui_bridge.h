#pragma once

#include <imgui.h>
#include <reprise/engine.h>
#include <reprise/input.h>
#include <reprise/overlay.h>

#include <deque>
#include <string>
#include <variant>
#include <vector>

// Dear ImGui's platform and renderer, over Reprise's input and overlay. It makes no GPU call, so it
// works on both back ends and needs nothing after a lost context. Thread: the Game role.
class ImGuiBridge {
 public:
  explicit ImGuiBridge(reprise::Engine& engine);
  ~ImGuiBridge();
  ImGuiBridge(const ImGuiBridge&) = delete;
  ImGuiBridge& operator=(const ImGuiBridge&) = delete;

  void input(const reprise::Input& input);
  void mouse_input(const reprise::Mouse& mouse);

  // The game's widgets go between these two. The second adds them to the view's overlay.
  reprise::Result<> begin_frame(float seconds);
  void end_frame();

  // In place of ImGui::InputText: the host edits the text, with its keyboard and input method.
  void text_field(const char* label, std::string& text);

 private:
  void feed_events();

  reprise::Engine& engine_;
  reprise::Sprite font_;
  std::deque<std::variant<reprise::Mouse, reprise::Key>> events_;
  int finger_ = -1;                // That stands in for the mouse.
  std::string* edited_ = nullptr;  // It must outlive the editing.
  std::vector<reprise::Overlay::Vertex> vertices_;
};
