#include "scene/environment/radiance.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>

namespace reprise {
namespace {

constexpr std::uint32_t kKeptWidth = 2048;
constexpr std::uint32_t kKeptHeight = 1024;
constexpr std::size_t kMostHeaderBytes = 65536;

using Rgbe = std::array<std::uint8_t, 4>;

[[noreturn]] void damaged(std::string cause) { refuse(ErrorCode::BadData, std::move(cause)); }

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string_view take_line(std::string_view& header) {
  const std::size_t end = header.find('\n');
  if (end == std::string_view::npos) damaged("its header is truncated, or longer than 64 KiB");
  return trimmed(std::exchange(header, header.substr(end + 1)).substr(0, end));
}

struct Axis {
  char name = 0;
  bool rising = false;
  std::uint64_t size = 0;
};

// Such as "-Y 512".
Axis take_axis(std::string_view& line) {
  if (!line.starts_with('-') && !line.starts_with('+')) return {};
  if (line.size() < 2) return {};
  Axis axis{.name = line[1], .rising = line[0] == '+'};
  line = trimmed(line.substr(2));
  const char* begin = std::to_address(line.begin());
  const char* end = std::from_chars(begin, std::to_address(line.end()), axis.size).ptr;
  line = trimmed(line.substr(end - begin));
  return axis;
}

struct Header {
  Axis rows;
  Axis columns;
  std::size_t bytes = 0;
};

Header read_header(std::string_view file) {
  if (!file.starts_with("#?")) damaged("not a Radiance .hdr picture: it does not start with #?");
  const std::string_view start = file.substr(0, kMostHeaderBytes);
  std::string_view rest = start;
  for (std::string_view line = take_line(rest); !line.empty(); line = take_line(rest)) {
    if (line.starts_with("FORMAT=") && trimmed(line.substr(7)) != "32-bit_rle_rgbe") {
      refuse(ErrorCode::Unsupported, "its FORMAT is not 32-bit_rle_rgbe");
    }
  }
  std::string_view line = take_line(rest);
  const Header header{take_axis(line), take_axis(line), start.size() - rest.size()};
  if (header.rows.name == 'X' && header.columns.name == 'Y') {
    refuse(ErrorCode::Unsupported, "it is stored by columns; save it by rows");
  }
  if (header.rows.name != 'Y' || header.columns.name != 'X' || header.rows.size == 0 ||
      header.columns.size == 0 || !line.empty()) {
    damaged("its header is not followed by a size, such as -Y 512 +X 1024");
  }
  if (header.columns.size > limits::kPanoramaWidth || header.rows.size > limits::kPanoramaHeight) {
    refuse(ErrorCode::TooLarge,
           fmt::format("it is {} x {} pixels; the limit is {} x {}", header.columns.size,
                       header.rows.size, limits::kPanoramaWidth, limits::kPanoramaHeight));
  }
  return header;
}

class Rows {
 public:
  explicit Rows(std::string_view data) : data_(data) {}

  void read(std::span<Rgbe> row) {
    ++number_;
    const bool by_channel = row.size() >= 8 && data_.size() >= 4 && data_.starts_with("\2\2") &&
                            static_cast<std::uint8_t>(data_[2]) < 128;
    if (!by_channel) return read_pixels(row);
    const std::uint8_t* start = take(4);
    if (start[2] * 256U + start[3] != row.size()) fail("has the wrong length");
    for (int channel = 0; channel < 4; ++channel) read_channel(row, channel);
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    damaged(fmt::format("row {} {}", number_, cause));
  }

  const std::uint8_t* take(std::size_t count) {
    if (count > data_.size()) damaged(fmt::format("it is truncated in row {}", number_));
    return reinterpret_cast<const std::uint8_t*>(std::exchange(data_, data_.substr(count)).data());
  }

  void read_channel(std::span<Rgbe> row, int channel) {
    while (!row.empty()) {
      const std::size_t code = *take(1);
      const bool repeats = code > 128;
      const std::size_t count = repeats ? code - 128 : code;
      if (count == 0 || count > row.size()) fail("has a run that is empty or too long");
      const std::uint8_t* values = take(repeats ? 1 : count);
      for (std::size_t i = 0; i < count; ++i) row[i][channel] = values[repeats ? 0 : i];
      row = row.subspan(count);
    }
  }

  // Whole pixels, among which (1, 1, 1, n) repeats the last one; a second such counts in 256s.
  void read_pixels(std::span<Rgbe> row) {
    std::size_t unit = 1;
    for (std::size_t at = 0; at < row.size();) {
      Rgbe pixel{};
      std::memcpy(pixel.data(), take(4), 4);
      if (pixel[0] != 1 || pixel[1] != 1 || pixel[2] != 1) {
        row[at++] = pixel;
        unit = 1;
        continue;
      }
      const std::size_t count = pixel[3] * unit;
      if (at == 0 || unit > 256 || count > row.size() - at)
        fail("has a run that is too long, or repeats nothing");
      std::fill_n(&row[at], count, row[at - 1]);
      at += count;
      unit *= 256;
    }
  }

  std::string_view data_;
  std::uint32_t number_ = 0;
};

// Which kept pixel each of the file's goes into, and its share of that.
std::vector<std::pair<std::uint32_t, float>> places(const Axis& axis, bool reversed,
                                                    std::uint32_t kept) {
  std::vector<std::pair<std::uint32_t, float>> all(axis.size);
  std::vector<float> counts(kept);
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i].first = (reversed ? axis.size - 1 - i : i) * kept / axis.size;
    ++counts[all[i].first];
  }
  for (auto& [place, share] : all) share = 1 / counts[place];
  return all;
}

}  // namespace

Panorama read_radiance(const Job& job, const Bytes& file) {
  const Header header = read_header(file.text());
  Panorama panorama{.width = std::min<std::uint32_t>(header.columns.size, kKeptWidth),
                    .height = std::min<std::uint32_t>(header.rows.size, kKeptHeight)};
  panorama.pixels.resize(std::size_t{panorama.width} * panorama.height);
  std::array<float, 256> scales{};
  // No sum of such values overflows, and the brightest sun is far below them.
  for (int exponent = 1; exponent < 256; ++exponent)
    scales[exponent] = std::ldexp(1.0F, std::min(exponent - 136, 32));

  const auto columns = places(header.columns, !header.columns.rising, panorama.width);
  Rows rows(file.text().substr(header.bytes));
  std::vector<Rgbe> row(columns.size());
  for (const auto& [y, row_share] : places(header.rows, header.rows.rising, panorama.height)) {
    job.check_cancelled();
    rows.read(row);
    for (std::size_t i = 0; i < row.size(); ++i) {
      const auto [red, green, blue, exponent] = row[i];
      const Vec3 color = {static_cast<float>(red), static_cast<float>(green),
                          static_cast<float>(blue)};
      Vec3& sum = panorama.pixels[y * panorama.width + columns[i].first];
      sum = sum + color * (scales[exponent] * row_share * columns[i].second);
    }
  }
  return panorama;
}

}  // namespace reprise
