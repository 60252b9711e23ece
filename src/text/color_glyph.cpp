// FreeType and HarfBuzz read colour glyphs but do not paint them, and each reads them differently
// from one version to the next. So this follows OpenType's COLR table itself.
#include "text/color_glyph.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "text/color_blend.h"

namespace reprise::text {
namespace {

// What a damaged font, whose paints may form a circle, can ask for.
constexpr int kMaxDepth = 48;
constexpr int kMaxLayers = 12;
constexpr std::int64_t kMaxWork = 40'000'000;  // In pixels.
constexpr std::int64_t kWorkOfAPaint = 1000;

constexpr float kPi = std::numbers::pi_v<float>;

float fraction(FontBytes bytes, int at) { return static_cast<float>(bytes.s16(at)) / 16384; }
Point point(FontBytes bytes, int at) {
  return {static_cast<float>(bytes.s16(at)), static_cast<float>(bytes.s16(at + 2))};
}

// The last of the sorted records that begins with at most that glyph.
FontBytes find_record(FontBytes records, std::uint32_t count, std::uint64_t stride,
                      std::uint32_t glyph) {
  std::uint32_t low = 0;
  for (std::uint32_t high = count; low < high;) {
    const std::uint32_t middle = low + (high - low) / 2;
    if (records.u16(middle * stride) <= glyph) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low == 0 ? FontBytes() : records.from((low - 1) * stride);
}

FontBytes find_paint(FontBytes colr, std::uint32_t glyph) {
  if (colr.u16(0) == 0) return {};
  const FontBytes list = colr.follow32(14);
  const FontBytes record = find_record(list.from(4), list.u32(0), 6, glyph);
  return record.size() != 0 && record.u16(0) == glyph ? list.from(record.u32(2)) : FontBytes();
}

FontBytes find_clip_box(FontBytes colr, std::uint32_t glyph) {
  if (colr.u16(0) == 0) return {};
  const FontBytes list = colr.follow32(22);
  const FontBytes record = find_record(list.from(5), list.u32(1), 7, glyph);
  if (record.size() == 0 || record.u16(2) < glyph) return {};
  return list.from(record.u8(4) << 16U | record.u16(5));
}

Rgba palette_color(FontBytes cpal, std::uint32_t index, float alpha) {
  // The text's own colour is not known here, and is taken to be white.
  const std::uint32_t bgra =
      index == 0xFFFF ? ~0U : cpal.follow32(8).u32(std::uint64_t{4} * (cpal.u16(12) + index));
  const auto channel = [&](unsigned shift) {
    return static_cast<float>(bgra >> shift & 255) / 255;
  };
  alpha = std::clamp(alpha, 0.0F, 1.0F) * channel(0);
  return {channel(8) * alpha, channel(16) * alpha, channel(24) * alpha, alpha};
}

// Of the paints of formats 12 to 31. An odd format is the variable form of the one before.
Affine read_transform(FontBytes paint) {
  const std::uint32_t format = paint.u8(0) & ~1U;
  if (format == 12) {
    const auto fixed = [matrix = paint.follow24(4)](int index) {
      return static_cast<float>(static_cast<std::int32_t>(matrix.u32(4 * index))) / 65536;
    };
    return {fixed(0), fixed(1), fixed(2), fixed(3), fixed(4), fixed(5)};
  }
  if (format == 14) return {.dx = point(paint, 4).x, .dy = point(paint, 4).y};
  const float first = fraction(paint, 4);
  const bool has_second = format < 20 || format >= 28;
  const float second = has_second ? fraction(paint, 6) : first;
  Affine linear{.xx = first, .yy = second};
  if (format >= 28) {
    linear = {.yx = std::tan(second * kPi), .xy = -std::tan(first * kPi)};
  } else if (format >= 24) {
    const float sine = std::sin(first * kPi);
    const float cosine = std::cos(first * kPi);
    linear = {cosine, sine, -sine, cosine};
  }
  if (format % 4 == 0) return linear;
  const Point pivot = point(paint, has_second ? 8 : 6);
  return Affine{.dx = pivot.x, .dy = pivot.y} * linear * Affine{.dx = -pivot.x, .dy = -pivot.y};
}

// The paints of formats 4 to 9. Colours are mixed in sRGB, as Android mixes them.
class Gradient {
 public:
  Gradient(FontBytes paint, FontBytes cpal) : paint_(paint), extend_(paint.follow24(1).u8(0)) {
    const FontBytes line = paint.follow24(1);
    const std::uint32_t stride = paint.u8(0) % 2 == 0 ? 6 : 10;
    for (std::uint32_t index = 0; index < std::min(line.u16(1), 256U); ++index) {
      const FontBytes stop = line.from(3 + index * stride);
      const float offset = fraction(stop, 0);
      stops_.insert(after(offset), {offset, palette_color(cpal, stop.u16(2), fraction(stop, 4))});
    }
  }

  Rgba at(Point place) const {
    const std::uint32_t format = paint_.u8(0);
    float t = format < 6 ? linear(place) : (format < 8 ? radial(place) : sweep(place));
    if (stops_.empty() || std::isnan(t)) return {};
    const float length = stops_.back().offset - stops_.front().offset;
    if (extend_ == kRepeat || extend_ == kReflect) {
      float turns = (t - stops_.front().offset) / length;
      if (!std::isfinite(turns)) return {};
      turns =
          extend_ == kRepeat ? turns - std::floor(turns) : std::abs(std::remainder(turns, 2.0F));
      t = stops_.front().offset + turns * length;
    }
    const auto next = after(t);
    if (next == stops_.begin()) return next->color;
    const Stop& last = next[-1];
    if (next == stops_.end()) return last.color;
    const float part = (t - last.offset) / (next->offset - last.offset);
    Rgba color;
    for (int c = 0; c < 4; ++c) color[c] = last.color[c] + (next->color[c] - last.color[c]) * part;
    return color;
  }

 private:
  static constexpr std::uint32_t kRepeat = 1;
  static constexpr std::uint32_t kReflect = 2;

  struct Stop {
    float offset;
    Rgba color;
  };

  std::vector<Stop>::const_iterator after(float offset) const {
    return std::ranges::upper_bound(stops_, offset, {}, &Stop::offset);
  }

  // The colour is the same all along the direction from the first point to the third.
  float linear(Point place) const {
    const Point start = point(paint_, 4);
    const Point third = point(paint_, 12);
    const auto across = [&](Point p) {
      return (p.x - start.x) * (third.y - start.y) - (p.y - start.y) * (third.x - start.x);
    };
    const float length = across(point(paint_, 8));
    return length == 0 ? NAN : across(place) / length;
  }

  // The last of the circles between and beyond the two that passes through the place.
  float radial(Point place) const {
    const Point first = point(paint_, 4);
    const double radius = paint_.u16(8);
    const double dx = point(paint_, 10).x - first.x;
    const double dy = point(paint_, 10).y - first.y;
    const double growth = paint_.u16(14) - radius;
    const double x = place.x - first.x;
    const double y = place.y - first.y;
    const double a = dx * dx + dy * dy - growth * growth;
    const double b = x * dx + y * dy + radius * growth;
    const double c = x * x + y * y - radius * radius;
    const double root = std::copysign(std::sqrt(b * b - a * c), a);
    for (const double t : {a == 0 ? c / (2 * b) : (b + root) / a, (b - root) / a}) {
      if (std::abs(t) < 1e30 && radius + t * growth >= 0) return static_cast<float>(t);
    }
    return NAN;
  }

  // The angles are in half turns, and stored less one.
  float sweep(Point place) const {
    const Point center = point(paint_, 4);
    const float angle = std::atan2(place.y - center.y, place.x - center.x) / kPi;
    return ((angle < 0 ? angle + 1 : angle - 1) - fraction(paint_, 8)) /
           (fraction(paint_, 10) - fraction(paint_, 8));
  }

  FontBytes paint_;
  std::uint32_t extend_;
  std::vector<Stop> stops_;
};

struct Layer {
  explicit Layer(const Box& area) : box(area), pixels(area.area()) {}

  // Lays color(x, y) over what is there, as far as the mask lets it.
  template <class ColorAt>
  void fill(const GlyphBitmap& mask, const ColorAt& color_at) {
    auto coverage = mask.pixels.begin();
    for (int y = mask.box.top; y < mask.box.bottom; ++y) {
      for (int x = mask.box.left; x < mask.box.right; ++x) {
        const float part = static_cast<float>(*coverage++) / 255;
        if (part == 0) continue;
        const Rgba color = color_at(x, y);
        Rgba& pixel = pixels[box.index(x, y)];
        for (int c = 0; c < 4; ++c) pixel[c] += (color[c] - pixel[c] * color[3]) * part;
      }
    }
  }

  Box box;
  std::vector<Rgba> pixels;
};

GlyphBitmap open_mask(const Box& box) {
  return {.box = box, .pixels = std::vector<std::uint8_t>(box.area(), 255)};
}

class Painter {
 public:
  explicit Painter(const ColorFont& font) : font_(font) {}

  // The layers of version 0.
  void paint_layers(FontBytes record, const Affine& to_pixels, Layer& target) {
    for (std::uint32_t index = 0; index < record.u16(4) && work_ < kMaxWork; ++index) {
      const FontBytes layer = font_.colr.follow32(8).from(4 * (record.u16(2) + index));
      const GlyphBitmap mask = font_.outlines.fill(layer.u16(0), to_pixels, target.box);
      const Rgba color = palette_color(font_.cpal, layer.u16(2), 1);
      target.fill(mask, [&](int, int) { return color; });
      work_ += kWorkOfAPaint + std::ssize(mask.pixels);
    }
  }

  // The mask lies inside the target.
  // NOLINTNEXTLINE(misc-no-recursion): kMaxDepth bounds it.
  void paint(FontBytes node, const Affine& to_pixels, const GlyphBitmap& mask, Layer& target,
             int depth) {
    work_ += kWorkOfAPaint;
    if (depth > kMaxDepth || work_ > kMaxWork || mask.pixels.empty()) return;
    const std::uint32_t format = node.u8(0);
    if (format == 1) {
      const FontBytes list = font_.colr.follow32(18);
      for (std::uint64_t index = 0; index < node.u8(1); ++index) {
        paint(list.follow32(4 + 4 * (node.u32(2) + index)), to_pixels, mask, target, depth + 1);
      }
    } else if (format >= 2 && format <= 9) {
      fill(node, to_pixels, mask, target);
    } else if (format == 10) {
      paint(node.follow24(1), to_pixels, narrow(mask, node.u16(4), to_pixels), target, depth + 1);
    } else if (format == 11) {
      paint(find_paint(font_.colr, node.u16(1)), to_pixels, confine(mask, node.u16(1), to_pixels),
            target, depth + 1);
    } else if (format >= 12 && format <= 31) {
      paint(node.follow24(1), to_pixels * read_transform(node), mask, target, depth + 1);
    } else if (format == 32 && layers_ < kMaxLayers) {
      layers_ += 2;
      work_ += 4 * std::ssize(mask.pixels);
      const GlyphBitmap open = open_mask(mask.box);
      Layer source(mask.box);
      Layer backdrop(mask.box);
      paint(node.follow24(1), to_pixels, open, source, depth + 1);
      paint(node.follow24(5), to_pixels, open, backdrop, depth + 1);
      target.fill(mask, [&](int x, int y) {
        const std::size_t index = mask.box.index(x, y);
        return composite(node.u8(4), source.pixels[index], backdrop.pixels[index]);
      });
      layers_ -= 2;
    }
  }

 private:
  void fill(FontBytes node, const Affine& to_pixels, const GlyphBitmap& mask, Layer& target) {
    work_ += std::ssize(mask.pixels);
    if (node.u8(0) <= 3) {
      const Rgba color = palette_color(font_.cpal, node.u16(1), fraction(node, 3));
      return target.fill(mask, [&](int, int) { return color; });
    }
    const Gradient gradient(node, font_.cpal);
    const Affine to_units = to_pixels.inverse();
    target.fill(mask, [&](int x, int y) { return gradient.at(to_units({x + 0.5F, y + 0.5F})); });
  }

  GlyphBitmap narrow(const GlyphBitmap& mask, std::uint32_t glyph, const Affine& to_pixels) {
    GlyphBitmap shape = font_.outlines.fill(glyph, to_pixels, mask.box);
    work_ += std::ssize(shape.pixels);
    auto pixel = shape.pixels.begin();
    for (int y = shape.box.top; y < shape.box.bottom; ++y) {
      for (int x = shape.box.left; x < shape.box.right; ++x, ++pixel) {
        *pixel = (*pixel * mask.pixels[mask.box.index(x, y)] + 127) / 255;
      }
    }
    return shape;
  }

  // To a glyph's clip box, if it has one.
  GlyphBitmap confine(GlyphBitmap mask, std::uint32_t glyph, const Affine& to_pixels) {
    work_ += std::ssize(mask.pixels);
    const FontBytes clip = find_clip_box(font_.colr, glyph);
    if (clip.size() == 0) return mask;
    const Point low = point(clip, 1);
    const Point high = point(clip, 5);
    const Affine to_units = to_pixels.inverse();
    for (int y = mask.box.top; y < mask.box.bottom; ++y) {
      for (int x = mask.box.left; x < mask.box.right; ++x) {
        const Point at = to_units({x + 0.5F, y + 0.5F});
        if (at.x < low.x || at.x > high.x || at.y < low.y || at.y > high.y) {
          mask.pixels[mask.box.index(x, y)] = 0;
        }
      }
    }
    return mask;
  }

  const ColorFont& font_;
  std::int64_t work_ = 0;
  int layers_ = 0;
};

GlyphBitmap crop(const Layer& layer, float scale) {
  const Box& all = layer.box;
  Box box{all.right, all.bottom, all.left, all.top};
  for (int y = all.top; y < all.bottom; ++y) {
    for (int x = all.left; x < all.right; ++x) {
      if (!(layer.pixels[all.index(x, y)][3] > 0)) continue;
      box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x + 1), y + 1};
    }
  }
  if (box.empty()) return {};
  GlyphBitmap bitmap{box, true, scale, std::vector<std::uint8_t>(box.area() * 4)};
  auto next = bitmap.pixels.begin();
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      for (const float value : layer.pixels[all.index(x, y)]) {
        *next++ =
            static_cast<std::uint8_t>(value > 0 ? std::lround(std::min(value, 1.0F) * 255) : 0);
      }
    }
  }
  return bitmap;
}

}  // namespace

