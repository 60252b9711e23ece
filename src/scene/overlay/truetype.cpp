#include <ft2build.h>

#include <algorithm>
#include <cmath>
#include <csetjmp>
#include <cstddef>
#include <cstring>
#include <mutex>
#include <new>
#include <string_view>
#include <utility>

#include FT_ADVANCES_H
#include FT_FREETYPE_H
#include FT_MODULE_H
#include FT_OUTLINE_H

#include "scene/overlay/font_bytes.h"
#include "scene/overlay/pair_kerning.h"
#include "scene/overlay/typeface.h"

#ifdef REPRISE_STATIC_FREETYPE
// From FreeType's ftmodule.h. Naming them leaves the other modules out of the link.
extern "C" const FT_Module_Class tt_driver_class, cff_driver_class, sfnt_module_class,
    psaux_module_class, psnames_module_class, ft_smooth_renderer_class;
#endif

namespace reprise {
namespace {

// Outlines come in font units, so no hinting program of the font's is ever run.
constexpr FT_Int32 kUnscaled = FT_LOAD_NO_SCALE | FT_LOAD_IGNORE_TRANSFORM;

void add_modules(FT_Library library) {
#ifdef REPRISE_STATIC_FREETYPE
  for (const FT_Module_Class* module :
       {&tt_driver_class, &cff_driver_class, &sfnt_module_class, &psaux_module_class,
        &psnames_module_class, &ft_smooth_renderer_class}) {
    FT_Add_Module(library, module);
  }
#else
  FT_Add_Default_Modules(library);  // A shared library does not export them one by one.
#endif
}

// FreeType's memory. FreeType is never told that an allocation has failed, since it then crashes in
// a CFF glyph, or goes on without a character map. The call is abandoned, and all of it is freed.
class Heap {
 public:
  Heap() = default;
  ~Heap() { clear(); }
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;

  FT_Memory memory() { return &memory_; }
  bool empty() const { return ring_.next == &ring_; }

  // Runs calls of FreeType. They must hold nothing that has a destructor.
  template <class Calls>
  void run(const Calls& calls) {
    if (setjmp(escape_) == 0) return calls();
    clear();
    throw std::bad_alloc();
  }

 private:
  struct alignas(std::max_align_t) Header {
    Header* previous;
    Header* next;
  };

  void clear() {
    for (Header* header = ring_.next; header != &ring_;) {
      ::operator delete(std::exchange(header, header->next));
    }
    ring_ = {&ring_, &ring_};
  }

  static void* allocate(FT_Memory memory, long size) {
    Heap& heap = *static_cast<Heap*>(memory->user);
    try {
      void* block = ::operator new(sizeof(Header) + static_cast<std::size_t>(size));
      auto* header = new (block) Header{&heap.ring_, heap.ring_.next};
      header->next->previous = heap.ring_.next = header;
      return header + 1;
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): a jump must not leave it.
    }
    std::longjmp(heap.escape_, 1);
  }
  static void release(FT_Memory /*memory*/, void* block) {
    Header* header = static_cast<Header*>(block) - 1;
    header->previous->next = header->next;
    header->next->previous = header->previous;
    ::operator delete(header);
  }
  static void* resize(FT_Memory memory, long old_size, long size, void* old_block) {
    void* block = allocate(memory, size);
    if (old_block == nullptr) return block;
    std::memcpy(block, old_block, static_cast<std::size_t>(std::min(old_size, size)));
    release(memory, old_block);
    return block;
  }

  FT_MemoryRec_ memory_{this, allocate, release, resize};
  Header ring_{&ring_, &ring_};
  std::jmp_buf escape_{};
};

// FreeType leaves out a table that is cut short, and would draw blanks in place of its glyphs.
Result<FontBytes> check_tables_and_find_gpos(FontBytes file) {
  const FontBytes font = file.starts_with("ttcf") ? file.from(file.u32(12)) : file;
  const Error cut{ErrorCode::BadData, "the font is truncated"};
  if (font.size() < 12 + 16 * font.u16(4)) return cut;
  FontBytes gpos;
  for (std::uint32_t index = 0; index < font.u16(4); ++index) {
    const FontBytes record = font.from(12 + 16 * index);
    if (std::uint64_t{record.u32(8)} + record.u32(12) > file.size()) return cut;
    if (record.starts_with("GPOS")) gpos = file.from(record.u32(8));
  }
  return gpos;
}

class TrueType final : public Typeface {
 public:
  TrueType(Bytes file, FontBytes gpos) : file_(std::move(file)), pairs_(gpos) {}

  bool open(std::optional<LineMetrics> lines) {
    heap_.run([&] { open_face(); });
    if (face_ == nullptr || !FT_IS_SCALABLE(face_) || face_->charmap == nullptr ||
        face_->units_per_EM == 0) {
      return false;
    }
    em_ = 1.0F / face_->units_per_EM;
    lines_ = lines.value_or(LineMetrics{face_->ascender * em_, face_->height * em_});
    return true;
  }

  float ascent() const override { return lines_.ascent; }
  float line_height() const override { return lines_.height; }

