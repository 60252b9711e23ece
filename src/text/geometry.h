#pragma once

#include <algorithm>
#include <cstddef>

namespace reprise::text {

struct Point {
  float x = 0;
  float y = 0;
};

struct Affine {
  float xx = 1;
  float yx = 0;
  float xy = 0;
  float yy = 1;
  float dx = 0;
  float dy = 0;

  Point operator()(Point p) const { return {xx * p.x + xy * p.y + dx, yx * p.x + yy * p.y + dy}; }

  // `inner` is applied first.
  Affine operator*(const Affine& inner) const {
    const Point origin = (*this)({inner.dx, inner.dy});
    return {xx * inner.xx + xy * inner.yx,
            yx * inner.xx + yy * inner.yx,
            xx * inner.xy + xy * inner.yy,
            yx * inner.xy + yy * inner.yy,
            origin.x,
            origin.y};
  }

  Affine inverse() const {
    const float d = xx * yy - xy * yx;
    return {yy / d, -yx / d, -xy / d, xx / d, (xy * dy - yy * dx) / d, (yx * dx - xx * dy) / d};
  }
};

// In pixels, with y down. Right and bottom lie outside.
struct Box {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  int width() const { return right - left; }
  int height() const { return bottom - top; }
  bool empty() const { return right <= left || bottom <= top; }
  std::size_t area() const { return empty() ? 0 : static_cast<std::size_t>(width()) * height(); }
  // Of a pixel, in rows that fill the box.
  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y - top) * width() + (x - left);
  }

  Box operator&(const Box& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
};

}  // namespace reprise::text
