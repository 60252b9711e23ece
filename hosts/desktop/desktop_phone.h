#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "desktop/screen.h"
#include "host/phone_base.h"

namespace reprise::desktop {

// What a desktop has of a phone. SDL may be called only on the main thread, so the Game role
// leaves tasks for that.
class DesktopPhone final : public PhoneBase {
 public:
  // reprise::phone gives the one that was made last: as SDL is, a desktop is the process's.
  static std::shared_ptr<DesktopPhone> create(Screen& screen, bool headless, std::string link);
  DesktopPhone(Screen& screen, bool headless, std::string link);

  // Main thread. They wait until the window is open.
  void run_tasks();

  std::vector<std::string> locales() override;
  Result<> set_keep_screen_on(bool on) override;
  Result<> set_immersive(bool immersive) override;
  bool has_permission(std::string_view /*name*/) override { return true; }
  Result<> request_permission(std::string_view name, Done done) override;
  Result<> open_url(std::string_view url, Done done) override;
  Result<> set_clipboard(std::string_view text) override;
  Result<> read_clipboard(Answered done) override;

 private:
  using Task = std::function<Result<std::string>()>;

  std::optional<std::string> take_link() override;
  Result<> leave_task(const Result<Ticket>& ticket, Task task);
  Result<> wish(std::optional<bool>& which, bool on);

  Screen& screen_;
  const bool headless_;
  std::string link_;  // The Game role's.

  std::mutex tasks_mutex_;
  std::vector<std::pair<Ticket, Task>> tasks_;
  std::optional<bool> keep_screen_on_;  // These two until they have been applied.
  std::optional<bool> full_screen_;
};

}  // namespace reprise::desktop
