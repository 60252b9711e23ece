#include "script/loads.h"

#include <fmt/core.h>

#include <algorithm>

namespace reprise::script {
namespace {

constexpr double kLongestDecodedSound = 10;  // In seconds. Longer ones are streamed.
constexpr std::uint64_t kPanoramaBytes = 8U << 20U;

// Keeps the engine from unpacking a file that could never fit.
class BoundedMount final : public Mount {
 public:
  BoundedMount(std::shared_ptr<const Mount> files, std::uint64_t most)
      : files_(std::move(files)), most_(most) {}

  Result<std::shared_ptr<File>> open(std::string_view path) const override {
    return files_->open_within(path, most_);
  }
  std::string stamp(std::string_view path) const override { return files_->stamp(path); }
  std::vector<std::string> names_in(std::string_view folder) const override {
    return files_->names_in(folder);
  }

 private:
  std::shared_ptr<const Mount> files_;
  std::uint64_t most_;
};

// Without where the package lies, which is not the script's to know.
Fault fault_of(const Error& error, std::string_view path) {
  const std::string name = std::string(path) + ": ";
  const std::size_t start = error.message.find(name);
  return {start == std::string::npos ? name + error.message : error.message.substr(start),
          error.code == ErrorCode::TooLarge};
}

}  // namespace

Bytes read_file(const Mount& files, std::string_view path, std::uint64_t most) {
  const Result<std::shared_ptr<File>> file = files.open_within(path, most);
  Result<Bytes> bytes = file ? (*file)->map() : file.error();
  if (!bytes) throw fault_of(bytes.error(), path);
  return *std::move(bytes);
}

bool push_module(Vm& vm, lua_State* lua, const Mount& files, const std::string& path) {
  if (vm.compile(lua, path, read_file(files, path, vm.limit_bytes()).text())) return true;
  if (!vm.failure()) refuse(lua_tostring(lua, -1));
  return false;
}

SharedAsset Loads::find(Kind kind, const std::string& path) const {
  const auto found = assets_.find({kind, path});
  return found == assets_.end() ? nullptr : found->second.lock();
}

int Loads::load(Call& call, Kind kind) {
  std::string path(call.text(1));
  const TaskId task = tasks_.wait(call);
  if (queue_.size() >= Tasks::kMaxTasks) throw Fault{"too many loads wait", true};
  queue_.push_back({task, kind, std::move(path)});
  return Call::kWait;
}

void Loads::hold(bool held) {
  held_ = held;
  if (!held && arrived_) deliver();
}

void Loads::begin_next() {
  if (in_flight_ || held_) return;
  while (!queue_.empty() && !tasks_.exists(queue_.front().task)) queue_.pop_front();
  if (queue_.empty()) return;
  in_flight_ = true;
  const Request& request = queue_.front();
  const std::weak_ptr<Loads*> self = self_;
  Stage& stage = script_.stage;
  const std::uint64_t room = stage.room(stage.limit_bytes() / 4 * 3);
  if (!bounded_files_) bounded_files_ = std::make_shared<BoundedMount>(files_, stage.limit_bytes());
  kept_ = find(request.kind, request.path);
  if (kept_) {
    // A post is refused only when the engine is quitting.
    (void)script_.engine.post(Role::Game, [self] { arrived(self, [] { return Loaded(); }); });
  } else if (request.kind == Kind::Model) {
    script_.engine.load_model(bounded_files_, request.path, room, [self](const auto& model) {
      arrived(self, [model]() -> Result<Loaded> {
        if (!model) return model.error();
        return Loaded{{.model = *model}, (*model)->memory_bytes()};
      });
    });
  } else if (request.kind == Kind::Panorama) {
    script_.engine.load_environment(bounded_files_, request.path, room, [self](const auto& map) {
      arrived(self, [map]() -> Result<Loaded> {
        if (!map) return map.error();
        return Loaded{{.panorama = *map}, kPanoramaBytes};
      });
    });
  } else {
    (void)script_.engine.post(Role::Game, [this, self, room] {
      arrived(self, [this, room] { return decode(queue_.front(), room); });
    });
  }
}

Result<Loads::Loaded> Loads::decode(const Request& request, std::uint64_t room) const {
  const Result<std::shared_ptr<File>> file = files_->open_within(request.path, room);
  if (!file) return file.error();
  if (request.kind == Kind::Sound) {
    Result<Sound> sound = Sound::stream(*file);
    if (!sound) return sound.error();
    if (sound->seconds() > kLongestDecodedSound) return Loaded{{.sound = *sound}, (*file)->size()};
    sound = Sound::load(*file, {.max_bytes = room});
    if (!sound) return sound.error();
    return Loaded{{.sound = *sound}, sound->memory_bytes()};
  }
  const Result<Bytes> bytes = (*file)->map();
  if (!bytes) return bytes.error();
  if (request.kind == Kind::Font) {
    const Result<Font> font = load_font(*bytes);
    if (!font) return font.error();
    return Loaded{{.font = *font}, bytes->size()};
  }
  const Result<Sprite> image = Sprite::load(*bytes);
  if (!image) return image.error();
  // With its smaller levels.
  return Loaded{{.image = *image},
                std::uint64_t{16} * image->size().width * image->size().height / 3};
}

void Loads::arrived(const std::weak_ptr<Loads*>& self, Maker make) {
  if (self.expired()) return;
  Loads& loads = **self.lock();
  loads.arrived_ = std::move(make);
  if (loads.held_) return;
  const std::function<void()> loaded = loads.loaded_;
  loaded();
}

void Loads::deliver() {
  const Maker make = std::exchange(arrived_, nullptr);
  SharedAsset asset = std::exchange(kept_, nullptr);
  const Request& request = queue_.front();
  if (lua_State* thread = tasks_.wake(request.task)) {
    const Call call(script_, thread);
    try {
      if (!asset) {
        Result<Loaded> loaded = make();
        if (!loaded) throw fault_of(loaded.error(), request.path);
        loaded->asset.kind = request.kind;
        loaded->asset.charge = script_.stage.charge(kAssetBytes + loaded->bytes);
        asset = std::make_shared<Asset>(std::move(loaded->asset));
        std::erase_if(assets_, [](const auto& it) { return it.second.expired(); });
        assets_[{request.kind, request.path}] = asset;
      }
      call.push(true, asset);
    } catch (const Fault& fault) {
      if (fault.is_limit) script_.vm.fail(thread, ErrorCode::TooLarge, fault.message);
      call.push(false, std::string_view(Vm::where(thread) + fault.message));
    }
  }
  queue_.pop_front();
  in_flight_ = false;
  script_.vm.begin_callback();
}

}  // namespace reprise::script
