#include "imgui_bridge.h"

#include <reprise/input_devices.h>
#include <reprise/scene.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cstdint>
#include <span>
#include <utility>

using namespace reprise;

namespace {

constexpr std::pair<KeyCode, ImGuiKey> kKeys[] = {
    {KeyCode::Tab, ImGuiKey_Tab},           {KeyCode::Left, ImGuiKey_LeftArrow},
    {KeyCode::Right, ImGuiKey_RightArrow},  {KeyCode::Up, ImGuiKey_UpArrow},
    {KeyCode::Down, ImGuiKey_DownArrow},    {KeyCode::PageUp, ImGuiKey_PageUp},
    {KeyCode::PageDown, ImGuiKey_PageDown}, {KeyCode::Home, ImGuiKey_Home},
    {KeyCode::End, ImGuiKey_End},           {KeyCode::Space, ImGuiKey_Space},
    {KeyCode::Enter, ImGuiKey_Enter},       {KeyCode::Back, ImGuiKey_Escape}};

// Version 1.87 replaced the fields of ImGuiIO with events.
#if IMGUI_VERSION_NUM < 18700
void set_key(ImGuiIO& io, ImGuiKey key, bool down) { io.KeysDown[key] = down; }
void set_modifiers(ImGuiIO& io, Modifiers held) {
  io.KeyCtrl = held.control;
  io.KeyShift = held.shift;
}
void set_pointer(ImGuiIO& io, float x, float y) { io.MousePos = {x, y}; }
void set_button(ImGuiIO& io, int button, bool down) { io.MouseDown[button] = down; }
void turn_wheel(ImGuiIO& io, float x, float y) {
  io.MouseWheelH += x;
  io.MouseWheel += y;
}
#else
void set_key(ImGuiIO& io, ImGuiKey key, bool down) { io.AddKeyEvent(key, down); }
void set_modifiers(ImGuiIO& io, Modifiers held) {
  io.AddKeyEvent(ImGuiMod_Ctrl, held.control);
  io.AddKeyEvent(ImGuiMod_Shift, held.shift);
}
void set_pointer(ImGuiIO& io, float x, float y) { io.AddMousePosEvent(x, y); }
void set_button(ImGuiIO& io, int button, bool down) { io.AddMouseButtonEvent(button, down); }
void turn_wheel(ImGuiIO& io, float x, float y) { io.AddMouseWheelEvent(x, y); }
#endif

}  // namespace

ImGuiBridge::ImGuiBridge(Engine& engine) : engine_(engine) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if IMGUI_VERSION_NUM < 18700
  for (const auto& [ours, key] : kKeys) io.KeyMap[key] = key;
#endif
}

ImGuiBridge::~ImGuiBridge() { ImGui::DestroyContext(); }

void ImGuiBridge::mouse_input(const Mouse& mouse) { events_.emplace_back(mouse); }

void ImGuiBridge::input(const Input& input) {
  if (const auto* key = std::get_if<Key>(&input)) events_.emplace_back(*key);
  if (const auto* text = std::get_if<Text>(&input); text != nullptr && edited_ != nullptr) {
    *edited_ = text->utf8;
    if (text->submitted) edited_ = nullptr;
  }
  const auto* touch = std::get_if<Touch>(&input);
  if (touch == nullptr || touch->from_mouse) return;
  if (touch->phase == TouchPhase::Down && finger_ < 0) finger_ = touch->id;
  if (touch->id != finger_) return;
  Mouse mouse{MousePhase::Move, touch->x, touch->y};
  if (touch->phase == TouchPhase::Down) mouse.phase = MousePhase::Down;
  if (touch->phase == TouchPhase::Up) mouse.phase = MousePhase::Up;
  if (touch->phase == TouchPhase::Cancel) mouse.phase = MousePhase::Cancel;
  events_.emplace_back(mouse);
  if (mouse.phase == MousePhase::Down || mouse.phase == MousePhase::Move) return;
  finger_ = -1;
  events_.emplace_back(Mouse{MousePhase::Leave});
}

