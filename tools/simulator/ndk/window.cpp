#include "simulator/ndk/window.h"

#include <android/native_window_jni.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <thread>
#include <utility>

#include "simulator/extension.h"
#include "simulator/ndk/device.h"
#include "simulator/ndk/display.h"
#include "simulator/ndk/gpu_stalls.h"
#include "simulator/standalone.h"

using namespace reprise;
using namespace reprise::sim;

// Never freed, so that a use after the last release is a violation with a name, not a crash.
struct ANativeWindow {
  static constexpr std::uint32_t valid_magic = 0x5f776e64;

  const std::uint32_t magic = valid_magic;
  const Clock::time_point made = Clock::now();
  int activity = 0;

  std::mutex mutex;  // Guards the rest.
  int references = 1;
  Size size;
  Size requested_size;  // Zero: the buffers follow the window.
  int format = WINDOW_FORMAT_RGBA_8888;
  bool has_producer = false;
  bool abandoned = false;
  bool destroyed = false;
  int frames = 0;
  Clock::time_point queue_drains;  // The refresh at which the display takes the last frame.
  std::optional<Clock::time_point> presentation_time;
  std::function<void(Clock::time_point)> watcher;
  std::shared_ptr<Screen> screen;

  // For ANativeWindow_lock, which stays the producer from its first call on.
  bool drawn_by_cpu = false;
  std::vector<std::uint8_t> cpu_pixels;
  std::optional<ANativeWindow_Buffer> locked;
};

namespace {

using Lock = std::lock_guard<std::mutex>;

std::atomic<std::chrono::nanoseconds> swap_stall;
std::atomic<std::chrono::nanoseconds> draw_stall;
std::atomic<int> swaps_since_draw_stall;
std::atomic<Clock::time_point> last_frame_end;

void report_late_use(const char* call, const char* when) {
  report_violation("window_used_after_destroy", std::string(call) + " was called " + when);
}

// These three need the window's mutex.
void check_not_destroyed(const ANativeWindow& window, const char* call) {
  if (window.destroyed) report_late_use(call, "after onNativeWindowDestroyed had returned");
}

bool check_referenced(const ANativeWindow& window, const char* call) {
  if (window.references == 0) report_late_use(call, "on a window that has been freed");
  return window.references > 0;
}

Size next_buffer_size(const ANativeWindow& window) {
  return window.requested_size.width > 0 ? window.requested_size : window.size;
}

template <class Read>
int32_t query(ANativeWindow* window, const char* call, const Read& read) {
  const Lock lock(window->mutex);
  return check_referenced(*window, call) && !window->abandoned ? read() : -ENODEV;
}

// As Android's BufferQueue has it. A frame that is taken at one refresh is seen at the next.
Clock::time_point queue_frame(ANativeWindow& window, Clock::time_point now, bool in_turn) {
  const std::chrono::nanoseconds period = vsync_period();
  const auto next_refresh = [&](Clock::time_point time) {
    return time - time.time_since_epoch() % period + period;
  };
  Clock::time_point taken = next_refresh(now);
  // A time that is over a second away is taken for a mistake.
  const auto wanted = window.presentation_time;
  if (wanted && std::chrono::abs(*wanted - now) < std::chrono::seconds(1)) {
    taken = std::max(taken, next_refresh(*wanted - period));
    in_turn = false;
  }
  if (taken <= window.queue_drains) {
    taken = in_turn ? next_refresh(window.queue_drains) : window.queue_drains;
  }
  return window.queue_drains = taken;
}

void copy_as_rgba(const ANativeWindow_Buffer& buffer, std::uint8_t* pixels) {
  const std::size_t count = static_cast<std::size_t>(buffer.width) * buffer.height;
  if (buffer.format != WINDOW_FORMAT_RGB_565) {
    std::memcpy(pixels, buffer.bits, count * 4);
    return;
  }
  for (std::size_t i = 0; i < count; ++i, pixels += 4) {
    const unsigned pixel = static_cast<const std::uint16_t*>(buffer.bits)[i];
    pixels[0] = (pixel >> 11) * 255 / 31;
    pixels[1] = (pixel >> 5 & 63) * 255 / 63;
    pixels[2] = (pixel & 31) * 255 / 31;
    pixels[3] = 255;
  }
}

}  // namespace

