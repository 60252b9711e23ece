#include "text/typeface.h"

#include <hb-ot.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <new>
#include <span>
#include <utility>

#include "text/bitmap_glyph.h"
#include "text/color_glyph.h"
#include "text/unicode.h"

namespace reprise::text {
namespace {

// The table directory. The libraries leave out a table that is cut short, and would draw blanks.
Result<FontBytes> find_directory(FontBytes file, std::uint32_t index) {
  if (file.size() == 0) return Error{ErrorCode::BadData, "the font is empty"};
  if (file.starts_with("wOF")) {
    return Error{ErrorCode::Unsupported, "the font is a WOFF file: convert it to TTF or OTF"};
  }
  const bool is_collection = file.starts_with("ttcf");
  if (file.u32(0) != 0x10000 && !file.starts_with("OTTO") && !file.starts_with("true") &&
      !is_collection) {
    return Error{ErrorCode::BadData, "not a TrueType or OpenType font"};
  }
  const Error cut{ErrorCode::BadData, "the font is truncated"};
  if (file.size() < 12) return cut;
  if (const std::uint32_t count = is_collection ? file.u32(8) : 1; index >= count) {
    return Error{ErrorCode::InvalidArgument,
                 "the font's index must be below " + std::to_string(count)};
  }
  const FontBytes font = is_collection ? file.from(file.u32(12 + 4 * index)) : file;
  if (font.size() < 12 + 16 * font.u16(4)) return cut;
  for (std::uint32_t table = 0; table < font.u16(4); ++table) {
    const FontBytes record = font.from(12 + 16 * table);
    if (std::uint64_t{record.u32(8)} + record.u32(12) > file.size()) return cut;
  }
  return font;
}

FontBytes find_table(FontBytes file, FontBytes directory, std::string_view tag) {
  for (std::uint32_t table = 0; table < directory.u16(4); ++table) {
    const FontBytes record = directory.from(12 + 16 * table);
    if (record.starts_with(tag)) return file.from(record.u32(8));
  }
  return {};
}

std::shared_ptr<hb_font_t> make_shaper(const Bytes& file, const TypefaceOptions& options) {
  std::vector<hb_variation_t> variations;
  variations.reserve(options.axes.size());
  for (const Axis& axis : options.axes) {
    variations.push_back({hb_tag_from_string(axis.tag.c_str(), -1), axis.value});
  }
  hb_blob_t* blob =
      hb_blob_create(reinterpret_cast<const char*>(file.data()), static_cast<unsigned>(file.size()),
                     HB_MEMORY_MODE_READONLY, nullptr, nullptr);
  hb_face_t* face = hb_face_create(blob, options.index);
  hb_font_t* font = hb_font_create(face);
  const bool failed =
      blob == hb_blob_get_empty() || face == hb_face_get_empty() || font == hb_font_get_empty();
  hb_face_destroy(face);
  hb_blob_destroy(blob);
  std::shared_ptr<hb_font_t> shaper(font, hb_font_destroy);
  if (failed) throw std::bad_alloc();

  if (!variations.empty()) hb_font_set_variations(font, variations.data(), variations.size());
  // With coordinates, even the default ones, shaping is slower.
  unsigned count = 0;
  const int* coordinates = hb_font_get_var_coords_normalized(font, &count);
  if (count != 0 && std::all_of(coordinates, coordinates + count, std::logical_not())) {
    hb_font_set_var_coords_normalized(font, nullptr, 0);
  }
  hb_font_make_immutable(font);
  return shaper;
}

}  // namespace

Result<std::shared_ptr<const Typeface>> Typeface::load(Bytes file, const TypefaceOptions& options) {
  const FontBytes bytes(file.text());
  const std::uint32_t index = options.index & 0xFFFFU;
  const Result<FontBytes> directory = find_directory(bytes, index);
  if (!directory) return directory.error();
  const auto table = [&](std::string_view tag) { return find_table(bytes, *directory, tag); };

  const auto typeface = std::make_shared<Typeface>();
  typeface->file_ = std::move(file);
  typeface->shaper_ = make_shaper(typeface->file_, options);
  hb_font_t* font = typeface->shaper();
  unsigned axes = 0;
  const float* coordinates = hb_font_get_var_coords_design(font, &axes);
  typeface->outlines_.emplace(typeface->file_, index, std::span(coordinates, axes));
  typeface->colr_ = table("COLR");
  typeface->cpal_ = table("CPAL");
  typeface->has_pictures_ = table("CBDT").size() != 0 || table("sbix").size() != 0;
  const bool has_outlines = table("glyf").size() + table("CFF ").size() + table("CFF2").size() != 0;
  if (!typeface->has_pictures_ &&
      (!has_outlines || (options.check_outlines && !typeface->outlines_->are_readable()))) {
    return Error{ErrorCode::BadData,
                 "the font is damaged, or lacks outlines, metrics or a Unicode map"};
  }

  const float em = 1.0F / static_cast<float>(hb_face_get_upem(hb_font_get_face(font)));
  hb_font_extents_t extents{};
  hb_font_get_h_extents(font, &extents);
  typeface->ems_per_unit_ = em;
  typeface->lines_ = options.lines.value_or(LineMetrics{
      extents.ascender * em, (extents.ascender - extents.descender + extents.line_gap) * em});
  return std::shared_ptr<const Typeface>(typeface);
}

bool Typeface::has(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(shaper(), character, &glyph) != 0;
}

bool Typeface::covers(std::u32string_view cluster) const {
  hb_codepoint_t base = cluster.front();
  // HarfBuzz makes the other spaces from the plain one, and composes where a font lacks a mark.
  if (!has(base) && !(is_space(base) && has(' '))) return false;
  for (const char32_t character : cluster.substr(1)) {
    if (is_invisible(character) || has(character)) continue;
    const bool composes =
        hb_unicode_compose(hb_unicode_funcs_get_default(), base, character, &base) != 0;
    if (!composes || !has(base)) return false;
  }
  return true;
}

bool Typeface::joins(std::u32string_view cluster) const {
  const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer(hb_buffer_create(),
                                                                    hb_buffer_destroy);
  hb_buffer_set_content_type(buffer.get(), HB_BUFFER_CONTENT_TYPE_UNICODE);
  for (const char32_t character : cluster) hb_buffer_add(buffer.get(), character, 0);
  hb_buffer_set_direction(buffer.get(), HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer.get(), HB_SCRIPT_COMMON);
  hb_buffer_set_flags(buffer.get(), HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
  hb_shape(shaper(), buffer.get(), nullptr, 0);
  return hb_buffer_get_length(buffer.get()) == 1;
}

GlyphBitmap Typeface::rasterize(std::uint32_t glyph, float pixels_per_em, float shift) const {
  const float pixels_per_unit = pixels_per_em * ems_per_unit_;
  if (colr_.size() != 0) {
    auto painted = paint_color_glyph(
        {colr_, cpal_, *outlines_}, glyph, pixels_per_unit,
        {static_cast<float>(hb_font_get_glyph_h_advance(shaper(), glyph)), 1 / ems_per_unit_});
    if (painted) return std::move(*painted);
  }
  if (has_pictures_) {
    if (auto picture = scale_bitmap_glyph(shaper(), glyph, pixels_per_unit)) {
      return std::move(*picture);
    }
  }
  const Affine to_pixels{.xx = pixels_per_unit, .yy = -pixels_per_unit, .dx = shift};
  std::optional<Box> box = outlines_->bounds(glyph, to_pixels);
  if (!box) box = outlines_->bounds(glyph = 0, to_pixels);
  if (!box) return {};
  const float scale = scale_to_fit(static_cast<float>(std::max(box->width(), box->height())));
  const auto shrunk = [&](int edge) { return static_cast<int>(std::floor(edge / scale)); };
  const Box room{shrunk(box->left), shrunk(box->top), shrunk(box->left) + GlyphBitmap::kMaxSide,
                 shrunk(box->top) + GlyphBitmap::kMaxSide};
  GlyphBitmap bitmap =
      outlines_->fill(glyph, Affine{.xx = 1 / scale, .yy = 1 / scale} * to_pixels, room);
  bitmap.scale = scale;
  return bitmap;
}

}  // namespace reprise::text
