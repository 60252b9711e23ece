#include "host/phone_base.h"

#include <algorithm>
#include <utility>

#include "base/utf8.h"

namespace reprise {
namespace {

constexpr std::size_t kMaxAwaited = 64;
// While the game is stuck, the oldest go.
constexpr std::size_t kMaxSamples = 256;
// Android carries both as UTF-16, in a buffer of 1 MiB that the whole process shares.
constexpr std::size_t kMaxClipboardBytes = std::size_t{256} << 10U;
constexpr std::size_t kMaxUrlBytes = std::size_t{64} << 10U;

bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

}  // namespace

Phone& PhoneBase::serve(Engine& engine) {
  if (engine_ == nullptr) {
    engine_ = &engine;
    (void)engine.add_module(shared_from_this());  // Its build cannot fail.
  }
  return *this;
}

Result<> PhoneBase::build() {
  const std::lock_guard lock(mutex_);
  built_ = true;
  return {};
}

void PhoneBase::release() {
  const Callbacks dropped = std::exchange(callbacks_, {});
  const std::lock_guard lock(mutex_);
  built_ = news_posted_ = samples_posted_ = false;
  samples_.clear();
}

bool PhoneBase::post(std::function<void()> task) {
  return built_ && engine_->post(Role::Game, std::move(task));
}

Result<> PhoneBase::on_locales_changed(std::function<void()> changed) {
  told_locales_ = locales();
  callbacks_.locales_changed = std::move(changed);
  return {};
}

Result<> PhoneBase::on_thermal_changed(std::function<void(ThermalStatus)> changed) {
  const Result<ThermalStatus> status = thermal_status();
  if (!status) return status.error();
  told_thermal_ = *status;
  callbacks_.thermal_changed = std::move(changed);
  return {};
}

Result<> PhoneBase::on_link(std::function<void(const std::string&)> opened) {
  callbacks_.link_opened = std::move(opened);
  look_for_news();
  return {};
}

void PhoneBase::look_for_news() {
  const std::lock_guard lock(mutex_);
  if (!news_posted_) news_posted_ = post([this] { tell_news(); });
}

// Each callback is copied, since it may replace itself.
void PhoneBase::tell_news() {
  {
    const std::lock_guard lock(mutex_);
    news_posted_ = false;
  }
  if (const auto changed = callbacks_.locales_changed) {
    const std::vector<std::string> now = locales();
    if (std::exchange(told_locales_, now) != now) changed();
  }
  if (const auto changed = callbacks_.thermal_changed) {
    const Result<ThermalStatus> now = thermal_status();
    if (now && std::exchange(told_thermal_, *now) != *now) changed(*now);
  }
  while (const auto opened = callbacks_.link_opened) {
    const std::optional<std::string> link = take_link();
    if (!link) break;
    opened(*link);
  }
}

Result<PhoneBase::Ticket> PhoneBase::await(Answered answered) {
  if (callbacks_.awaited.size() >= kMaxAwaited) {
    return Error{ErrorCode::Full, "64 requests wait for the phone's answer already"};
  }
  callbacks_.awaited.emplace(++last_ticket_, std::move(answered));
  return last_ticket_;
}

Result<PhoneBase::Ticket> PhoneBase::await_done(Done done) {
  return await([tell = std::move(done)](const Result<std::string>& result) {
    if (tell) tell(result ? Result<>() : result.error());
  });
}

void PhoneBase::answer(Ticket ticket, Result<std::string> result) {
  const std::lock_guard lock(mutex_);
  post([this, ticket, told = std::move(result)] {
    const auto awaited = callbacks_.awaited.extract(ticket);
    if (awaited && awaited.mapped()) awaited.mapped()(told);
  });
}

void PhoneBase::set_sensor_callback(Sensor sensor, std::function<void(const Motion&)> moved) {
  callbacks_.moved.at(static_cast<std::size_t>(sensor)) =
      moved ? std::make_shared<decltype(moved)>(std::move(moved)) : nullptr;
}

void PhoneBase::add_sample(Sensor sensor, const Motion& motion) {
  const std::lock_guard lock(mutex_);
  if (!built_) return;
  if (samples_.size() == kMaxSamples) samples_.pop_front();
  samples_.emplace_back(sensor, motion);
  if (!samples_posted_) samples_posted_ = post([this] { tell_samples(); });
}

// Only those that wait now, or a slow callback would keep the frames from ever coming.
void PhoneBase::tell_samples() {
  std::unique_lock lock(mutex_);
  samples_posted_ = false;
  for (std::size_t left = samples_.size(); left > 0; --left) {
    const auto [sensor, motion] = samples_.front();
    samples_.pop_front();
    lock.unlock();
    if (const auto moved = callbacks_.moved.at(static_cast<std::size_t>(sensor))) (*moved)(motion);
    lock.lock();
  }
}

Result<> PhoneBase::check_url(std::string_view url) {
  const auto refuse = [](const char* cause) {
    return Error{ErrorCode::InvalidArgument, std::string("open_url: ") + cause};
  };
  if (url.size() > kMaxUrlBytes) return Error{ErrorCode::TooLarge, "open_url: above 64 KiB"};
  const auto is_control = [](unsigned char c) { return c < 0x20 || c == 0x7F; };
  if (!is_utf8(url) || std::ranges::any_of(url, is_control)) {
    return refuse("the URL is not one line of UTF-8");
  }
  std::string scheme(url.substr(0, url.find(':')));
  const auto in_scheme = [](char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || c == '+' || c == '-' || c == '.';
  };
  if (scheme.size() == url.size() || !is_letter(url[0]) ||
      !std::ranges::all_of(scheme, in_scheme)) {
    return refuse("the URL must begin with a scheme, such as https:");
  }
  for (char& c : scheme) c |= 0x20;
  if (scheme == "file" || scheme == "content") return refuse("a local file cannot be opened");
  return {};
}

Result<> PhoneBase::check_clipboard(std::string_view text) {
  if (text.size() > kMaxClipboardBytes) {
    return Error{ErrorCode::TooLarge, "set_clipboard: the text is above 256 KiB"};
  }
  if (is_utf8(text) && text.find('\0') == std::string_view::npos) return {};
  return Error{ErrorCode::InvalidArgument, "set_clipboard: the text is not UTF-8, or has a NUL"};
}

}  // namespace reprise
