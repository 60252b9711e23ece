// The C API's calls that take a file: a model, an environment, a texture or a sound.

#include <filesystem>
#include <vector>

#include "base/function_ref.h"
#include "c_api/description.h"
#include "files/package_mount.h"
#include "scene/model_limits.h"

using namespace reprise;
using namespace reprise::c_api;

namespace fs = std::filesystem;

namespace {

constexpr std::size_t kLongestPath = 4096;
constexpr std::size_t kMostTextures = 256;
constexpr float kMostGain = 1000;

static_assert(+kBaseColor == REPRISE_TEXTURE_BASE_COLOR && +kNormal == REPRISE_TEXTURE_NORMAL &&
              +kEmissive == REPRISE_TEXTURE_EMISSIVE);

// Gives the engine a source, which is empty for none.
using Use = FunctionRef<Result<>(Embedding&, std::optional<ModelSource>)>;

// A file's bytes, borrowed or copied.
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
  // A package's folder may be named with a slash at its end.
  const std::size_t name_at = path.rfind('/', path.find_last_not_of('/')) + 1;  // Or zero.
  std::string folder = path.substr(0, name_at);
  std::string name = path.substr(name_at);
  if (name.empty()) return invalid("\"" + path + "\" does not name a file");
  if (root != nullptr) {
    const fs::path top = (fs::absolute(fs::path(root) / ".") / "").lexically_normal();
    name = fs::absolute(path).lexically_normal().lexically_relative(top).generic_string();
    if (name.empty() || name.starts_with("../")) return invalid(path + ": not inside " + root);
    folder = top.generic_string();
  }
  // A later chdir must not make it another file.
  folder =
      (fs::absolute(folder.empty() ? fs::current_path() : fs::path(folder)) / "").generic_string();
  return ModelSource{.mount = embedding.files.mount_for(folder, name),
                     .path = name,
                     .package = {.disk_path = folder + name}};
}

Result<ModelSource> path_source(Embedding& embedding, const reprise_source& given) {
  if (given.path == nullptr) return invalid("path is null");
  const std::string path = given.path;
  if (path.size() > kLongestPath) return Error{ErrorCode::TooLarge, "a path is at most 4096 bytes"};
  if (given.kind == REPRISE_SOURCE_FILE) return file_source(embedding, path, given.root);
  if (!embedding.platform.assets) {
    return Error{ErrorCode::NotFound, path + ": the config named no assets"};
  }
  return ModelSource{.mount = embedding.platform.assets,
                     .path = path,
                     .package = {.identity = "asset:" + package_root(path)}};
}

Result<> name_package(const reprise_source& given, PackageOrigin& package) {
  constexpr std::size_t kLongestId = 256;
  for (const char* name : {given.package_id, given.state_key}) {
    if (name != nullptr && (*name == '\0' || std::strlen(name) > kLongestId)) {
      return invalid("source: a package's id and its state's key are 1 to 256 bytes");
    }
  }
  if (given.package_id != nullptr) package.identity = std::string("id:") + given.package_id;
  if (given.state_key != nullptr) package.state_key = given.state_key;
  return {};
}

bool has_bytes(const reprise_source& given) {
  return given.kind == REPRISE_SOURCE_BYTES || given.kind == REPRISE_SOURCE_PIXELS;
}

Result<> use_bytes(Embedding& embedding, const reprise_source& given, Use use) {
  if (given.bytes == nullptr && given.size != 0) return invalid("bytes is null");
  if (given.size > limits::kFileBytes) {
    return Error{ErrorCode::TooLarge,
                 "a file is at most " + std::to_string(limits::kFileBytes >> 20U) + " MiB"};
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

  ModelSource source = {mount, BytesMount::kPath, false};
  if (given.kind == REPRISE_SOURCE_PIXELS) source.content.pixels = {given.width, given.height};
  Result<> asked = name_package(given, source.package);
  if (asked) asked = use(embedding, std::move(source));
  if (!asked) return asked;
  loan->release = given.release;
  loan->lender = given.user;
  if (runtime.state() == lifecycle::State::Dormant) runtime.post_to_event(std::move(spill));
  return {};
}

Result<> use_source(Embedding& embedding, const reprise_source& given, bool takes_pixels, Use use) {
  if (given.kind == REPRISE_SOURCE_PIXELS) {
    if (!takes_pixels) return invalid("source: only a texture can be pixels");
    if (given.width < 1 || given.height < 1 ||
        given.size != std::uint64_t{4} * given.width * given.height) {
      return invalid("source: the size must be 4 bytes for each of width by height pixels");
    }
  }
  if (has_bytes(given)) return use_bytes(embedding, given, use);
  if (given.kind != REPRISE_SOURCE_FILE && given.kind != REPRISE_SOURCE_ASSET) {
    return Error{ErrorCode::Unsupported, "source: the kind is unknown to this library"};
  }
  Result<ModelSource> source = path_source(embedding, given);
  const Result<> named = source ? name_package(given, source->package) : source.error();
  return named ? use(embedding, *std::move(source)) : named;
}

// Bytes that were lent go back if it fails.
template <class Body>
reprise_result with_source(reprise_engine engine, const reprise_source* source, bool takes_pixels,
                           const Body& body) {
  reprise_source given{};
  reprise_result result = guard([&]() -> Result<> {
    const Result<reprise_source> read = read_optional(source, "source");
    if (!read) return read.error();
    given = *read;
    return {};
  });
  if (result == REPRISE_OK) {
    result = call(engine, [&](Embedding& embedding) -> Result<> {
      if (source == nullptr) return body(embedding, std::nullopt);
      return use_source(embedding, given, takes_pixels, body);
    });
  }
  if (result != REPRISE_OK && has_bytes(given)) call_host(given.release, given.user);
  return result;
}

// The host then hears of the first frame that has the file.
Result<> awaiting(Embedding& embedding, ViewId id, Result<> asked) {
  if (asked) (void)embedding.runtime->views().await_files(id);
  return asked;
}

}  // namespace

