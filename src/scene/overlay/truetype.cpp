#include <string_view>
#include <utility>

#include "scene/overlay/typeface.h"

#define STBTT_STATIC
#define STBTT_assert(condition) static_cast<void>(0)  // A strange font must not abort the host.
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

namespace reprise {
namespace {

const unsigned char* bytes_of(const Bytes& file) {
  return reinterpret_cast<const unsigned char*>(file.data());
}

// Zero past the end.
std::uint64_t big_endian(const Bytes& file, std::uint64_t offset, int bytes) {
  if (offset + bytes > file.size()) return 0;
  std::uint64_t value = 0;
  for (int i = 0; i < bytes; ++i) value = value << 8 | bytes_of(file)[offset + i];
  return value;
}

// stb never learns the file's size, so a truncated file has to be caught first.
bool tables_fit(const Bytes& file, std::uint64_t start) {
  const std::uint64_t first_record = start + 12;
  const std::uint64_t records_end = first_record + 16 * big_endian(file, start + 4, 2);
  if (records_end > file.size()) return false;
  for (std::uint64_t record = first_record; record < records_end; record += 16) {
    if (big_endian(file, record + 8, 4) + big_endian(file, record + 12, 4) > file.size()) {
      return false;
    }
  }
  return true;
}

class TrueType final : public Typeface {
 public:
  TrueType(Bytes file, const stbtt_fontinfo& info, std::optional<LineMetrics> lines)
      : file_(std::move(file)), info_(info), em_(stbtt_ScaleForMappingEmToPixels(&info_, 1)) {
    int ascent = 0;
    int descent = 0;
    int gap = 0;
    stbtt_GetFontVMetrics(&info_, &ascent, &descent, &gap);
    lines_ = lines.value_or(LineMetrics{ascent * em_, (ascent - descent + gap) * em_});
  }

  float ascent() const override { return lines_.ascent; }
  float line_height() const override { return lines_.height; }

  float advance(char32_t character) const override {
    int units = 0;
    stbtt_GetCodepointHMetrics(&info_, character, &units, nullptr);
    return units * em_;
  }

  float kerning(char32_t first, char32_t second) const override {
    return stbtt_GetCodepointKernAdvance(&info_, first, second) * em_;
  }

  GlyphBitmap rasterize(char32_t character, float pixels_per_em, float shift) const override {
    const float scale = em_ * pixels_per_em;
    GlyphBitmap glyph;
    int right = 0;
    int bottom = 0;
    stbtt_GetCodepointBitmapBoxSubpixel(&info_, character, scale, scale, shift, 0, &glyph.left,
                                        &glyph.top, &right, &bottom);
    const int width = right - glyph.left;
    const int height = bottom - glyph.top;
    if (width <= 0 || height <= 0 || width > kMaxGlyphSide || height > kMaxGlyphSide) return {};
    glyph.size = {width, height};
    glyph.coverage.resize(width * height);
    stbtt_MakeCodepointBitmapSubpixel(&info_, glyph.coverage.data(), width, height, width, scale,
                                      scale, shift, 0, character);
    return glyph;
  }

 private:
  Bytes file_;
  stbtt_fontinfo info_;
  float em_;  // Of one font unit.
  LineMetrics lines_;
};

}  // namespace

Result<std::shared_ptr<const Typeface>> load_truetype(Bytes file,
                                                      std::optional<LineMetrics> lines) {
  if (file.empty()) return Error{ErrorCode::BadData, "the font is empty"};
  if (file.text().starts_with("wOF")) {
    return Error{ErrorCode::Unsupported, "the font is a WOFF file: convert it to TTF or OTF"};
  }
  const int start = file.size() < 16 ? -1 : stbtt_GetFontOffsetForIndex(bytes_of(file), 0);
  if (start < 0) return Error{ErrorCode::BadData, "not a TrueType or OpenType font"};
  if (!tables_fit(file, start)) return Error{ErrorCode::BadData, "the font is truncated"};
  stbtt_fontinfo info;
  if (stbtt_InitFont(&info, bytes_of(file), start) == 0 ||
      big_endian(file, info.head + 18, 2) == 0) {  // Its units to the em.
    return Error{ErrorCode::BadData, "the font lacks outlines, metrics or a Unicode map"};
  }
  return std::make_shared<const TrueType>(std::move(file), info, lines);
}

}  // namespace reprise