// At most one press or release a frame, or a quick tap would be lost.
void ImGuiBridge::feed_events() {
  ImGuiIO& io = ImGui::GetIO();
  for (bool clicked = false; !clicked && !events_.empty(); events_.pop_front()) {
    if (const auto* key = std::get_if<Key>(&events_.front())) {
      set_modifiers(io, key->modifiers);
      for (const auto& [ours, theirs] : kKeys) {
        if (ours != key->code) continue;
        set_key(io, theirs, key->phase == KeyPhase::Down || key->phase == KeyPhase::Repeat);
        clicked = true;
      }
      continue;
    }
    const Mouse& mouse = std::get<Mouse>(events_.front());
    const bool away = mouse.phase == MousePhase::Leave || mouse.phase == MousePhase::Cancel;
    const float density = engine_.view().display().density;
    set_pointer(io, away ? -FLT_MAX : mouse.x / density, away ? -FLT_MAX : mouse.y / density);
    if (mouse.phase == MousePhase::Wheel) turn_wheel(io, -mouse.wheel_x, mouse.wheel_y);
    clicked = mouse.phase == MousePhase::Down || mouse.phase == MousePhase::Up ||
              mouse.phase == MousePhase::Cancel;
    if (clicked) set_button(io, static_cast<int>(mouse.button), mouse.phase == MousePhase::Down);
  }
}

Result<> ImGuiBridge::begin_frame(float seconds) {
  ImGuiIO& io = ImGui::GetIO();
  if (font_.size() == Size{}) {
    unsigned char* coverage = nullptr;
    Image atlas;
    io.Fonts->GetTexDataAsAlpha8(&coverage, &atlas.size.width, &atlas.size.height);
    for (int i = 0; i < atlas.size.width * atlas.size.height; ++i) {
      atlas.rgba.insert(atlas.rgba.end(), 4, coverage[i]);  // White, premultiplied.
    }
    const Result<Sprite> font = Sprite::from_image(atlas);
    if (!font) return font.error();
    font_ = *font;
  }
  const View& view = engine_.view();
  const float density = view.display().density;
  io.DisplaySize = {static_cast<float>(view.size().width) / density,
                    static_cast<float>(view.size().height) / density};
  io.DeltaTime = std::max(seconds, 1e-4F);
  feed_events();
  ImGui::NewFrame();
  return {};
}

void ImGuiBridge::text_field(const char* label, std::string& text) {
  ImGui::PushID(label);
  const std::string shown = text + (edited_ == &text ? "_" : "");
  if (ImGui::Button("##field", {ImGui::CalcItemWidth(), 0})) {
    edited_ = engine_.keyboard().open({.text = text}) ? &text : nullptr;
  }
  const ImVec2 corner = ImGui::GetItemRectMin();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImGui::PushClipRect(corner, ImGui::GetItemRectMax(), true);
  ImGui::GetWindowDrawList()->AddText({corner.x + padding.x, corner.y + padding.y}, IM_COL32_WHITE,
                                      shown.c_str());
  ImGui::PopClipRect();
  ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
  ImGui::TextUnformatted(label);
  ImGui::PopID();
}

// The font's is the only texture.
void ImGuiBridge::end_frame() {
  ImGui::Render();
  Overlay& overlay = engine_.view().scene().overlay();
  const float density = engine_.view().display().density;
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int i = 0; i < data.CmdListsCount; ++i) {
    const ImDrawList& list = *data.CmdLists[i];
    vertices_.clear();
    for (const ImDrawVert& it : list.VtxBuffer) {
      vertices_.push_back({it.pos.x * density, it.pos.y * density, it.uv.x, it.uv.y,
                           std::bit_cast<std::array<std::uint8_t, 4>>(it.col)});
    }
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const ImVec4& clip = command.ClipRect;
      overlay.push_clip({clip.x * density, clip.y * density, (clip.z - clip.x) * density,
                         (clip.w - clip.y) * density});
      overlay.triangles(std::span(vertices_).subspan(command.VtxOffset),
                        std::span(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount),
                        font_);
      overlay.pop_clip();
    }
  }
}
