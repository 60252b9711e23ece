#include "rhi/builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <new>

#include "rhi/work.h"

namespace reprise::rhi {
namespace {

using namespace std::chrono_literals;

constexpr auto kFirstRetry = 125ms;
// How long a list with nothing to draw waits for the compiler, so that asking is no busy loop.
constexpr auto kIdleWait = 8ms;
constexpr int kMostDoublings = 4;
// A compiler that is short of memory refuses a shader just as one that never will take it.
constexpr int kDoubtfulTries = 4;
// In bytes of a plain upload that take about as long.
constexpr std::size_t kTranscodedPixelCost = 32;
constexpr std::size_t kNoLimit = std::numeric_limits<std::size_t>::max();

std::optional<std::chrono::steady_clock::time_point> retry_time(ErrorCode code,
                                                                const Build& build) {
  if (code == ErrorCode::InvalidArgument || code == ErrorCode::TooLarge) return std::nullopt;
  if (code != ErrorCode::Device && build.failures >= kDoubtfulTries) return std::nullopt;
  return build.failed_at + kFirstRetry * (1 << std::min(build.failures - 1, kMostDoublings));
}

// A recipe's data may lie in a file. It is in memory only while the back end takes it.
Result<Bytes> read(const Blob& blob) {
  Result<Bytes> bytes = blob.read();
  if (bytes || bytes.error().code != ErrorCode::TooLarge) return bytes;
  return Error{ErrorCode::Device, bytes.error().message};  // Memory is short, which may pass.
}

Result<> keep(Backend::Built built, Build& build) {
  if (!built) return built.error();
  build.object = std::move(*built);
  return {};
}

Result<TextureShape> shape_of(const TextureDesc& desc, int first_level,
                              const Capabilities& offered) {
  if (const Result<> valid = check(desc); !valid) return valid.error();
  const bool target = desc.target_levels > 0;
  TextureShape shape{desc.size, desc.format,
                     target ? desc.target_levels : static_cast<int>(desc.levels.size()), desc.cube,
                     target};
  shape.size = level_size(shape.size, first_level);
  shape.levels -= first_level;
  if (target && !offered.can_draw_to(shape.format)) {
    if (shape.format != PixelFormat::Rgba16F) {
      return Error{ErrorCode::InvalidArgument, "this GPU cannot draw to a target's format"};
    }
    shape.format = PixelFormat::Srgb8Alpha8;
  }
  for (const TextureFallback& fallback : desc.fallbacks) {
    if (!offered.can_sample(shape.format)) shape.format = fallback.format;
  }
  if (!offered.can_sample(shape.format)) {
    return Error{ErrorCode::InvalidArgument, "this GPU lacks a texture's compressed format"};
  }
  const int limit = desc.cube ? offered.max_cube_size : offered.max_texture_size;
  while (std::max(shape.size.width, shape.size.height) > limit) {
    if (target || --shape.levels == 0) {
      return Error{ErrorCode::TooLarge,
                   fmt::format("a {}x{} texture is past this GPU's limit of {}", desc.size.width,
                               desc.size.height, limit)};
    }
    shape.size = level_size(shape.size, 1);
  }
  return shape;
}

}  // namespace

template <class Make>
void Builder::attempt(Build& build, bool needed, const Make& make) {
  if (backend_->lost()) return;
  bool due = !build.failure;
  if (build.failure && build.failed_at < round_start_) {
    const auto time = retry_time(build.failure->code, build);
    due = retry_all_ || (time && *time <= round_start_);
  }
  if (due) {
    Result<> made;
    try {
      made = make();
    } catch (const std::bad_alloc&) {
      made = Error{ErrorCode::Device, "out of memory"};
    }
    if (made) {
      build.failure.reset();
      return;
    }
    if (build.object) backend_->retire(std::move(build.object));
    const bool is_news = !build.failure;
    build.failure = made.error();
    build.failures = is_news ? 1 : std::min(build.failures, 1000) + 1;
    build.failed_at = Clock::now();
    if (is_news && !backend_->lost()) log_.error("gpu: " + made.error().message);
  }
  if (!needed || !build.failure) return;
  const auto time = retry_time(build.failure->code, build);
  if (!shortfall_) shortfall_ = Shortfall{*build.failure, time};
  if (time) shortfall_->retry_at = std::min(*time, shortfall_->retry_at.value_or(*time));
}

bool Builder::is_cold(Build& build) const {
  if (build.object && build.first_used == 0) build.first_used = round_;
  return build.first_used == round_;
}

void Builder::build_missing(const CommandList& list, Backend& backend) {
  backend_ = &backend;
  ++round_;
  round_start_ = Clock::now();
  shortfall_.reset();
  if (!offered_) offered_ = backend.capabilities();
  in_play_ = list.in_play();
  has_played_ |= in_play_;
  const auto patience = !in_play_ && list.draws().empty() ? kIdleWait : 0ms;
  compiler_.collect(backend, patience);
  fetcher_.collect(patience);

  std::vector<TexturePass> cold_passes;
  for (const TexturePass& pass : list.passes()) {
    const FramebufferEntry* framebuffer = build_pass(pass.desc);
    if (framebuffer == nullptr) continue;
    std::vector<Draw> cold = build_draws(pass, framebuffer->attachments.layout, list);
    if (!cold.empty()) cold_passes.push_back({{.draws = std::move(cold)}, pass.desc});
  }
  const std::vector<Draw> cold = build_draws(list.surface(), {}, list);
  work_ahead(list);
  retry_all_ = false;
  if (!cold.empty() || !cold_passes.empty()) backend.warm({cold_passes, cold, list, recipes_});
  backend.flush();
}

void Builder::release(Backend& backend) {
  if (compiler_.is_busy()) backend.make_current();
  compiler_.cancel();
  fetcher_.cancel();
  lost_pipelines_ = true;
  ahead_.clear();
  buffers_ahead_.clear();
  tickets_.clear();
  offered_.reset();
  recipes_.release(&backend);
  backend.trim();
}

std::vector<Draw> Builder::build_draws(const DrawLists& lists, const PassLayout& layout,
                                       const CommandList& list) {
  std::vector<Draw> cold;
  for (const bool needed : {true, false}) {
    for (const Draw& draw : needed ? lists.draws : lists.warm) {
      if (!build_draw(draw, layout, needed)) continue;
      if (recipes_.pipeline_for(draw, layout, list) == nullptr) continue;
      Draw& first_primitive = cold.emplace_back(draw);
      first_primitive.count = std::min(draw.count, 3U);
      first_primitive.instances = 1;
    }
  }
  return cold;
}

bool Builder::build_draw(const Draw& draw, const PassLayout& layout, bool needed) {
  PipelineEntry* pipeline = recipes_.find(draw.pipeline);
  if (pipeline == nullptr) return false;
  Build& build = pipeline->build_for(layout);
  if (!build.object && !needed && in_play_) {
    if (check(pipeline->desc)) compiler_.add({draw.pipeline, pipeline->desc, layout});
  } else if (!build.object) {
    attempt(build, needed, [&] {
      const Result<> valid = check(pipeline->desc);
      return valid ? keep(backend_->build(pipeline->desc, layout), build) : valid;
    });
  }
  // A driver's machine code depends on the textures' formats and samplers, but on no buffer.
  bool cold = is_cold(build);
  for (const TextureBinding& binding : draw.textures) {
    TextureEntry* texture = recipes_.find(binding.texture);
    if (texture == nullptr) continue;
    if (needed) {
      std::size_t budget = kNoLimit;
      if (const auto& next = texture->successor; next && (!in_play_ || next->build.failure)) {
        build_successor(*texture, budget, next->first_level < texture->first_level);
      }
      build_texture(*texture, budget, true);
      cold |= is_cold(texture->build);
    } else if (!texture->filled()) {
      ahead_.push_back(binding.texture);
    }
  }
  for (const BufferSlice& stream : draw.streams) build_buffer(stream.buffer, needed);
  build_buffer(draw.indices.buffer, needed);
  return cold;
}

const FramebufferEntry* Builder::build_pass(const PassDesc& pass) {
  for (const TextureHandle handle : {pass.color, pass.depth}) {
    if (!handle) continue;
    TextureEntry* target = recipes_.find(handle);
    if (target == nullptr) return nullptr;
    std::size_t budget = kNoLimit;
    build_texture(*target, budget, true);
    if (!target->filled()) return nullptr;
  }
  FramebufferEntry& entry = recipes_.find_or_add(pass);
  if (entry.build.object) return &entry;
  attempt(entry.build, true, [&]() -> Result<> {
    const Result<Attachments> attachments = attachments_of(pass);
    if (!attachments) return attachments.error();
    entry.attachments = *attachments;
    return keep(backend_->build(*attachments), entry.build);
  });
  return entry.build.object ? &entry : nullptr;
}

Result<Attachments> Builder::attachments_of(const PassDesc& pass) {
  const TextureEntry* color = recipes_.find(pass.color);
  const TextureEntry* depth = recipes_.find(pass.depth);
  Attachments attachments;
  PassLayout& layout = attachments.layout;
  bool valid = color != nullptr || depth != nullptr;
  if (color != nullptr) {
    valid &= color->shape.target && !is_depth(color->shape.format);
    attachments = {{.color = color->shape.format}, color->shape.size, color->build.object.get()};
  }
  if (depth != nullptr) {
    valid &= depth->shape.target && is_depth(depth->shape.format) && pass.samples <= 1 &&
             (color == nullptr || depth->shape.size == attachments.size);
    layout.depth = depth->shape.format;
    attachments.size = depth->shape.size;
    attachments.depth = depth->build.object.get();
  } else if (pass.scratch_depth) {
    layout.depth = PixelFormat::Depth24;
  }
  if (!valid) return Error{ErrorCode::InvalidArgument, "a pass's targets do not fit together"};
  if (offered_) layout.samples = offered_->samples_for(pass.samples, layout.color, layout.depth);
  return attachments;
}

void Builder::build_buffer(BufferHandle handle, bool needed) {
  BufferEntry* entry = recipes_.find(handle);
  if (entry == nullptr || entry->build.object) return;
  if (!needed && in_play_) return buffers_ahead_.push_back(handle);
  upload(*entry, needed);
}

void Builder::upload(BufferEntry& entry, bool needed) {
  attempt(entry.build, needed, [&]() -> Result<> {
    if (Result<> valid = check(entry.desc); !valid) return valid;
    const Result<Bytes> data = read(entry.desc.data);
    if (!data) return data.error();
    return keep(backend_->build(BufferDesc{entry.desc.kind, *data}), entry.build);
  });
}

void Builder::build_texture(TextureEntry& entry, std::size_t& budget, bool needed) {
  if (entry.filled() && entry.stale.count == 0) return;
  attempt(entry.build, needed, [&]() -> Result<> {
    if (!entry.build.object) {
      const Result<TextureShape> shape = shape_of(entry.desc, entry.first_level, offered_.value());
      if (!shape) return shape.error();
      if (entry.desc.streamed) {
        Result<Bytes> first = read(entry.desc.levels[entry.first_level]);
        if (!first) return first.error();
        entry.fetched = *std::move(first);
      }
      entry.shape = *shape;
      entry.next = {.level = shape->target ? shape->levels : 0};
      entry.stale = {};
      if (Result<> made = keep(backend_->build(*shape), entry.build); !made) return made;
    }
    return upload(entry, budget);
  });
  if (entry.filled() || !entry.build.object) entry.fetched.reset();
}

void Builder::build_successor(TextureEntry& entry, std::size_t& budget, bool needed) {
  build_texture(*entry.successor, budget, needed);
  if (!entry.successor->filled()) return;
  const std::unique_ptr<TextureEntry> successor = std::move(entry.successor);
  successor->build.first_used = entry.build.first_used;  // The driver needs no new code for it.
  backend_->retire(std::move(entry.build.object));
  entry = std::move(*successor);
}

bool Builder::is_at_hand(TextureHandle handle, const TextureEntry& entry) {
  return !has_played_ || fetcher_.fetch(handle, entry);
}

void Builder::upload_successors(std::size_t& budget) {
  std::vector<TextureHandle>& waiting = recipes_.succeeded();
  for (const TextureHandle handle : waiting) {
    TextureEntry* entry = recipes_.find(handle);
    if (entry == nullptr || !entry->successor) continue;
    // Outside play no other list may follow, and memory should not wait for one.
    if (!in_play_ && entry->successor->first_level > entry->first_level) {
      std::size_t all = kNoLimit;
      build_successor(*entry, all, false);
    } else if (budget > 0 && is_at_hand(handle, *entry->successor)) {
      build_successor(*entry, budget, false);
    }
  }
  std::erase_if(waiting, [&](TextureHandle handle) {
    const TextureEntry* entry = recipes_.find(handle);
    return entry == nullptr || !entry->successor || entry->successor->build.failure;
  });
}

Result<> Builder::upload(TextureEntry& entry, std::size_t& budget) {
  const TextureShape& shape = entry.shape;
  const auto& fallbacks = entry.desc.fallbacks;
  const auto fallback = std::ranges::find(fallbacks, shape.format, &TextureFallback::format);
  const bool transcodes = shape.format != entry.desc.format && fallback != fallbacks.end();
  const std::vector<Blob>& levels = transcodes ? fallback->levels : entry.desc.levels;
  const int side = block_side(shape.format);
  const auto cost = [&](Size size) -> std::size_t {
    return transcodes ? kTranscodedPixelCost * size.width * size.height
                      : bytes_of(size, shape.format);
  };
  const auto write = [&](int level, int face, Rows rows, bool in_use) -> Result<> {
    const Size size = level_size(shape.size, level);
    const Size band{size.width, rows.count};
    const Result<Bytes> pixels = read(levels[levels.size() - shape.levels + level].slice(
        face * bytes_of(size, shape.format) + bytes_of({size.width, rows.first}, shape.format),
        bytes_of(band, shape.format)));
    if (!pixels) return pixels.error();
    budget -= std::min(budget, cost(band));
    return backend_->write(*entry.build.object,
                           {level, face, rows.first, band, pixels->span(), in_use, side});
  };
  if (entry.stale.count > 0) return write(0, 0, std::exchange(entry.stale, {}), true);

  for (auto& [level, face, row] = entry.next; level < shape.levels && budget > 0;) {
    const Size size = level_size(shape.size, level);
    const auto affordable =
        static_cast<int>(std::min(budget, kBytesAhead) / cost({size.width, side}));
    const int count = std::min(std::max(affordable, 1) * side, size.height - row);
    if (Result<> written = write(level, face, {row, count}, false); !written) return written;
    row = (row + count) % size.height;
    if (row == 0) face = (face + 1) % shape.faces();
    if (row == 0 && face == 0) ++level;
  }
  return {};
}

void Builder::work_ahead(const CommandList& list) {
  if (list.ticket()) tickets_.push_back(list.ticket());
  ahead_.insert(ahead_.end(), list.warm_textures().begin(), list.warm_textures().end());
  upload_ahead();
  if (in_play_ && std::exchange(lost_pipelines_, false)) {
    for (const PipelineOrder& order : recipes_.pipelines()) {
      if (check(order.desc)) compiler_.add(order);
    }
  }
  compiler_.start(*backend_);
  if (!is_uploading()) tickets_.clear();
}

// One that fails is left to the first draw that needs it.
void Builder::upload_ahead() {
  std::size_t budget = kBytesAhead;
  for (; !buffers_ahead_.empty() && budget > 0; buffers_ahead_.pop_back()) {
    BufferEntry* entry = recipes_.find(buffers_ahead_.back());
    if (entry == nullptr || entry->build.object) continue;
    upload(*entry, false);
    budget -= std::min<std::uint64_t>(budget, entry->desc.data.size());
  }
  while (!ahead_.empty() && budget > 0) {
    TextureEntry* entry = recipes_.find(ahead_.back());
    if (entry != nullptr && !is_at_hand(ahead_.back(), *entry)) break;
    if (entry != nullptr) build_texture(*entry, budget, false);
    if (backend_->lost()) return;
    if (entry == nullptr || entry->filled() || !entry->build.object) ahead_.pop_back();
  }
  upload_successors(budget);
}

}  // namespace reprise::rhi
