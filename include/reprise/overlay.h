#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "reprise/bytes.h"
#include "reprise/export.h"
#include "reprise/image.h"
#include "reprise/math.h"
#include "reprise/result.h"
#include "reprise/size.h"

namespace reprise {

// A typeface at any size, and those to try where it lacks a character. After them come the
// system's fonts. Copies share it. Thread: any.
class REPRISE_API Font {
 public:
  // The built-in font, which has the letters of most languages in Latin script.
  Font() = default;
  // From a TrueType or OpenType file. A glyph that is damaged is drawn as one that the font lacks.
  // `index` chooses among the fonts of a collection (TTC).
  static Result<Font> load(Bytes file, int index = 0);

  // This font, and then `next` for what it lacks. Lines are spaced as this font says.
  [[nodiscard]] Font with_fallback(const Font& next) const;

 private:
  friend class Overlay;
  std::shared_ptr<const struct FontChain> chain_;
};

// An image that an overlay can draw. Copies share it. Thread: any.
class REPRISE_API Sprite {
 public:
  // Draws nothing.
  Sprite() = default;
  // At most 4096 pixels a side.
  static Result<Sprite> from_image(const Image& image);
  // From a PNG, JPEG or WebP file, which it decodes on the calling thread. A photo is turned
  // upright, as its EXIF data says.
  static Result<Sprite> load(const Bytes& file);

  Size size() const;

 private:
  friend class Overlay;
  std::shared_ptr<const struct OverlayTexture> texture_;
};

// Shapes, images and text over a scene, in the order in which they were added. They stay until
// clear. Positions are in pixels from the view's top left corner. Thread: the Game role.
class REPRISE_API Overlay {
 public:
  struct Rect {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    bool operator==(const Rect&) const = default;
  };

  enum class Filter { Linear, Nearest };

  struct ImageStyle {
    Rect source;  // In the sprite's pixels. A zero size is the whole sprite.
    Color tint;
    float rotation = 0;              // Radians, clockwise about the centre.
    Filter filter = Filter::Linear;  // Nearest keeps pixel art sharp.
  };

  struct NineSliceStyle {
    // The borders, which keep their thickness, in the sprite's pixels.
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
    float scale = 1;  // Of the borders, such as the display's density.
    Rect source;      // As in ImageStyle.
    Color tint;
    Filter filter = Filter::Linear;
  };

  struct Vertex {
    float x = 0;
    float y = 0;
    float u = 0;  // From 0 to 1, from the sprite's top left corner.
    float v = 0;
    std::array<std::uint8_t, 4> color{255, 255, 255, 255};  // sRGB and alpha, not premultiplied.
  };

  // Which point of each line lies at x. With Start, x is the left of a column as wide as
  // `wrap_width`, or else as the longest line, and each line keeps to the side where it is read
  // from.
  enum class Align { Left, Center, Right, Start };

  // Of a paragraph. Auto follows its first letter.
  enum class Direction { Auto, LeftToRight, RightToLeft };

  struct TextStyle {
    float size = 16;  // Pixels to the em.
    Color color;
    Align align = Align::Left;
    Font font;
    float wrap_width = 0;    // Longer lines are broken. Zero breaks only at '\n'.
    float line_spacing = 1;  // Times the font's own.
    float outline = 0;       // Pixels around each letter, up to a quarter of the size.
    Color outline_color = {0, 0, 0, 1};
    Direction direction = Direction::Auto;
    // Such as "ja" or "zh-TW", for the right forms of letters that languages share. If it is empty,
    // the system's fonts are chosen for the user's language.
    std::string language;
  };

  // Quads, images, triangles and visible characters together, in view or not.
  static constexpr int kMaxItems = 262144;
  static constexpr std::size_t kMaxTextBytes = 1 << 20;  // In one call.

  Overlay();
  ~Overlay();
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;

  // Clearing and adding the same again allocates nothing, and does not count as a change.
  void clear();
  // Past a limit, each of these adds nothing and returns false.
  bool quad(const Rect& area, const Color& color);
  bool image(const Sprite& sprite, const Rect& area);
  bool image(const Sprite& sprite, const Rect& area, const ImageStyle& style);
  // Stretches the middle of the sprite, and its edges along their length.
  bool nine_slice(const Sprite& sprite, const Rect& area, const NineSliceStyle& style);
  // Three indices make a triangle, wound either way. Without a sprite, it has only its colours.
  bool triangles(std::span<const Vertex> vertices, std::span<const std::uint16_t> indices,
                 const Sprite& sprite = {}, Filter filter = Filter::Linear);
  bool triangles(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices,
                 const Sprite& sprite = {}, Filter filter = Filter::Linear);
  // UTF-8, where '\n' starts a line; y is the top of the first.
  bool text(std::string_view text, float x, float y, const TextStyle& style);

  // Until the matching pop or a clear, what is added shows only inside the area, rounded to whole
  // pixels, and inside every clip that was pushed before.
  void push_clip(const Rect& area);
  void pop_clip();

  // Why something was refused, if anything was since the last clear. The engine logs it too.
  Result<> status() const;
  // The area that text would fill at (0, 0).
  Rect measure(std::string_view text, const TextStyle& style) const;
  // Where a cursor before that byte of the text would stand: no width, and the height of a line.
  Rect caret(std::string_view text, std::size_t offset, const TextStyle& style) const;

 private:
  friend struct OverlayAccess;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reprise
