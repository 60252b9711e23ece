#include "desktop/desktop_phone.h"

#include <SDL.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace reprise::desktop {
namespace {

DesktopPhone* last_made = nullptr;

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Result<std::string> sdl_answer(int status, ErrorCode code) {
  if (status != 0) return Error{code, SDL_GetError()};
  return std::string();
}

}  // namespace

std::shared_ptr<DesktopPhone> DesktopPhone::create(Screen& screen, bool headless,
                                                   std::string link) {
  auto made = std::make_shared<DesktopPhone>(screen, headless, std::move(link));
  last_made = made.get();
  return made;
}

DesktopPhone::DesktopPhone(Screen& screen, bool headless, std::string link)
    : screen_(screen), headless_(headless), link_(std::move(link)) {}

// In gettext's order. SDL's list would put LANG before LANGUAGE, and leave out LC_ALL.
std::vector<std::string> DesktopPhone::locales() {
  std::string_view main = variable("LC_ALL");
  if (main.empty()) main = variable("LC_MESSAGES");
  if (main.empty()) main = variable("LANG");
  const std::string list = std::string(variable("LANGUAGE")).append(":").append(main);
  std::vector<std::string> tags;
  for (std::size_t from = 0; from < list.size();
       from = std::min(list.find(':', from), list.size()) + 1) {
    std::string tag = list.substr(from, list.find_first_of(":.@", from) - from);
    std::ranges::replace(tag, '_', '-');
    if (tag.empty() || tag == "C" || tag == "POSIX" || std::ranges::count(tags, tag) > 0) continue;
    tags.push_back(std::move(tag));
  }
  return tags;
}

Result<> DesktopPhone::set_keep_screen_on(bool on) {
  return headless_ ? Phone::set_keep_screen_on(on) : wish(keep_screen_on_, on);
}

Result<> DesktopPhone::set_immersive(bool immersive) {
  return headless_ ? Phone::set_immersive(immersive) : wish(full_screen_, immersive);
}

Result<> DesktopPhone::request_permission(std::string_view /*name*/, Done done) {
  const Result<Ticket> ticket = await_done(std::move(done));
  if (!ticket) return ticket.error();
  answer(*ticket, "");
  return {};
}

Result<> DesktopPhone::open_url(std::string_view url, Done done) {
  if (Result<> valid = check_url(url); !valid) return valid;
  if (headless_) return Phone::open_url(url, {});
  return leave_task(await_done(std::move(done)), [own = std::string(url)] {
    return sdl_answer(SDL_OpenURL(own.c_str()), ErrorCode::NotFound);
  });
}

Result<> DesktopPhone::set_clipboard(std::string_view text) {
  if (Result<> valid = check_clipboard(text); !valid) return valid;
  if (headless_) return Phone::set_clipboard(text);
  return leave_task(await({}), [own = std::string(text)] {
    return sdl_answer(SDL_SetClipboardText(own.c_str()), ErrorCode::Io);
  });
}

Result<> DesktopPhone::read_clipboard(Answered done) {
  if (headless_) return Phone::read_clipboard({});
  return leave_task(await(std::move(done)), [] {
    const std::unique_ptr<char, void (*)(void*)> text(SDL_GetClipboardText(), SDL_free);
    return std::string(text ? text.get() : "");
  });
}

std::optional<std::string> DesktopPhone::take_link() {
  if (link_.empty()) return std::nullopt;
  return std::exchange(link_, {});
}

Result<> DesktopPhone::leave_task(const Result<Ticket>& ticket, Task task) {
  if (!ticket) return ticket.error();
  const std::lock_guard lock(tasks_mutex_);
  tasks_.emplace_back(*ticket, std::move(task));
  screen_.wake();
  return {};
}

Result<> DesktopPhone::wish(std::optional<bool>& which, bool on) {
  const std::lock_guard lock(tasks_mutex_);
  if (!std::exchange(which, on)) screen_.wake();
  return {};
}

void DesktopPhone::run_tasks() {
  SDL_Window* window = screen_.sdl_window();
  if (window == nullptr) return;
  std::unique_lock lock(tasks_mutex_);
  const auto tasks = std::exchange(tasks_, {});
  const std::optional<bool> keep_on = std::exchange(keep_screen_on_, std::nullopt);
  const std::optional<bool> full = std::exchange(full_screen_, std::nullopt);
  lock.unlock();
  if (keep_on) *keep_on ? SDL_DisableScreenSaver() : SDL_EnableScreenSaver();
  if (full) SDL_SetWindowFullscreen(window, *full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  for (const auto& [ticket, task] : tasks) answer(ticket, task());
}

}  // namespace reprise::desktop

reprise::Phone& reprise::phone(Engine& engine) { return desktop::last_made->serve(engine); }
