#include "session/rhi_role.h"

#include <algorithm>

#include "base/exceptions.h"
#include "base/os/thread.h"
#include "base/thread_role.h"
#include "reprise/game_renderer.h"
#include "rhi/driver_faults.h"

namespace reprise {

using namespace std::chrono_literals;

namespace {

// After so many failures in a row the host is told, and tries slow down.
constexpr int kQuickRetries = 3;
constexpr auto kSlowRetry = 250ms;
constexpr std::uint64_t kFreedBeforePurge = 4U << 20U;

}  // namespace

Result<> RhiRole::start(const rhi::DeviceDesc& desc) {
  assert_on(Role::Rhi);
  log_ = desc.log;
  trace_ = desc.trace;
  const TraceSpan span(trace_, "create device");
  Result<std::unique_ptr<rhi::Device>> device = create_device(desc);
  if (!device) return device.error();
  device_ = std::move(*device);
  has_game_renderer_ = desc.game_renderer && !desc.game_renderer->is_hooks();
  return {};
}

void RhiRole::stop() {
  assert_on(Role::Rhi);
  const TraceSpan span(trace_, "destroy device");
  release_windows();
  device_.reset();
}

void RhiRole::release_windows() {
  destroy_surfaces();
  for (const Surface& surface : std::exchange(surfaces_, {})) leases_.release(surface.lease);
}

void RhiRole::destroy_surface(Surface& surface) {
  if (surface.handle) device_->destroy_surface(std::exchange(surface.handle, {}));
}

void RhiRole::destroy_surfaces() {
  for (Surface& surface : surfaces_) destroy_surface(surface);
}

void RhiRole::release_revoked() {
  assert_on(Role::Rhi);
  const auto released = std::erase_if(surfaces_, [this](Surface& surface) {
    if (leases_.is_valid(surface.lease)) return false;
    const TraceSpan span(trace_, "release window");
    destroy_surface(surface);
    leases_.release(surface.lease);
    return true;
  });
  if (released > 0) publish_memory();
}

void RhiRole::trim() {
  assert_on(Role::Rhi);
  if (!device_ || flags_.running) return;
  const TraceSpan span(trace_, "trim");
  destroy_surfaces();
  {
    const WindowLeases::UnboundedWork work(leases_, 0ms);
    device_->trim();
    services_.return_freed_pages();
  }
  publish_memory();
}

void RhiRole::make_current_for_game() {
  if (!device_ || !has_game_renderer_) return;
  const RoleScope role{Role::Rhi};
  release_revoked();
  const WindowLeases::UnboundedWork work(leases_);
  device_->make_current();
}

void RhiRole::release_context() {
  const RoleScope role{Role::Rhi};
  if (device_) device_->release_current();
}

void RhiRole::draw(Frame& frame) {
  assert_on(Role::Rhi);
  const Clock::time_point began = Clock::now();
  const std::chrono::nanoseconds worked = os::thread_cpu_time();
  for (Pass& pass : frame.passes()) {
    release_revoked();
    if (flags_.stopping) return;
    draw(pass, frame.times);
  }
  frame.times.rhi = Clock::now() - began;
  frame.times.rhi_work = os::thread_cpu_time() - worked;
  frame.uploading = device_->is_uploading();
  release_revoked();
  publish_memory();
}

void RhiRole::rest() {
  assert_on(Role::Rhi);
  // A window's request holds the display's rate up also while its picture is still.
  for (Surface& surface : surfaces_) {
    rhi::Window* window = surface.frame_rate != 0 ? leases_.begin_use(surface.lease) : nullptr;
    if (window == nullptr) continue;
    window->set_frame_rate(surface.frame_rate = 0);
    leases_.end_use();
  }
  const WindowLeases::UnboundedWork work(leases_);
  if (!device_) return;
  device_->rest();
  if (freed_ < kFreedBeforePurge) return;
  freed_ = 0;
  if (rhi::faults_of(device_->capabilities().gpu).leaves_freed_memory_resident) {
    services_.return_freed_pages();
  }
}

// False if the device is lost, and stays so.
bool RhiRole::prepare(const Pass& pass) {
  const TraceSpan span(trace_, "prepare");
  {
    const WindowLeases::UnboundedWork work(leases_);
    if (device_->prepare(pass.commands) != rhi::Status::DeviceLost) return true;
  }
  destroy_surfaces();
  return false;
}

void RhiRole::draw(Pass& pass, FrameTimes& times) {
  if (pass.kind == Pass::Kind::Capture) device_->retry_now();
  const bool prepared = prepare(pass);
  if (pass.kind == Pass::Kind::Capture) {
    pass.image = prepared ? capture(pass) : Error{ErrorCode::Device, "capture: the GPU was lost"};
  }
  if (pass.kind == Pass::Kind::Capture || pass.kind == Pass::Kind::Upload) return;
  if (!(pass.kind == Pass::Kind::Owed ? flags_.may_draw : flags_.running)) return;

  // An old window's surface must be gone before a new one is made: they may be the same window.
  release_revoked();
  rhi::Window* window = leases_.begin_use(pass.lease);
  if (window == nullptr) return;
  auto surface = std::find_if(surfaces_.begin(), surfaces_.end(),
                              [&](const Surface& it) { return it.lease == pass.lease; });
  if (surface == surfaces_.end()) {
    // A window in use must be on the list, or it would never be released.
    surface = retry_allocation([&] { return surfaces_.insert(surface, {.lease = pass.lease}); });
  }
  if (prepared) {
    show(pass, times, *surface, *window);
  } else {
    recover(pass, *surface, {ErrorCode::Device, "the GPU is lost"});
  }
  leases_.end_use();
}

void RhiRole::show(Pass& pass, FrameTimes& times, Surface& surface, rhi::Window& window) {
  const Size size = window.size();
  // An abandoned window is about to be revoked.
  if (size.width <= 0 || size.height <= 0) return;
  if (size != pass.size) views_.draw_again(pass.view, pass.lease, size);
  // A frame made for another size is skipped, but not two in a row: a window being dragged to a
  // new size would then show nothing.
  surface.skipped_for_size = size != pass.size && !surface.skipped_for_size;
  if (surface.skipped_for_size) return;
  if (pass.kind == Pass::Kind::Continuous && Clock::now() < surface.retry_at) return;

  const bool steady = times.plan && times.plan->since_last;
  if (steady && surface.frame_rate != pass.frame_rate && leases_.is_valid(pass.lease)) {
    window.set_frame_rate(surface.frame_rate = pass.frame_rate);
  }
  if (!surface.handle) {
    const TraceSpan span(trace_, "create surface");
    if (!leases_.is_valid(pass.lease)) return;
    const Result<rhi::SurfaceHandle> made = device_->create_surface(window.native(), size);
    if (!made) return recover(pass, surface, made.error());
    surface.handle = *made;
  }
  rhi::Status status = rhi::Status::Ok;
  {
    const TraceSpan span(trace_, "draw");
    status = device_->draw(surface.handle, size, pass.commands, nullptr);
  }
  if (status == rhi::Status::Ok) {
    // The deadline may have passed during the draw, and the window with it.
    if (!leases_.is_valid(pass.lease)) return;
    const TraceSpan span(trace_, "present");
    status = device_->present(surface.handle,
                              steady ? rhi::PresentTime(times.plan->earliest_shown) : std::nullopt);
  }
  if (status == rhi::Status::Ok) {
    surface.failures = 0;
    times.presented = Clock::now();
    // Several windows do not wait for the display, so a new frame replaces the last.
    times.queues = window.native() != nullptr && surfaces_.size() == 1 &&
                   !device_->capabilities().times_presents;
    pass.shown = true;
    pass.shortfall = device_->shortfall();
    views_.presented({pass.view, size, pass.request, pass.whole && !pass.shortfall},
                     pass.draw_serial, pass.epoch);
  } else if (status == rhi::Status::SurfaceLost) {
    destroy_surface(surface);
    recover(pass, surface, {ErrorCode::Device, "the window takes no frames"});
  } else {
    log_.warning("the GPU was lost, and is being rebuilt");
    destroy_surfaces();
    if (surface.failures == 0) views_.draw_all_again();  // Every view lost its picture.
    recover(pass, surface, {ErrorCode::Device, "the GPU is lost"});
  }
}

void RhiRole::recover(const Pass& pass, Surface& surface, const Error& cause) {
  if (++surface.failures <= kQuickRetries) {
    views_.draw_again(pass.view, pass.lease, pass.size);
    return;
  }
  surface.retry_at = Clock::now() + kSlowRetry;
  if (surface.failures == kQuickRetries + 1) report_(cause);
}

Result<Image> RhiRole::capture(const Pass& pass) {
  const TraceSpan span(trace_, "capture");
  if (const auto& shortfall = device_->shortfall()) {
    return Error{ErrorCode::Device, "capture: " + shortfall->error.message};
  }
  const WindowLeases::UnboundedWork work(leases_);
  const Result<rhi::SurfaceHandle> surface = device_->create_surface(nullptr, pass.size);
  if (!surface) return surface.error();
  Result<Image> image = Image();
  try {
    const rhi::Status status = device_->draw(*surface, pass.size, pass.commands, &*image);
    if (status == rhi::Status::DeviceLost) destroy_surfaces();
    if (status != rhi::Status::Ok) {
      image = Error{ErrorCode::Device, status == rhi::Status::DeviceLost
                                           ? "capture: the GPU was lost"
                                           : "capture: the GPU has no room for the picture"};
    }
  } catch (const std::bad_alloc&) {
    image = current_error();  // A picture that is too large is no reason to quit.
  }
  device_->destroy_surface(*surface);
  return image;
}

void RhiRole::publish_memory() {
  const rhi::DeviceMemory memory = device_->memory();
  const auto before = textures_.exchange(memory.textures) + buffers_.exchange(memory.buffers) +
                      targets_.exchange(memory.targets);
  const auto total = memory.textures + memory.buffers + memory.targets;
  if (total < before) freed_ += before - total;
  if (total != before) trace_counter(trace_, "gpu bytes", static_cast<std::int64_t>(total));
}

}  // namespace reprise