namespace reprise::sim {

ANativeWindow* make_activity_window(Size size, int activity) {
  auto* window = new ANativeWindow;
  window->activity = activity;
  window->screen = device().screen ? device().screen : std::make_shared<Screen>();
  resize_window(window, size);
  return window;
}

ANativeWindow* make_window(Size size) { return make_activity_window(size, 0); }

void resize_window(ANativeWindow* window, Size size) {
  const Lock lock(window->mutex);
  window->size = {std::clamp(size.width, 1, Screen::max_side),
                  std::clamp(size.height, 1, Screen::max_side)};
}

void abandon_window(ANativeWindow* window) {
  const Lock lock(window->mutex);
  window->abandoned = true;
}

void mark_window_destroyed(ANativeWindow* window) {
  const Lock lock(window->mutex);
  window->abandoned = window->destroyed = true;
  request_frame_rate(window, 0);
}

int reference_count(ANativeWindow* window) {
  const Lock lock(window->mutex);
  return window->references;
}

bool has_producer(ANativeWindow* window) {
  const Lock lock(window->mutex);
  return window->has_producer;
}

int frame_count(ANativeWindow* window) {
  const Lock lock(window->mutex);
  return window->frames;
}

Image last_frame(ANativeWindow* window) {
  const Lock lock(window->mutex);
  return window->screen ? window->screen->capture() : Image{};
}

void watch_frames(ANativeWindow* window, std::function<void(Clock::time_point)> taken) {
  window->watcher = std::move(taken);
}

void set_presentation_time(ANativeWindow* window, std::chrono::nanoseconds time) {
  const Lock lock(window->mutex);
  window->presentation_time = Clock::time_point(time);
}

bool is_abandoned(ANativeWindow* window) {
  const Lock lock(window->mutex);
  return window->abandoned;
}

Size buffer_size(ANativeWindow* window) {
  const Lock lock(window->mutex);
  return next_buffer_size(*window);
}

Connection connect_window(ANativeWindow* window, const char* call) {
  if (window == nullptr || window->magic != ANativeWindow::valid_magic) {
    return Connection::InvalidWindow;
  }
  const Lock lock(window->mutex);
  check_not_destroyed(*window, call);
  if (window->abandoned) return Connection::Abandoned;
  return std::exchange(window->has_producer, true) ? Connection::InUse : Connection::Made;
}

void disconnect_window(ANativeWindow* window) {
  const Lock lock(window->mutex);
  window->has_producer = false;
  window->presentation_time.reset();
}

void note_attempt_to_draw(ANativeWindow* window, const char* call) {
  const Lock lock(window->mutex);
  check_not_destroyed(*window, call);
}

void begin_frame() { std::this_thread::sleep_for(draw_stall.exchange({})); }

bool present_frame(ANativeWindow* window, const char* call, const PixelLayout& layout,
                   bool wait_for_display, const std::function<void(std::uint8_t*)>& read) {
  const Clock::time_point start = Clock::now();
  note_attempt_to_draw(window, call);
  note_drawing_thread();
  std::this_thread::sleep_for(swap_stall.exchange({}));
  if (++swaps_since_draw_stall == 2) begin_frame();

  std::unique_lock lock(window->mutex);
  const std::shared_ptr<Screen> screen = window->screen;
  if (window->abandoned || !screen) return false;
  lock.unlock();
  const bool has_colour = screen->show(layout, read);
  const Clock::time_point end = Clock::now();
  last_frame_end = end;

  lock.lock();
  const bool is_first = ++window->frames == 1;
  const Clock::time_point taken = queue_frame(*window, end, wait_for_display);
  const Clock::time_point buffer_is_free = taken - 2 * vsync_period();
  lock.unlock();
  if (window->watcher) window->watcher(taken);
  if (is_first)
    tell_runner({.kind = MessageKind::FirstFrame, .value = (end - window->made).count()});
  tell_runner({.kind = has_colour ? MessageKind::Frame : MessageKind::BlackFrame,
               .value = window->activity,
               .time = start});
  std::this_thread::sleep_until(buffer_is_free);
  return true;
}

void stall_next_swap(std::chrono::nanoseconds duration) { swap_stall = duration; }

void stall_next_draw(std::chrono::nanoseconds duration) {
  swaps_since_draw_stall = 0;
  draw_stall = duration;
}

bool frame_stall_is_pending() { return (swap_stall.load() + draw_stall.load()).count() > 0; }

bool has_drawn_lately() {
  return Clock::now() < last_frame_end.load() + scaled(std::chrono::milliseconds(500));
}

}  // namespace reprise::sim

