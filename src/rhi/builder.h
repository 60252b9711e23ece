#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "reprise/log.h"
#include "rhi/compiler.h"
#include "rhi/fetcher.h"
#include "rhi/recipes.h"

namespace reprise::rhi {

// Builds what a list's draws lack, and tries what has failed again, ever more rarely.
// Thread: the RHI role.
class Builder {
 public:
  // How much of the data that no draw needs yet is uploaded for one list.
  static constexpr std::size_t kBytesAhead = 4U << 20U;

  Builder(Recipes& recipes, Log log)
      : recipes_(recipes), log_(std::move(log)), compiler_(recipes), fetcher_(recipes) {}

  // Also warms the draws that use anything new.
  void build_missing(const CommandList& list, Backend& backend);
  // Destroys all that is built.
  void release(Backend& backend);

  const std::optional<Shortfall>& shortfall() const { return shortfall_; }
  void retry_now() { retry_all_ = true; }
  bool is_uploading() const {
    return !ahead_.empty() || !buffers_ahead_.empty() || compiler_.is_busy() ||
           fetcher_.is_busy() || !recipes_.succeeded().empty();
  }

 private:
  using Clock = std::chrono::steady_clock;

  // Gives the draws that are cold.
  std::vector<Draw> build_draws(const DrawLists& lists, const PassLayout& layout,
                                const CommandList& list);
  // True if it is cold. Nothing is missed in the picture if it fails, unless it is `needed`.
  bool build_draw(const Draw& draw, const PassLayout& layout, bool needed);
  const FramebufferEntry* build_pass(const PassDesc& pass);
  Result<Attachments> attachments_of(const PassDesc& pass);
  void build_buffer(BufferHandle handle, bool needed);
  void upload(BufferEntry& entry, bool needed);
  // Uploads about `budget` bytes at most, and takes them off it.
  void build_texture(TextureEntry& entry, std::size_t& budget, bool needed);
  void build_successor(TextureEntry& entry, std::size_t& budget, bool needed);
  Result<> upload(TextureEntry& entry, std::size_t& budget);
  // False while its data is being read beside the frames.
  bool is_at_hand(TextureHandle handle, const TextureEntry& entry);
  void upload_successors(std::size_t& budget);
  void upload_ahead();
  void work_ahead(const CommandList& list);

  // Runs `make` unless the build has failed too lately. Its failure undoes the build.
  template <class Make>
  void attempt(Build& build, bool needed, const Make& make);
  bool is_cold(Build& build) const;

  Recipes& recipes_;
  Log log_;
  Backend* backend_ = nullptr;  // Within build_missing.
  std::optional<Capabilities> offered_;
  std::vector<TextureHandle> ahead_;
  std::vector<BufferHandle> buffers_ahead_;
  Compiler compiler_;
  Fetcher fetcher_;
  std::vector<std::shared_ptr<const void>> tickets_;
  bool in_play_ = false;         // Of the list.
  bool has_played_ = false;      // Until then, no thread is started.
  bool lost_pipelines_ = false;  // They are built again once play goes on.
  std::optional<Shortfall> shortfall_;
  std::uint64_t round_ = 0;
  Clock::time_point round_start_;
  bool retry_all_ = false;
};

}  // namespace reprise::rhi
