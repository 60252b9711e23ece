#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "render/audience.h"
#include "render/materials.h"
#include "rhi/command_list.h"
#include "scene/snapshot.h"

namespace reprise::render {

// Decides the finest mip level that the GPU has of each of the models' textures: the finest that
// any view can show, within a budget. Thread: the Render role.
class Residency {
 public:
  enum class Purpose {
    Show,     // The list is its view's latest frame.
    Prepare,  // It is not drawn.
    Capture,
  };

  // One of a snapshot's models.
  struct Bound {
    std::span<const GpuMaterial> materials;
    std::span<const rhi::TextureHandle> textures;  // In the model's order.
  };

  // These match a snapshot's `models` and `textures`.
  struct Bindings {
    std::vector<Bound> models;
    std::vector<rhi::TextureHandle> replacements;
  };

  explicit Residency(std::uint64_t budget_bytes) : budget_(budget_bytes) {}

  void add(rhi::TextureHandle handle, const Texture& texture);
  void remove(rhi::TextureHandle handle);

  void follow(const Audience& audience);
  // When no frame follows soon: gives up what is kept only in case the next one needs it.
  void rest();
  // Whether the next list would free levels.
  bool has_surplus();
  // For every list. True if finer levels are still on their way.
  bool record(const Snapshot& snapshot, const Bindings& bindings, Purpose purpose,
              rhi::CommandList& list);

 private:
  struct Image {
    std::uint64_t bytes_from(int first) const;

    rhi::TextureHandle handle;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    int levels = 0;
    TextureEncoding encoding = TextureEncoding::Rgba8;
    int coarsest = 0;  // That it ever starts with.
    int level = 0;     // As the device has been told.
    int planned = 0;
    bool is_new = true;
    rhi::Ticket ticket;  // Of its finer levels.

    std::uint64_t listed_in = 0;  // The last round whose snapshot had it.
    // In that round: the texels of its first level along a pixel, where they are fewest. Negative
    // if no item has it.
    float texels = -1;
    bool has_need = false;

    int for_shown = 0;  // These are `plan`'s.
    int for_hidden = 0;
    int for_capture = 0;
  };
  // What one view needs of one image.
  struct Need {
    rhi::TextureHandle texture;
    int level = 0;
    int enough = 0;       // For its latest list; it may be coarser.
    int spare_lists = 0;  // In a row for which it has been.
    bool is_drawn = false;
  };
  struct View {
    std::vector<Need> needs;
    bool is_hidden = false;
  };

  Image* find(rhi::TextureHandle handle);
  void measure(const Snapshot& snapshot, const Bindings& bindings, bool strict);
  void enlist(rhi::TextureHandle handle);
  void ask(const ModelData& data, const Bound& model, const GpuMaterial& material,
           std::array<float, 2> uv_per_pixel, const UvTransform* animated_uvs);
  void ask(rhi::TextureHandle handle, const Texture& texture, const TextureUse& use,
           std::array<float, 2> uv_per_pixel, const UvTransform* animated_uvs);
  void update(View& view, Size size, bool in_play);
  void update_capture();
  void forget_capture();
  void plan();
  void fit_budget();

  std::uint64_t budget_;
  std::uint64_t short_budget_ = 0;  // Above zero, it stands in for the other.
  std::uint32_t trims_ = 0;
  bool is_short_ = false;
  bool drops_hidden_ = false;  // In the next plan.
  bool needs_plan_ = false;
  bool has_surplus_ = false;
  std::vector<Image> images_;  // By the handle's slot.
  std::map<std::uint32_t, View> views_;
  std::vector<Need> capture_;  // Of the latest one, since captures often come in runs.
  std::uint64_t captured_in_ = 0;
  std::uint64_t round_ = 0;

  // Members only so that they keep their capacity.
  std::vector<Image*> listed_;
  std::vector<std::size_t> first_material_;         // By model, in the next.
  std::vector<std::array<float, 2>> uv_per_pixel_;  // The least, for each set of coordinates.
};

}  // namespace reprise::render
