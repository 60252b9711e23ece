#include "engine/c_api/call.h"

#include <array>
#include <exception>
#include <new>

#include "base/one_line.h"

namespace reprise::c_api {
namespace {

static_assert(static_cast<int>(ErrorCode::InvalidArgument) == REPRISE_INVALID_ARGUMENT &&
              static_cast<int>(ErrorCode::Denied) == REPRISE_DENIED);

thread_local std::array<char, 512> last_error{};
thread_local int engines_entered = 0;

// Process-wide, so that a handle can be checked after its engine is gone.
struct HandleTable {
  std::mutex mutex;
  reprise_engine last = 0;
  std::map<reprise_engine, std::shared_ptr<Embedding>> engines;
};

// Never destroyed: a process may exit while an engine's threads still call.
HandleTable& handles() {
  static auto* const table = new HandleTable;
  return *table;
}

reprise_result fail(reprise_result code, std::string_view message) {
  std::size_t size = std::min(message.size(), last_error.size() - 1);
  const auto inside_character = [&] { return (message[size] & 0xC0) == 0x80; };
  while (size > 0 && size < message.size() && inside_character()) --size;
  last_error[message.copy(last_error.data(), size)] = '\0';
  return code;
}

Error no_such_engine(reprise_engine engine) {
  const std::lock_guard lock(handles().mutex);
  if (engine == 0 || engine > handles().last) return invalid("not an engine's handle");
  return {ErrorCode::WrongState, "the engine has been destroyed"};
}

}  // namespace

Embedding::~Embedding() {
  if (heir) heir->set_value(std::move(runtime));
}

InsideEngine::InsideEngine() { ++engines_entered; }
InsideEngine::~InsideEngine() { --engines_entered; }

Error invalid(std::string message) { return {ErrorCode::InvalidArgument, std::move(message)}; }

Error no_such_view(ViewId view) {
  return {ErrorCode::NotFound, "there is no view " + std::to_string(view)};
}

reprise_result guard(const std::function<Result<>()>& body) {
  try {
    const Result<> result = body();
    return result ? REPRISE_OK : fail(code_of(result), one_line(result.error().message));
  } catch (const std::exception& shortage) {  // Of memory or of threads.
    return fail(REPRISE_FULL, shortage.what());
  }
}

std::shared_ptr<Embedding> find(reprise_engine engine) {
  const std::lock_guard lock(handles().mutex);
  const auto found = handles().engines.find(engine);
  return found == handles().engines.end() ? nullptr : found->second;
}

reprise_result call(reprise_engine engine, const std::function<Result<>(Embedding&)>& body) {
  return guard([&]() -> Result<> {
    const std::shared_ptr<Embedding> embedding = find(engine);
    return embedding ? body(*embedding) : no_such_engine(engine);
  });
}

reprise_result create(const reprise_config* config, reprise_engine* engine,
                      MakePlatform make_platform) {
  return guard([&]() -> Result<> {
    if (engine == nullptr) return invalid("engine is null");
    *engine = 0;
    const Result<reprise_config> read = read_struct(config, "config");
    if (!read) return read.error();
    if ((read->flags &
         ~static_cast<std::uint32_t>(REPRISE_CONFIG_HEADLESS | REPRISE_CONFIG_MANUAL)) != 0) {
      return Error{ErrorCode::Unsupported, "config: a flag is unknown to this library"};
    }

    auto embedding = std::make_shared<Embedding>();
    embedding->host = std::make_shared<EmbeddedHost>(*read, make_platform(*read));
    embedding->runtime =
        std::make_unique<Runtime>(embedding->host, (read->flags & REPRISE_CONFIG_MANUAL) != 0);
    const std::lock_guard lock(handles().mutex);
    handles().engines.emplace(handles().last + 1, embedding);
    *engine = ++handles().last;
    return {};
  });
}

reprise_result destroy(reprise_engine engine, bool wait) {
  return guard([&]() -> Result<> {
    std::shared_ptr<Embedding> embedding = find(engine);
    std::unique_lock lock(handles().mutex);
    const bool ours = handles().engines.erase(engine) != 0;
    lock.unlock();
    if (!ours) return no_such_engine(engine);

    if (!wait || engines_entered > 0) {
      embedding->runtime->abandon();
      return {};
    }
    std::future<std::unique_ptr<Runtime>> runtime = embedding->heir.emplace().get_future();
    embedding.reset();
    runtime.get().reset();
    return {};
  });
}

}  // namespace reprise::c_api

const char* reprise_last_error() { return reprise::c_api::last_error.data(); }
