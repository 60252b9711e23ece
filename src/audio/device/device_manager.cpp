#include "audio/device/device_manager.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "base/os/thread.h"

namespace reprise {
namespace {

constexpr float kDuckedLevel = 0.25F;

// The back ends to try, of which the last is the null device.
std::vector<AudioBackend> choose_backends(const AudioSettings& settings, AudioPlatform platform,
                                          const Log& log) {
  std::vector<AudioBackend>& known = platform.backends;
  const auto named = [](std::vector<AudioBackend>& list, const std::string& name) {
    return std::ranges::find(list, name, &AudioBackend::name);
  };
  if (named(known, "null") == known.end()) known.push_back(null_audio_backend());

  std::vector<AudioBackend> chosen;
  for (const std::string& name :
       settings.backends.empty() ? platform.default_order : settings.backends) {
    if (name == "null") break;
    if (const auto backend = named(known, name); backend == known.end()) {
      std::string message = "audio: this host has no back end \"" + name + "\"; it has:";
      for (const AudioBackend& other : known) message.append(" ").append(other.name);
      log.warning(message);
    } else if (named(chosen, name) == chosen.end()) {
      chosen.push_back(*backend);
    }
  }
  chosen.push_back(*named(known, "null"));
  return chosen;
}

std::chrono::milliseconds stall_limit(const AudioSettings& settings) {
  return std::chrono::milliseconds(std::clamp(settings.stall_ms, 10, 10000));
}

}  // namespace

float DeviceManager::Wishes::level() const {
  if (!foreground || ending) return 0;
  if (focus == AudioFocus::Duck) return kDuckedLevel;
  return focus == AudioFocus::Gain ? 1 : 0;
}

template <class Change>
void DeviceManager::wish(const Change& change) {
  const std::lock_guard lock(mutex_);
  change();
  output_.set_level(wishes_.level());
  input_.set_listening(wishes_.foreground && wishes_.microphone);
  stirred_ = true;
  stirred_up_.notify_one();
  if (wishes_.foreground) fell_asleep_.notify_all();
}

DeviceManager::DeviceManager(const AudioSettings& settings, const AudioPlatform* platform,
                             const Log& log, TraceSink* trace, std::function<void()> wake_game)
    : stepped_(platform != nullptr && platform->take_step),
      mix_ahead_ms_(stepped_ ? 0 : std::clamp(settings.mix_ahead_ms, 0, 500)),
      backends_(choose_backends(settings, platform != nullptr ? *platform : AudioPlatform{}, log)),
      context_{.log = log,
               .check_soon = [this] { wish([] {}); },
               .raise_priority = platform != nullptr ? platform->raise_priority : [] {}},
      trace_(trace),
      wake_game_(std::move(wake_game)),
      output_(backends_, context_, stall_limit(settings)),
      input_(backends_, context_, stall_limit(settings)) {}

DeviceManager::~DeviceManager() {
  wish([this] { wishes_.ending = true; });
  if (thread_.joinable()) thread_.join();
  if (stepped_source_) stepped_source_->stop();
}

bool DeviceManager::play(std::shared_ptr<SoundSource> mixer) {
  mixer = prepared(std::move(mixer));
  wish([&] { wishes_.mixer.swap(mixer); });
  return start_thread();
}

void DeviceManager::set_foreground(bool foreground) {
  wish([&] { wishes_.foreground = foreground; });
}

void DeviceManager::set_focus(AudioFocus focus) {
  wish([&] { wishes_.focus = focus; });
}

AudioDeviceInfo DeviceManager::output() const {
  const std::lock_guard lock(mutex_);
  return info_;
}

void DeviceManager::on_output_changed(std::function<void(const AudioDeviceInfo&)> changed) {
  output_changed_ = std::move(changed);
  const std::lock_guard lock(mutex_);
  output_watched_ = output_changed_ != nullptr;
}

void DeviceManager::set_output(std::shared_ptr<AudioOutput> output) {
  std::shared_ptr<SoundSource> source;
  if (output) {
    source = prepared(game_source(std::move(output)));
    start_thread();
  }
  wish([&] { wishes_.game_output.swap(source); });
}

void DeviceManager::reopen_output() {
  wish([this] { ++wishes_.reopens; });
}

void DeviceManager::start_microphone(std::shared_ptr<AudioInput> input,
                                     std::function<void(Result<int>)> opened) {
  microphone_opened_ = std::move(opened);
  const bool refused = input && !start_thread();
  if (refused) input.reset();
  wish([&] {
    wishes_.microphone.swap(input);
    ++wishes_.microphone_request;
    microphone_news_.reset();
    if (refused) microphone_news_ = Error{ErrorCode::Device, "microphone: cannot start a thread"};
  });
  if (refused) has_news_ = true;
  if (refused && wake_game_) wake_game_();
}

void DeviceManager::stop_microphone() { start_microphone(nullptr, nullptr); }

// Each callback is copied, since it may replace itself, and its news is taken just before it runs,
// since the first may withdraw the second.
void DeviceManager::deliver_events() {
  if (!has_news_.exchange(false)) return;
  const auto take = [this](auto& news) {
    const std::lock_guard lock(mutex_);
    return std::exchange(news, std::nullopt);
  };
  if (const auto info = take(output_news_); info && output_changed_) {
    const auto changed = output_changed_;
    changed(*info);
  }
  if (auto rate = take(microphone_news_); rate && microphone_opened_) {
    const auto opened = microphone_opened_;
    opened(std::move(*rate));
  }
}

void DeviceManager::wait_until_quiet() {
  std::unique_lock lock(mutex_);
  fell_asleep_.wait_for(lock, std::chrono::milliseconds(250), [this] {
    return wishes_.foreground || !has_thread_ || (asleep_ && !stirred_);
  });
}

std::shared_ptr<SoundSource> DeviceManager::prepared(std::shared_ptr<SoundSource> source) const {
  return mix_ahead_ms_ > 0 ? mixed_ahead(std::move(source), mix_ahead_ms_, context_.raise_priority)
                           : std::move(source);
}

bool DeviceManager::start_thread() {
  if (stepped_ || thread_.joinable()) return true;
  try {
    thread_ = os::start_thread("reprise-audio", [this] { run(); });
    wish([this] { has_thread_ = true; });
  } catch (const std::exception& failure) {
    if (!std::exchange(thread_refused_, true)) report(failure.what());
  }
  return thread_.joinable();
}

void DeviceManager::run() {
  int failures = 0;  // In a row.
  for (std::optional<AudioClock::time_point> next = AudioClock::now();;) {
    std::unique_lock lock(mutex_);
    if (next) {
      stirred_up_.wait_until(lock, *next, [this] { return stirred_; });
    } else {
      asleep_ = true;
      fell_asleep_.notify_all();
      stirred_up_.wait(lock, [this] { return stirred_; });
      asleep_ = false;
    }
    stirred_ = false;
    const Wishes wishes = wishes_;
    lock.unlock();

    // Memory, a thread, or the start of a game's own output or input may fail.
    const auto recover = [&](const char* cause) {
      output_.abandon();
      input_.close();
      if (failures == 0) report(cause);
      failures = std::min(failures + 1, 100);
      next = AudioClock::now() + back_off(failures);
    };
    try {
      next = tend(wishes);
      failures = 0;
    } catch (const std::exception& failure) {
      recover(failure.what());
    } catch (...) {
      recover("an unknown exception");
    }
    if (wishes.ending) return;
  }
}

std::optional<AudioClock::time_point> DeviceManager::tend(const Wishes& wishes) {
  if (std::exchange(reopens_, wishes.reopens) != wishes.reopens) output_.close();
  const auto& source = wishes.game_output ? wishes.game_output : wishes.mixer;
  std::optional<AudioClock::time_point> next = output_.tend(wishes.level() > 0 ? source : nullptr);

  const bool again = recording_request_ == wishes.microphone_request;
  if (!again) input_.close();
  InputLine::Outcome input =
      input_.tend(wishes.foreground && !wishes.ending ? wishes.microphone : nullptr, again);
  if (wishes.ending) return std::nullopt;
  if (input.opened) recording_request_ = wishes.microphone_request;
  if (input.next) next = std::min(next.value_or(*input.next), *input.next);
  publish(output_.info(), output_.opens(), wishes.microphone_request, std::move(input.opened));
  // A game that draws on demand may be asleep while its voices finish.
  if (wishes.level() > 0 && source && source->has_events() && wake_game_) wake_game_();
  return next;
}

void DeviceManager::step(std::span<float> interleaved) {
  std::unique_lock lock(mutex_);
  const Wishes wishes = wishes_;
  lock.unlock();
  const float level = wishes.level();
  std::shared_ptr<SoundSource> source;
  if (level > 0) source = wishes.game_output ? wishes.game_output : wishes.mixer;
  if (source != stepped_source_) {
    if (const auto old = std::exchange(stepped_source_, nullptr)) old->stop();
    if (source) source->start({kSteppedFormat});
    stepped_opens_ += source ? 1 : 0;
    stepped_source_ = source;
  }
  if (source && !interleaved.empty()) source->render_offline(interleaved);
  for (float& sample : interleaved) sample *= level;

  std::optional<Result<int>> microphone;
  if (wishes.microphone) microphone = Error{ErrorCode::Unsupported, "microphone: there is none"};
  publish(source ? AudioDeviceInfo{"null", kSteppedFormat} : AudioDeviceInfo{}, stepped_opens_,
          wishes.microphone_request, std::move(microphone));
  if (source && source->has_events() && wake_game_) wake_game_();
}

void DeviceManager::report(const char* cause) const noexcept {
  try {
    context_.log.error(std::string("audio: no sound for now: ") + cause);
  } catch (...) {  // NOLINT(bugprone-empty-catch): there is not even memory for the line.
  }
}

void DeviceManager::publish(const AudioDeviceInfo& info, std::uint64_t opens,
                            std::uint64_t microphone_request,
                            std::optional<Result<int>> microphone) {
  const bool opened = std::exchange(published_opens_, opens) != opens;
  bool news = false;
  bool new_underruns = false;
  {
    const std::lock_guard lock(mutex_);
    new_underruns = info.underruns != info_.underruns;
    info_ = info;
    if (opened && output_watched_) {
      output_news_ = info;
      news = true;
    }
    if (microphone && microphone_request == wishes_.microphone_request) {
      if (!*microphone) wishes_.microphone.reset();  // Our caller still holds a reference.
      microphone_news_ = std::move(microphone);
      news = true;
    }
  }
  if (new_underruns) {
    trace_counter(trace_, "audio underruns", static_cast<std::int64_t>(info.underruns));
  }
  if (!news) return;
  has_news_ = true;
  if (wake_game_) wake_game_();
}

}  // namespace reprise
