#include "runtime/game_engine.h"

#include <utility>

#include "audio/device/audio_system.h"
#include "base/thread_role.h"
#include "scene/environment/environment_access.h"
#include "session/message_limits.h"
#include "session/session.h"

namespace reprise {

Session& GameEngine::session() const {
  assert_on(Role::Game);
  return *session_;
}

View& GameEngine::view() { return *session().views().find(kMainView); }
View* GameEngine::find_view(ViewId id) { return session().views().find(id); }
Mixer& GameEngine::mixer() { return session().audio().mixer(); }
AudioDevices& GameEngine::audio_devices() { return session().audio().devices(); }
Keyboard& GameEngine::keyboard() { return session().keyboard(); }
Gamepads& GameEngine::gamepads() { return session().gamepads(); }
Files& GameEngine::files() { return *session().files(); }

void GameEngine::load_model(std::string path, ModelLoaded done) {
  load_model(session().files(), std::move(path), std::move(done));
}

void GameEngine::load_model(std::shared_ptr<const Mount> mount, std::string path,
                            ModelLoaded done) {
  load_model(std::move(mount), std::move(path), UINT64_MAX, std::move(done));
}

void GameEngine::load_model(std::shared_ptr<const Mount> mount, std::string path,
                            std::uint64_t max_bytes, ModelLoaded done) {
  session().loader().load(
      {.mount = std::move(mount), .path = std::move(path), .max_bytes = max_bytes},
      [this, tell = std::move(done)](ModelLoader::Loaded model) {
        session().frames().preload(std::move(model), tell);
      });
}

FrameTiming GameEngine::frame_timing() { return session().frames().meter().timing(); }
ThermalStatus GameEngine::thermal_status() { return session().frames().meter().thermal_status(); }

void GameEngine::load_environment(std::string path, EnvironmentLoaded done) {
  load_environment(session().files(), std::move(path), UINT64_MAX, std::move(done));
}

void GameEngine::load_environment(std::shared_ptr<const Mount> mount, std::string path,
                                  std::uint64_t max_bytes, EnvironmentLoaded done) {
  session().loader().load({.mount = std::move(mount),
                           .path = std::move(path),
                           .content = {Content::Kind::Environment},
                           .max_bytes = max_bytes},
                          [this, tell = std::move(done)](ModelLoader::Loaded model) {
                            session().frames().preload(
                                std::move(model), [tell](ModelLoader::Loaded ready) {
                                  if (!ready) return tell(ready.error());
                                  tell(EnvironmentAccess::wrap(*std::move(ready)));
                                });
                          });
}

Result<> GameEngine::post(Role role, std::function<void()> task) {
  if (!task) return Error{ErrorCode::InvalidArgument, "post: the task is empty"};
  return delegate_.post_for_game(role, std::move(task));
}

Result<> GameEngine::send_message(std::string text) {
  if (refuses_messages_) return Error{ErrorCode::Full, "the host has no room for more messages"};
  if (Result<> admitted = admit_message(text, waiting_messages_); !admitted) return admitted;
  events_.post([this, message = std::move(text)] {
    waiting_messages_ -= message_weight(message);
    listener_.message(message);
  });
  return {};
}

Result<> GameEngine::add_module(std::shared_ptr<Module> module) {
  return game_.add_module(std::move(module));
}

}  // namespace reprise
