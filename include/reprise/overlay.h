#pragma once

#include <memory>
#include <string_view>

#include "reprise/bytes.h"
#include "reprise/export.h"
#include "reprise/image.h"
#include "reprise/math.h"
#include "reprise/result.h"
#include "reprise/size.h"

namespace reprise {

// A typeface at any size. Copies share it. Thread: any.
class REPRISE_API Font {
 public:
  // The built-in font, which has the letters of most languages in Latin script.
  Font() = default;
  // From a TrueType or OpenType file. A glyph that is damaged is drawn as one that the font lacks.
  static Result<Font> load(Bytes file);

 private:
  friend class Overlay;
  std::shared_ptr<const class Typeface> typeface_;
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

// Quads, images and text over a scene, in the order in which they were added. They stay until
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

  enum class Align { Left, Center, Right };

  struct TextStyle {
    float size = 16;  // Pixels to the em.
    Color color;
    Align align = Align::Left;  // Which point of each line lies at x.
    Font font;
  };

  // Quads, images and visible characters together, in view or not.
  static constexpr int kMaxItems = 262144;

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
  // UTF-8, where '\n' starts a line; y is the top of the first.
  bool text(std::string_view text, float x, float y, const TextStyle& style);
  // Why something was refused, if anything was since the last clear. The engine logs it too.
  Result<> status() const;
  // The area that text would fill at (0, 0).
  Rect measure(std::string_view text, const TextStyle& style) const;

 private:
  friend struct OverlayAccess;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reprise