reprise_result reprise_open(reprise_engine engine, reprise_view view, const reprise_source* source,
                            reprise_request* request) {
  const auto open = [&](Embedding& embedding, std::optional<ModelSource> model) -> Result<> {
    if (!model) return invalid("source is null");
    const RequestId id = embedding.runtime->views().new_request();
    if (request != nullptr) *request = id;
    return embedding.runtime->open_model(view, std::move(model), id);
  };
  const reprise_result result = with_source(engine, source, false, open);
  if (result != REPRISE_OK && request != nullptr) *request = 0;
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
  return with_source(engine, source, false,
                     [&](Embedding& embedding, std::optional<ModelSource> file) {
                       if (file) file->content.kind = Content::Kind::Environment;
                       const auto set = [&](ViewDescription& description) {
                         description.environment_file.ask_for(
                             {embedding.runtime->views().new_request(), std::move(file)});
                         return Result<>();
                       };
                       return awaiting(embedding, view, edit_view(embedding, view, set));
                     });
}

reprise_result reprise_set_texture(reprise_engine engine, reprise_view view, const char* material,
                                   int32_t texture, const reprise_source* source) {
  return with_source(
      engine, source, true, [&](Embedding& embedding, std::optional<ModelSource> file) {
        const auto set = [&](ViewDescription& description) -> Result<> {
          if (Result<> checked = check_name(material); !checked) return checked;
          if (texture < 0 || texture >= kCoreTextures) return invalid("no such kind of texture");
          if (file) {
            file->content.kind =
                kTextureInputs[texture].srgb ? Content::Kind::ColorImage : Content::Kind::DataImage;
          }
          const Result<FileSlot*> entry =
              entry_for(description.model.current().textures,
                        {material, static_cast<TextureSlot>(texture)}, kMostTextures);
          if (!entry) return entry.error();
          (*entry)->ask_for({embedding.runtime->views().new_request(), std::move(file)});
          return {};
        };
        return awaiting(embedding, view, edit(embedding, view, set));
      });
}

reprise_result reprise_play_sound(reprise_engine engine, reprise_view view,
                                  const reprise_source* source, const reprise_sound* options,
                                  reprise_request* request) {
  if (request != nullptr) *request = 0;
  return with_source(
      engine, source, false, [&](Embedding& embedding, std::optional<ModelSource> file) {
        return edit_view(embedding, view, [&](ViewDescription& description) -> Result<> {
          const Result<reprise_sound> given = read_optional(options, "options");
          if (!given) return given.error();
          if (given->flags > REPRISE_SOUND_LOOP) return unknown_flag("options");
          if (!finite({given->gain, given->start_seconds}) || given->gain < 0 ||
              given->gain > kMostGain || given->start_seconds < 0) {
            return invalid("options: the gain is from 0 to 1000, and the start zero or more");
          }
          const char* morph = given->morph == nullptr ? "" : given->morph;
          if (Result<> checked = check_name(morph); !checked) return checked;
          description.sound = {{embedding.runtime->views().new_request(), std::move(file)},
                               or_default(given->gain, 1),
                               (given->flags & REPRISE_SOUND_LOOP) != 0,
                               given->start_seconds,
                               morph};
          if (request != nullptr) *request = description.sound.file.request;
          return {};
        });
      });
}

reprise_result reprise_close_map(reprise_engine engine, reprise_view view) {
  return call(engine, [&](Embedding& it) { return it.runtime->open_model(view, std::nullopt); });
}
