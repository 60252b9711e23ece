#include "c_api/embedding.h"

#include <map>
#include <mutex>

#include "c_api/callbacks.h"

namespace reprise::c_api {
namespace {

// Process-wide, so that a handle can be checked after its engine is gone.
struct HandleTable {
  std::mutex mutex;
  reprise_engine last = 0;
  std::map<reprise_engine, std::shared_ptr<Embedding>> engines;
};

// Never destroyed: a process may exit while an engine's threads still call.
HandleTable& handles() {
  static auto* const table = retry_allocation([] { return new HandleTable; });
  return *table;
}

}  // namespace

Embedding::~Embedding() {
  if (last_call_returned) last_call_returned->set_value(std::move(runtime));
}

std::shared_ptr<Embedding> find(reprise_engine engine) {
  const std::lock_guard lock(handles().mutex);
  const auto found = handles().engines.find(engine);
  return found == handles().engines.end() ? nullptr : found->second;
}

Error no_such_engine(reprise_engine engine) {
  const std::lock_guard lock(handles().mutex);
  if (engine == 0 || engine > handles().last) return invalid("not an engine's handle");
  return {ErrorCode::WrongState, "the engine has been destroyed"};
}

reprise_result create(const reprise_config* config, reprise_engine* engine,
                      Platform (*make_platform)(const reprise_config& config)) {
  return guard([&]() -> Result<> {
    if (engine == nullptr) return invalid("engine is null");
    *engine = 0;
    const Result<reprise_config> read = read_struct(config, "config");
    if (!read) return read.error();
    if (read->flags > (REPRISE_CONFIG_HEADLESS | REPRISE_CONFIG_MANUAL)) {
      return Error{ErrorCode::Unsupported, "config: a flag is unknown to this library"};
    }

    auto embedding = std::make_shared<Embedding>();
    Platform& platform = embedding->platform = make_platform(*read);
    if (read->create_app != nullptr && platform.read_settings_file == nullptr) {
      return Error{ErrorCode::Unsupported,
                   "create_app: a game in a view needs a library that was built with c++_shared"};
    }
    if (read->on_log != nullptr) platform.log = log_to_host(*read);
    if (!platform.assets && read->assets_dir != nullptr) {
      platform.assets = lazy_folder_mount(absolute_or_empty(read->assets_dir));
    }
    embedding->headless = (read->flags & REPRISE_CONFIG_HEADLESS) != 0;
    embedding->game = std::make_shared<EmbeddedGame>(*read, platform.assets, platform.device,
                                                     platform.read_settings_file, platform.log,
                                                     platform.make_package);
    embedding->runtime = Runtime::create(
        {platform.services, embedding->game, listener_of(*read, platform.log), platform.log},
        (read->flags & REPRISE_CONFIG_MANUAL) != 0);
    // A create that fails must not report the end of an engine that the host never had.
    const std::lock_guard lock(handles().mutex);
    retry_allocation([&] { handles().engines.emplace(handles().last + 1, embedding); });
    *engine = ++handles().last;
    return {};
  });
}

reprise_result destroy(reprise_engine engine, bool wait) {
  return guard([&]() -> Result<> {
    std::unique_lock lock(handles().mutex);
    auto entry = handles().engines.extract(engine);
    lock.unlock();
    if (!entry) return no_such_engine(engine);

    if (!wait || InsideEngine::now()) {
      entry.mapped()->runtime->abandon();
      return {};
    }
    std::future<Runtime::Owner> runtime =
        retry_allocation([&] { return entry.mapped()->last_call_returned.emplace().get_future(); });
    entry = {};
    runtime.get().reset();
    return {};
  });
}

}  // namespace reprise::c_api
