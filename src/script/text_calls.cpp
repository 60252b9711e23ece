// The only calls that link the text libraries, which are twice the size of all the rest of Lua.

#include "script/script.h"

namespace reprise::script {
namespace {

constexpr std::size_t kMostTextBytes = 16U << 10U;

Overlay::TextStyle text_style(const Call& call, int index, SharedAsset& font) {
  Overlay::TextStyle style;
  Argument size = 0, align = 0, face = 0;
  call.options(index,
               {{"size", &size}, {"color", &style.color}, {"align", &align}, {"font", &face}});
  style.size = call.number_within(size, 0, 4096, 16 * call.script.view.display().density);
  if (call.has(align))
    style.align = static_cast<Overlay::Align>(call.choice(align, {"left", "center", "right"}));
  if (call.has(face)) {
    font = call.asset(face, Kind::Font);
    style.font = font->font;
  }
  return style;
}

int text(Call& call) {
  const std::string_view words = call.text(1, kMostTextBytes);
  const Vec2 place{call.number(2), call.number(3)};
  SharedAsset font;
  const Overlay::TextStyle style = text_style(call, 4, font);
  Overlay& overlay = call.script.stage.draw(words.size(), font);
  return drawn(overlay, overlay.text(words, place.x, place.y, style));
}

int measure(Call& call) {
  const std::string_view words = call.text(1, kMostTextBytes);
  SharedAsset font;
  const Overlay::Rect area =
      call.script.stage.scene.overlay().measure(words, text_style(call, 2, font));
  return call.push(area.width, area.height);
}

constexpr bool kWithText = REPRISE_WITH_LUA_TEXT;
constexpr char kLeftOut[] = "this build leaves out text (REPRISE_WITH_LUA_TEXT)";

int left_out(Call& /*call*/) { refuse(kLeftOut); }

constexpr Binding kBindings[] = {
    {"overlay.text", kWithText ? text : left_out},
    {"overlay.measure", kWithText ? measure : left_out},
};

}  // namespace

std::span<const Binding> text_bindings() { return kBindings; }

Result<Font> load_font(const Bytes& file) {
  if constexpr (kWithText) {
    return Font::load(file);
  } else {
    return Error{ErrorCode::Unsupported, kLeftOut};
  }
}

}  // namespace reprise::script
