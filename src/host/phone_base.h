#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "reprise/engine.h"
#include "reprise/phone.h"

namespace reprise {

inline constexpr std::size_t kSensorCount = 3;

// What the hosts' phones share: the checks of a game's arguments, its callbacks, and the way from
// other threads to them. As a module it is built at each start and released at each quit.
// Thread: the Game role, except where a function says otherwise.
class PhoneBase : public Phone, public Module, public std::enable_shared_from_this<PhoneBase> {
 public:
  // Names a callback that waits for its answer. None is used twice.
  using Ticket = std::uint64_t;

  // Adds it to that engine's modules, unless it is there.
  Phone& serve(Engine& engine);

  Result<> on_locales_changed(std::function<void()> changed) override;
  Result<> on_link(std::function<void(const std::string&)> opened) override;
  Result<> on_thermal_changed(std::function<void(ThermalStatus)> changed) override;

  // Any thread. They do nothing between a quit and the next start.
  void answer(Ticket ticket, Result<std::string> result);
  // The locales, the thermal status or the waiting links may have changed.
  void look_for_news();
  void add_sample(Sensor sensor, const Motion& motion);

 protected:
  using Answered = std::function<void(const Result<std::string>&)>;

  Result<> build() override;
  void release() override;
  // The oldest link that has not been taken.
  virtual std::optional<std::string> take_link() = 0;

  // Full if too many wait.
  Result<Ticket> await(Answered answered);
  Result<Ticket> await_done(Done done);
  void set_sensor_callback(Sensor sensor, std::function<void(const Motion&)> moved);

  static Result<> check_url(std::string_view url);
  static Result<> check_clipboard(std::string_view text);

 private:
  struct Callbacks {
    std::function<void()> locales_changed;
    std::function<void(ThermalStatus)> thermal_changed;
    std::function<void(const std::string&)> link_opened;
    // Shared, so that one may replace itself and no sample copies a function.
    std::array<std::shared_ptr<std::function<void(const Motion&)>>, kSensorCount> moved;
    std::map<Ticket, Answered> awaited;
  };

  bool post(std::function<void()> task);  // Needs the lock.
  void tell_news();
  void tell_samples();

  Engine* engine_ = nullptr;
  Callbacks callbacks_;
  Ticket last_ticket_ = 0;
  std::vector<std::string> told_locales_;
  ThermalStatus told_thermal_ = ThermalStatus::None;

  std::mutex mutex_;
  bool built_ = false;
  bool news_posted_ = false;
  bool samples_posted_ = false;
  std::deque<std::pair<Sensor, Motion>> samples_;
};

}  // namespace reprise
