#pragma once

#include <memory>
#include <optional>

#include "host/engine_listener.h"
#include "host/game_source.h"
#include "host/platform_services.h"

namespace reprise {

// All that an engine is given. It holds each part until its last thread has ended.
struct Host {
  std::shared_ptr<PlatformServices> services;
  std::shared_ptr<GameSource> game;
  std::shared_ptr<EngineListener> listener;
  Log log;
  std::optional<Log> game_log;  // For Engine::log, if that is not `log` too.
};

}  // namespace reprise