  float advance(char32_t character) const override {
    const std::lock_guard lock(mutex_);
    FT_Fixed units = 0;
    with_face(
        [&] { FT_Get_Advance(face_, FT_Get_Char_Index(face_, character), kUnscaled, &units); });
    return static_cast<float>(units) * em_;
  }

  float kerning(char32_t first, char32_t second) const override {
    const std::lock_guard lock(mutex_);
    FT_Vector units{};
    with_face([&] {
      const FT_UInt left = FT_Get_Char_Index(face_, first);
      const FT_UInt right = FT_Get_Char_Index(face_, second);
      units.x = pairs_.between(left, right);
      if (pairs_.empty()) FT_Get_Kerning(face_, left, right, FT_KERNING_UNSCALED, &units);
    });
    return static_cast<float>(units.x) * em_;
  }

  GlyphBitmap rasterize(char32_t character, float pixels_per_em, float shift) const override {
    const std::lock_guard lock(mutex_);
    bool loaded = false;
    // A damaged glyph is shown as one that the font lacks.
    with_face(
        [&] { loaded = load_outline(FT_Get_Char_Index(face_, character)) || load_outline(0); });
    if (!loaded) return {};
    FT_Outline& outline = face_->glyph->outline;
    // To 64ths of a pixel, with y down.
    const FT_Fixed scale = std::lround(double{em_} * pixels_per_em * 64 * 65536);
    const FT_Matrix matrix{scale, 0, 0, -scale};
    FT_Outline_Transform(&outline, &matrix);
    FT_Outline_Translate(&outline, std::lround(shift * 64), 0);
    FT_BBox box;
    FT_Outline_Get_CBox(&outline, &box);
    constexpr FT_Pos kFar = 64 * 32768;
    if (std::min(box.xMin, box.yMin) < -kFar || std::max(box.xMax, box.yMax) > kFar) return {};
    const auto left = static_cast<int>(box.xMin >> 6);
    const auto top = static_cast<int>(box.yMin >> 6);
    const int width = static_cast<int>((box.xMax + 63) >> 6) - left;
    const int height = static_cast<int>((box.yMax + 63) >> 6) - top;
    if (width <= 0 || height <= 0 || width > kMaxGlyphSide || height > kMaxGlyphSide) return {};

    GlyphBitmap glyph{left, top, {width, height}, std::vector<std::uint8_t>(width * height)};
    const FT_Bitmap target{.rows = static_cast<unsigned>(height),
                           .width = static_cast<unsigned>(width),
                           .pitch = -width,  // The first row has the lowest y.
                           .buffer = glyph.coverage.data(),
                           .num_grays = 256,
                           .pixel_mode = FT_PIXEL_MODE_GRAY};
    FT_Outline_Translate(&outline, -64 * left, -64 * top);
    heap_.run([&] { FT_Outline_Get_Bitmap(library_, &outline, &target); });
    return glyph;
  }

 private:
  void open_face() const {
    face_ = nullptr;
    FT_New_Library(heap_.memory(), &library_);
    add_modules(library_);
    FT_New_Memory_Face(library_, reinterpret_cast<const FT_Byte*>(file_.data()),
                       static_cast<FT_Long>(file_.size()), 0, &face_);
  }

  template <class Calls>
  void with_face(const Calls& calls) const {
    heap_.run([&] {
      if (heap_.empty()) open_face();  // Again, after a lack of memory.
      calls();
    });
  }

  bool load_outline(FT_UInt glyph) const {
    return FT_Load_Glyph(face_, glyph, kUnscaled) == 0 &&
           face_->glyph->format == FT_GLYPH_FORMAT_OUTLINE;
  }

  Bytes file_;
  PairKerning pairs_;
  mutable std::mutex mutex_;  // For calls of FreeType.
  mutable Heap heap_;
  // Both lie in the heap, and hold nothing else.
  mutable FT_Library library_ = nullptr;
  mutable FT_Face face_ = nullptr;
  float em_ = 0;  // Of one font unit.
  LineMetrics lines_;
};

}  // namespace

Result<std::shared_ptr<const Typeface>> load_truetype(Bytes file,
                                                      std::optional<LineMetrics> lines) {
  if (file.empty()) return Error{ErrorCode::BadData, "the font is empty"};
  const FontBytes bytes(file.text());
  if (bytes.starts_with("wOF")) {
    return Error{ErrorCode::Unsupported, "the font is a WOFF file: convert it to TTF or OTF"};
  }
  if (bytes.u32(0) != 0x10000 && !bytes.starts_with("OTTO") && !bytes.starts_with("true") &&
      !bytes.starts_with("ttcf")) {
    return Error{ErrorCode::BadData, "not a TrueType or OpenType font"};
  }
  const Result<FontBytes> gpos = check_tables_and_find_gpos(bytes);
  if (!gpos) return gpos.error();
  auto typeface = std::make_shared<TrueType>(std::move(file), *gpos);
  if (!typeface->open(lines)) {
    return Error{ErrorCode::BadData,
                 "the font is damaged, or lacks outlines, metrics or a Unicode map"};
  }
  return typeface;
}

}  // namespace reprise
