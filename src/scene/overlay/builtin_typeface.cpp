#include <algorithm>
#include <charconv>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>

#include "scene/overlay/builtin_glyphs.h"
#include "scene/overlay/typeface.h"

namespace reprise {
namespace {

// In the units of BuiltinGlyph.
constexpr float kEm = 100;
constexpr float kPenRadius = 4.3F;
constexpr float kDotRadius = 5.8F;
constexpr float kSideBearing = 9.5F;
constexpr float kSmallHeight = 44;
constexpr float kCapitalHeight = 62;

struct Segment {
  glm::vec2 from;
  glm::vec2 to;
  float radius;
};

// Turns a glyph's path into straight segments.
class PathReader {
 public:
  PathReader(std::string_view path, glm::vec2 offset, std::vector<Segment>& segments)
      : rest_(path), offset_(offset), segments_(segments) {}

  void read() {
    while (!rest_.empty()) {
      const char command = rest_.front();
      rest_.remove_prefix(1);
      if (command == 'M' || command == 'D') pen_ = point();
      if (command == 'D') segments_.push_back({pen_, pen_, kDotRadius});
      if (command == 'L') line_to(point());
      if (command == 'C') curve();
      if (command == 'A' || command == 'O') arc(command == 'A');
    }
  }

 private:
  float number() {
    if (rest_.starts_with(' ')) rest_.remove_prefix(1);
    int value = 0;
    const char* end = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value).ptr;
    rest_.remove_prefix(end - rest_.data());
    return value;
  }

  glm::vec2 pair() { return glm::vec2{number(), number()}; }
  glm::vec2 point() { return pair() + offset_; }

  void line_to(glm::vec2 to) {
    segments_.push_back({pen_, to, kPenRadius});
    pen_ = to;
  }

  void curve() {
    constexpr int kSteps = 20;
    const glm::vec2 p[] = {pen_, point(), point(), point()};
    for (int step = 1; step <= kSteps; ++step) {
      const float t = static_cast<float>(step) / kSteps;
      const float s = 1 - t;
      line_to(s * s * s * p[0] + 3 * s * s * t * p[1] + 3 * s * t * t * p[2] + t * t * t * p[3]);
    }
  }

  void arc(bool joined) {
    constexpr int kSteps = 48;
    const glm::vec2 centre = point();
    const glm::vec2 radii = pair();
    const glm::vec2 angles = glm::radians(pair());
    for (int step = 0; step <= kSteps; ++step) {
      const float angle = glm::mix(angles[0], angles[1], static_cast<float>(step) / kSteps);
      const glm::vec2 to = centre + radii * glm::vec2(std::cos(angle), std::sin(angle));
      if (step == 0 && !joined) pen_ = to;
      line_to(to);
    }
  }

  std::string_view rest_;
  glm::vec2 offset_;
  std::vector<Segment>& segments_;
  glm::vec2 pen_{0};
};

// Moves the baseline and the tops of small letters and capitals onto pixel edges, which keeps small
// text sharp. Returns pixels above the baseline.
float fit_height(float y, float scale) {
  const float radius = kPenRadius * scale;
  const auto fitted = [&](float top) {
    return std::round((top + 2 * kPenRadius) * scale) - radius;
  };
  const float small = fitted(kSmallHeight);
  if (y <= kSmallHeight) return glm::mix(radius, small, y / kSmallHeight);
  const float capital = fitted(kCapitalHeight);
  if (y >= kCapitalHeight) return capital + (y - kCapitalHeight) * scale;
  return glm::mix(small, capital, (y - kSmallHeight) / (kCapitalHeight - kSmallHeight));
}

glm::ivec2 first_pixel(const Segment& segment) {
  return glm::floor(glm::min(segment.from, segment.to) - segment.radius);
}

glm::ivec2 end_pixel(const Segment& segment) {
  return glm::ceil(glm::max(segment.from, segment.to) + segment.radius);
}

void paint(const Segment& segment, GlyphBitmap& glyph) {
  const glm::vec2 along = segment.to - segment.from;
  const float squared_length = std::max(glm::dot(along, along), 1e-6F);
  const glm::ivec2 first = first_pixel(segment);
  const glm::ivec2 end = end_pixel(segment);
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) {
      const glm::vec2 offset = glm::vec2(x, y) + 0.5F - segment.from;
      const float t = std::clamp(glm::dot(offset, along) / squared_length, 0.0F, 1.0F);
      const float inside = segment.radius + 0.5F - glm::length(offset - t * along);
      std::uint8_t& pixel = glyph.coverage[(y - glyph.top) * glyph.size.width + x - glyph.left];
      pixel = std::max<long>(pixel, std::lround(std::clamp(inside, 0.0F, 1.0F) * 255));
    }
  }
}

class BuiltinTypeface final : public Typeface {
 public:
  float ascent() const override { return 0.98F; }
  float line_height() const override { return 1.25F; }

  float advance(char32_t character) const override {
    return (builtin_glyph(character).width + 2 * kSideBearing) / kEm;
  }

  float kerning(char32_t first, char32_t second) const override {
    const auto is = [](char32_t character, std::u32string_view any) {
      return any.find(character) != std::u32string_view::npos;
    };
    const bool tucks_under = is(first, U"FPTVWY") && is(second, U"AJacdegoqs.,");
    const bool leans_over = is(first, U"AL") && is(second, U"TVWY");
    return tucks_under || leans_over ? -0.07F : 0;
  }

  GlyphBitmap rasterize(char32_t character, float pixels_per_em, float shift) const override {
    const BuiltinGlyph shape = builtin_glyph(character);
    std::vector<Segment> segments;
    PathReader(shape.path, {0, 0}, segments).read();
    PathReader(shape.accent, {shape.accent_x, shape.accent_y}, segments).read();
    if (segments.empty()) return {};

    const float scale = pixels_per_em / kEm;
    glm::ivec2 first(kMaxGlyphSide);
    glm::ivec2 end(-kMaxGlyphSide);
    for (Segment& segment : segments) {
      for (glm::vec2* point : {&segment.from, &segment.to}) {
        *point = {(point->x + kSideBearing) * scale + shift, -fit_height(point->y, scale)};
      }
      segment.radius *= scale;
      first = glm::min(first, first_pixel(segment));
      end = glm::max(end, end_pixel(segment));
    }
    GlyphBitmap glyph{.left = first.x, .top = first.y, .size = {end.x - first.x, end.y - first.y}};
    glyph.coverage.resize(glyph.size.width * glyph.size.height);
    for (const Segment& segment : segments) paint(segment, glyph);
    return glyph;
  }
};

}  // namespace

std::shared_ptr<const Typeface> make_builtin_typeface() {
  return std::make_shared<const BuiltinTypeface>();
}

}  // namespace reprise