extern "C" {

// The simulated JavaVM has no Surface objects.
ANativeWindow* ANativeWindow_fromSurface(JNIEnv* /*env*/, jobject /*surface*/) { return nullptr; }

void ANativeWindow_acquire(ANativeWindow* window) {
  const Lock lock(window->mutex);
  if (check_referenced(*window, __func__)) ++window->references;
}

void ANativeWindow_release(ANativeWindow* window) {
  const Lock lock(window->mutex);
  if (!check_referenced(*window, __func__) || --window->references > 0) return;
  window->screen.reset();
  if (!window->locked) window->cpu_pixels = {};
  if (window->drawn_by_cpu) window->has_producer = false;
}

// As on Android, these give the window's own size, whatever size its buffers were asked to have.
int32_t ANativeWindow_getWidth(ANativeWindow* window) {
  return query(window, __func__, [&] { return window->size.width; });
}

int32_t ANativeWindow_getHeight(ANativeWindow* window) {
  return query(window, __func__, [&] { return window->size.height; });
}

int32_t ANativeWindow_getFormat(ANativeWindow* window) {
  return query(window, __func__, [&] { return window->format; });
}

int32_t ANativeWindow_setBuffersGeometry(ANativeWindow* window, int32_t width, int32_t height,
                                         int32_t format) {
  const Lock lock(window->mutex);
  if (!check_referenced(*window, __func__)) return -ENODEV;
  if (std::min(width, height) < 0 || std::max(width, height) > Screen::max_side ||
      (width == 0) != (height == 0)) {
    return -EINVAL;
  }
  window->requested_size = {width, height};
  window->format = format != 0 ? format : WINDOW_FORMAT_RGBA_8888;
  return 0;
}

int32_t ANativeWindow_setFrameRate(ANativeWindow* window, float rate, int8_t compatibility) {
  // The third kind, "at least", came with Android 16.
  const int kinds = api_level() >= 36 ? 3 : 2;
  if (!std::isfinite(rate) || rate < 0 || compatibility < 0 || compatibility >= kinds)
    return -EINVAL;
  return query(window, __func__, [&] {
    request_frame_rate(window, rate);
    return 0;
  });
}

int32_t ANativeWindow_setFrameRateWithChangeStrategy(ANativeWindow* window, float rate,
                                                     int8_t compatibility, int8_t /*strategy*/) {
  return ANativeWindow_setFrameRate(window, rate, compatibility);
}

int32_t ANativeWindow_lock(ANativeWindow* window, ANativeWindow_Buffer* buffer, ARect* dirty) {
  std::unique_lock lock(window->mutex);
  check_not_destroyed(*window, __func__);
  if (window->abandoned) return -ENODEV;
  if (window->locked || (window->has_producer && !window->drawn_by_cpu)) return -EINVAL;
  window->has_producer = window->drawn_by_cpu = true;
  const Size size = next_buffer_size(*window);
  window->cpu_pixels.resize(std::size_t{4} * size.width * size.height);
  *buffer = {size.width, size.height, size.width, window->format, window->cpu_pixels.data()};
  window->locked = *buffer;
  if (dirty != nullptr) *dirty = {0, 0, size.width, size.height};
  lock.unlock();
  begin_frame();
  return 0;
}

int32_t ANativeWindow_unlockAndPost(ANativeWindow* window) {
  std::unique_lock lock(window->mutex);
  if (!window->locked) return -EINVAL;
  const ANativeWindow_Buffer buffer = *window->locked;
  lock.unlock();
  const bool shown = present_frame(window, __func__, {{buffer.width, buffer.height}}, true,
                                   [&](std::uint8_t* pixels) { copy_as_rgba(buffer, pixels); });
  lock.lock();
  window->locked.reset();
  return shown ? 0 : -ENODEV;
}

}  // extern "C"
