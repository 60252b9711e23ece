#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include "host/reconciler.h"
#include "reprise/app.h"

namespace reprise {

struct AppInstance {
  template <class Type>
  AppInstance(std::unique_ptr<Type> made) {
    if constexpr (std::is_base_of_v<Reconciler, Type>) reconciler = made.get();
    app = std::move(made);
  }

  std::unique_ptr<App> app;
  Reconciler* reconciler = nullptr;  // The same object, if it is one.
};

// Where a game, its settings and its files come from. Thread: the Game role.
class GameSource {
 public:
  virtual ~GameSource() = default;

  // In this order, at each start and reenter; make_app only at the first.
  virtual AppInstance make_app() = 0;
  virtual Result<> load_settings(Settings& /*settings*/) { return {}; }
  virtual Result<> mount(Files& /*files*/, const Settings& /*settings*/) { return {}; }
  // After each tick, and before its frame is taken.
  virtual void ticked(Engine& /*engine*/) {}
  // On the Event role, once a quit has ended every other thread: the moment to give up memory.
  virtual void session_ended() {}
};

}  // namespace reprise
