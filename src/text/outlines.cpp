#include "text/outlines.h"

#include <ft2build.h>

#include <algorithm>
#include <cmath>
#include <csetjmp>
#include <cstddef>
#include <cstring>
#include <mutex>
#include <new>
#include <utility>

#include FT_FREETYPE_H
#include FT_MODULE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H

#ifdef REPRISE_STATIC_FREETYPE
// From FreeType's ftmodule.h. Naming them leaves the other modules out of the link.
extern "C" const FT_Module_Class tt_driver_class, cff_driver_class, sfnt_module_class,
    psaux_module_class, psnames_module_class, ft_smooth_renderer_class;
#endif

namespace reprise::text {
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

// To 64ths of a pixel, within what FreeType's rasteriser takes.
FT_Pos to_subpixels(float pixels) {
  constexpr float kFar = 30000;
  return std::lround((pixels > -kFar ? std::min(pixels, kFar) : -kFar) * 64);
}

}  // namespace

struct Outlines::State {
  Bytes file;
  int index = 0;
  std::vector<FT_Fixed> coordinates;
  std::mutex mutex;  // For all below.
  Heap heap;
  // Both lie in the heap, and hold nothing else.
  FT_Library library = nullptr;
  FT_Face face = nullptr;

  // At the first call, and again after a lack of memory.
  bool open() {
    heap.run([&] {
      if (!heap.empty()) return;
      face = nullptr;
      FT_New_Library(heap.memory(), &library);
      add_modules(library);
      FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file.data()),
                         static_cast<FT_Long>(file.size()), index, &face);
      if (face == nullptr || coordinates.empty()) return;
      FT_Set_Var_Design_Coordinates(face, static_cast<FT_UInt>(coordinates.size()),
                                    coordinates.data());
    });
    return face != nullptr && FT_IS_SCALABLE(face);
  }

  // Leaves the outline in the face's slot.
  std::optional<Box> load(std::uint32_t glyph, const Affine& to_pixels) {
    if (!open()) return {};
    FT_Error error = 0;
    heap.run([&] { error = FT_Load_Glyph(face, glyph, kUnscaled); });
    if (error != 0 || face->glyph->format != FT_GLYPH_FORMAT_OUTLINE) return {};
    FT_Outline& outline = face->glyph->outline;
    for (FT_Vector& point : std::span(outline.points, outline.n_points)) {
      const Point at = to_pixels({static_cast<float>(point.x), static_cast<float>(point.y)});
      point = {to_subpixels(at.x), to_subpixels(at.y)};
    }
    FT_BBox box;
    FT_Outline_Get_CBox(&outline, &box);
    return Box{static_cast<int>(box.xMin >> 6), static_cast<int>(box.yMin >> 6),
               static_cast<int>((box.xMax + 63) >> 6), static_cast<int>((box.yMax + 63) >> 6)};
  }
};

Outlines::Outlines(Bytes file, int index, std::span<const float> coordinates)
    : state_(std::make_unique<State>()) {
  state_->file = std::move(file);
  state_->index = index;
  for (const float value : coordinates) state_->coordinates.push_back(std::lround(value * 65536));
}

Outlines::~Outlines() = default;

bool Outlines::are_readable() const {
  const std::lock_guard lock(state_->mutex);
  return state_->open() && state_->face->charmap != nullptr && state_->face->units_per_EM != 0;
}

std::optional<Box> Outlines::bounds(std::uint32_t glyph, const Affine& to_pixels) const {
  const std::lock_guard lock(state_->mutex);
  return state_->load(glyph, to_pixels);
}

GlyphBitmap Outlines::fill(std::uint32_t glyph, const Affine& to_pixels, const Box& within) const {
  State& state = *state_;
  const std::lock_guard lock(state.mutex);
  const Box box = state.load(glyph, to_pixels).value_or(Box()) & within;
  if (box.empty()) return {};
  GlyphBitmap bitmap{.box = box, .pixels = std::vector<std::uint8_t>(box.area())};
  const FT_Bitmap target{.rows = static_cast<unsigned>(box.height()),
                         .width = static_cast<unsigned>(box.width()),
                         .pitch = -box.width(),  // The first row has the lowest y.
                         .buffer = bitmap.pixels.data(),
                         .num_grays = 256,
                         .pixel_mode = FT_PIXEL_MODE_GRAY};
  FT_Outline& outline = state.face->glyph->outline;
  FT_Outline_Translate(&outline, FT_Pos{-64} * box.left, FT_Pos{-64} * box.top);
  state.heap.run([&] { FT_Outline_Get_Bitmap(state.library, &outline, &target); });
  return bitmap;
}

}  // namespace reprise::text
