// The C API's calls that open and close a view's model and its environment.

#include <filesystem>
#include <vector>

#include "c_api/embedding.h"
#include "scene/model_limits.h"

using namespace reprise;
using namespace reprise::c_api;

namespace fs = std::filesystem;

namespace {

constexpr std::size_t kLongestPath = 4096;

// A model's bytes, borrowed or copied.
struct Loan {
  Loan() = default;
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;
  ~Loan() { call_host(release, lender); }

  void (*release)(void*) = nullptr;
  void* lender = nullptr;
  std::vector<std::byte> copy;
};

Result<ModelSource> file_source(Embedding& embedding, const std::string& path, const char* root) {
  const std::size_t name_at = path.rfind('/') + 1;  // Zero without a slash.
  std::string folder = path.substr(0, name_at);
  std::string name = path.substr(name_at);
  if (name.empty()) return invalid("\"" + path + "\" does not name a file");
  if (root != nullptr) {
    const fs::path top = (fs::absolute(fs::path(root) / ".") / "").lexically_normal();
    name = fs::absolute(path).lexically_normal().lexically_relative(top).generic_string();
    if (name.empty() || name.starts_with("../")) return invalid(path + ": not inside " + root);
    folder = top.generic_string();
  }
  return ModelSource{embedding.files.mount_for(folder, name), name};
}

Result<ModelSource> path_source(Embedding& embedding, const reprise_source& given) {
  if (given.path == nullptr) return invalid("path is null");
  const std::string path = given.path;
  if (path.size() > kLongestPath) return Error{ErrorCode::TooLarge, "a path is at most 4096 bytes"};
  if (given.kind == REPRISE_SOURCE_FILE) return file_source(embedding, path, given.root);
  if (embedding.platform.assets) return ModelSource{embedding.platform.assets, path};
  return Error{ErrorCode::NotFound, path + ": the config named no assets"};
}

Result<> open_bytes(Embedding& embedding, ViewId view, const reprise_source& given,
                    RequestId request) {
  if (given.bytes == nullptr && given.size != 0) return invalid("bytes is null");
  if (given.size > limits::kFileBytes) {
    return Error{ErrorCode::TooLarge,
                 "a model is at most " + std::to_string(limits::kFileBytes >> 20U) + " MiB"};
  }
  std::span bytes(static_cast<const std::byte*>(given.bytes), given.size);
  const auto loan = std::make_shared<Loan>();
  if (given.release == nullptr) {
    loan->copy.assign(bytes.begin(), bytes.end());
    bytes = loan->copy;
  }
  // Its end is the host's code, or frees megabytes, and the engine drops sources under its locks.
  Runtime& runtime = *embedding.runtime;
  const std::shared_ptr<Runtime::Deferred> owner = runtime.defer();
  owner->task = [loan] {};
  const auto mount = std::make_shared<BytesMount>(Bytes(bytes, owner));
  embedding.game->remember(mount);
  std::function<void()> spill = [game = embedding.game] { game->session_ended(); };

  Result<> asked = runtime.open_model(view, {{mount, BytesMount::kPath, false}}, request);
  if (!asked) return asked;
  loan->release = given.release;
  loan->lender = given.user;
  if (runtime.state() == lifecycle::State::Dormant) runtime.post_to_event(std::move(spill));
  return {};
}

Result<> open(Embedding& embedding, ViewId view, const reprise_source& given, RequestId request) {
  if (given.kind == REPRISE_SOURCE_BYTES) return open_bytes(embedding, view, given, request);
  if (given.kind != REPRISE_SOURCE_FILE && given.kind != REPRISE_SOURCE_ASSET) {
    return Error{ErrorCode::Unsupported, "source: the kind is unknown to this library"};
  }
  Result<ModelSource> source = path_source(embedding, given);
  if (!source) return source.error();
  return embedding.runtime->open_model(view, *std::move(source), request);
}

}  // namespace

reprise_result reprise_open(reprise_engine engine, reprise_view view, const reprise_source* source,
                            reprise_request* request) {
  reprise_source given{};
  reprise_result result = guard([&]() -> Result<> {
    const Result<reprise_source> read = read_struct(source, "source");
    if (!read) return read.error();
    given = *read;
    return {};
  });
  if (result == REPRISE_OK) {
    result = call(engine, [&](Embedding& embedding) {
      const RequestId id = embedding.runtime->views().new_request();
      if (request != nullptr) *request = id;
      return open(embedding, view, given, id);
    });
  }
  if (result == REPRISE_OK) return result;
  if (request != nullptr) *request = 0;
  if (given.kind == REPRISE_SOURCE_BYTES) call_host(given.release, given.user);
  return result;
}

reprise_result reprise_open_file(reprise_engine engine, reprise_view view, const char* path) {
  const reprise_source source = {sizeof source, REPRISE_SOURCE_FILE, path};
  return reprise_open(engine, view, &source, nullptr);
}

reprise_result reprise_open_asset(reprise_engine engine, reprise_view view, const char* path) {
  const reprise_source source = {sizeof source, REPRISE_SOURCE_ASSET, path};
  return reprise_open(engine, view, &source, nullptr);
}

reprise_result reprise_open_bytes(reprise_engine engine, reprise_view view, const void* bytes,
                                  size_t size, void (*release)(void* user), void* user) {
  const reprise_source source = {sizeof source, REPRISE_SOURCE_BYTES, {}, {}, bytes, size, release,
                                 user};
  return reprise_open(engine, view, &source, nullptr);
}

reprise_result reprise_open_environment(reprise_engine engine, reprise_view view,
                                        const reprise_source* source) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (!embedding.game->is_viewer()) return not_the_viewer();
    ViewTable& views = embedding.runtime->views();
    if (source == nullptr) return views.open_environment(view, std::nullopt);
    const Result<reprise_source> given = read_struct(source, "source");
    if (!given) return given.error();
    if (given->kind != REPRISE_SOURCE_FILE && given->kind != REPRISE_SOURCE_ASSET) {
      return Error{ErrorCode::Unsupported, "source: an environment is a file or an asset"};
    }
    Result<ModelSource> file = path_source(embedding, *given);
    if (!file) return file.error();
    return views.open_environment(view, *std::move(file));
  });
}

reprise_result reprise_close_map(reprise_engine engine, reprise_view view) {
  return call(engine, [&](Embedding& it) { return it.runtime->open_model(view, std::nullopt); });
}