std::optional<GlyphBitmap> paint_color_glyph(const ColorFont& font, std::uint32_t glyph,
                                             float pixels_per_unit, Point cell) {
  const FontBytes root = find_paint(font.colr, glyph);
  const FontBytes layers = find_record(font.colr.follow32(4), font.colr.u16(2), 6, glyph);
  if (root.size() == 0 && (layers.size() == 0 || layers.u16(0) != glyph)) return {};

  // A glyph that states no box of its own gets its cell, with half an em around it.
  Point low{-cell.y / 2, -cell.y / 2};
  Point high{std::clamp(cell.x, 0.0F, 65535.0F) + cell.y / 2, cell.y * 1.5F};
  if (const FontBytes clip = find_clip_box(font.colr, glyph); clip.size() != 0) {
    low = point(clip, 1);
    high = point(clip, 5);
  }
  const float scale = scale_to_fit(std::max(high.x - low.x, high.y - low.y) * pixels_per_unit);
  const float unit = pixels_per_unit / scale;
  // Outward to whole pixels, but not for a rounding error.
  const auto up = [&](float units) { return static_cast<int>(std::ceil(units * unit - 0.01F)); };
  const Box box{-up(-low.x), -up(high.y), up(high.x), up(-low.y)};
  if (box.empty()) return GlyphBitmap();
  const Affine to_pixels{.xx = unit, .yy = -unit};
  Layer canvas(box);
  Painter painter(font);
  if (root.size() != 0) {
    painter.paint(root, to_pixels, open_mask(box), canvas, 0);
  } else {
    painter.paint_layers(layers, to_pixels, canvas);
  }
  return crop(canvas, scale);
}

}  // namespace reprise::text
