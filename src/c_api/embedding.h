#pragma once

#include <future>
#include <memory>
#include <optional>

#include "c_api/call.h"
#include "c_api/embedded_game.h"
#include "files/disk_mounts.h"
#include "runtime/runtime.h"

namespace reprise::c_api {

// What an operating system adds to an embedded engine.
struct Platform {
  std::shared_ptr<PlatformServices> services;
  Log log;  // Unless the config has its own.
  DeviceFacts device;
  std::shared_ptr<const Mount> assets;  // Null leaves them to reprise_config::assets_dir.
  // For a window that knows its own size. If null, the host's word serves.
  std::shared_ptr<rhi::Window> (*wrap_window)(void* native) = nullptr;
  PackageFactory make_package;
  // Only a game has a reprise.toml. A library without the C++ API can run none, and leaves this
  // null.
  ReadSettingsFile read_settings_file = nullptr;
};

// What a reprise_engine names. The handle table and each call in progress share it.
struct Embedding {
  ~Embedding();

  Platform platform;
  bool headless = false;
  std::shared_ptr<EmbeddedGame> game;
  FileMounts files;
  Runtime::Owner runtime;
  // Set by a destroy that waits: gets the runtime once the other calls in progress have returned.
  std::optional<std::promise<Runtime::Owner>> last_call_returned;
};

// The body of a platform's reprise_create.
reprise_result create(const reprise_config* config, reprise_engine* engine,
                      Platform (*make_platform)(const reprise_config& config));
reprise_result destroy(reprise_engine engine, bool wait);
// Null once it is destroyed.
std::shared_ptr<Embedding> find(reprise_engine engine);
Error no_such_engine(reprise_engine engine);

template <class Body>
reprise_result call(reprise_engine engine, const Body& body) {
  return guard([&]() -> Result<> {
    const std::shared_ptr<Embedding> embedding = find(engine);
    if (!embedding) return no_such_engine(engine);
    return body(*embedding);
  });
}

}  // namespace reprise::c_api
