#include "session/slot_loader.h"

#include <algorithm>
#include <utility>

#include "scene/model_data.h"

namespace reprise {

using namespace std::chrono_literals;

namespace {

ModelInfo info_of(const Model& model) {
  const ModelData& data = ModelData::of(model);
  const auto has_camera = [](const ModelNode& node) { return node.camera != kNone; };
  ModelInfo info{
      model.animations(), model.morphs(),
      model.materials(),  static_cast<std::size_t>(std::ranges::count_if(data.nodes, has_camera)),
      model.bounds(),     model.variants(),
      model.warnings()};
  for (const Clip& clip : data.clips) info.clip_seconds.push_back(clip.seconds);
  return info;
}

}  // namespace

void SlotLoader::begin(const ModelSlot& slot) {
  if (!slot.loaded.source) shown_ = slot.loaded.request;
  const ModelDescription* first = model_to_show(slot);
  if (first->source && first->source->mount) follow(slot);
}

// Null if there is nothing left to try.
const ModelDescription* SlotLoader::model_to_show(const ModelSlot& slot) const {
  const auto has_failed = [&](const ModelDescription& model) {
    return std::ranges::find(failed_, model.request) != failed_.end();
  };
  if (slot.wanted && slot.wanted->source && !has_failed(*slot.wanted)) return &*slot.wanted;
  return has_failed(slot.loaded) ? nullptr : &slot.loaded;
}

void SlotLoader::follow(const ModelSlot& slot) {
  std::erase_if(failed_, [&](RequestId request) { return slot.find(request) == nullptr; });
  if (!slot.loaded.source && !slot.find(shown_)) show(slot.loaded.request, nullptr);
  const ModelDescription* model = model_to_show(slot);
  if (model != nullptr && loading_ != 0 && model->request == loading_) return;
  cancel();
  if (model == nullptr || model->request == shown_) return;

  ModelSource source = *model->source;
  if (!source.mount) source.mount = files_;
  const auto package = std::make_shared<FoundPackage>();
  package->request = model->request;
  ModelLoader::Taker take_package;
  if (Reconciler* runner = owner_.package_runner(*this)) {
    take_package = [runner, package](const ModelSource& it) -> Result<bool> {
      const Result<std::shared_ptr<const Mount>> files = runner->find_package(it);
      if (!files) return files.error();
      if (*files) *package = {package->request, it, *files};
      return *files != nullptr;
    };
  }
  loader_.load(
      model->request, std::move(source), [this](float fraction) { show_progress(fraction); },
      [this, package](ModelLoader::Loaded loaded) { finish(std::move(loaded), *package); },
      std::move(take_package));
  loading_ = model->request;
  progress_ = 0;
  owner_.loading_changed(*this);
}

void SlotLoader::cancel() {
  if (loading_ == 0) return;
  loader_.cancel(std::exchange(loading_, 0));
  owner_.loading_changed(*this);
}

void SlotLoader::show(RequestId request, std::shared_ptr<const Model> model) {
  shown_ = request;
  model_ = std::move(model);
  owner_.model_changed(*this);
}

bool SlotLoader::forget_shortage() {
  return std::erase(failed_, std::exchange(short_of_memory_, 0)) > 0;
}

std::optional<Clock::time_point> SlotLoader::retry_at() const {
  return short_of_memory_ == 0 ? std::nullopt : std::optional(retry_at_);
}

void SlotLoader::show_progress(float fraction) {
  progress_ = fraction;
  source_.load_progress(id_, loading_, fraction);
  owner_.progressed(*this);
}

Result<ModelInfo> SlotLoader::take(RequestId request, const std::shared_ptr<const Model>& model) {
  if (const Result<> fits = owner_.accept(*this, *model); !fits) return fits.error();
  show(request, model);
  return info_of(*model);
}

Result<ModelInfo> SlotLoader::take(const FoundPackage& package) {
  // If it then fails, what it has displaced is loaded again.
  const Result<> opened = owner_.open_package(package, [this] { show(0, nullptr); });
  if (!opened) return opened.error();
  shown_ = package.request;
  return ModelInfo{.is_package = true};
}

void SlotLoader::finish(ModelLoader::Loaded loaded, const FoundPackage& package) {
  const RequestId request = loading_;
  if (loaded && progress_ < 1) show_progress(1);
  if (request != loading_) return;  // The game has just opened another.
  cancel();
  Result<ModelInfo> info = !loaded   ? loaded.error()
                           : *loaded ? take(request, *loaded)
                                     : take(package);
  const Result<> result = info ? Result<>() : info.error();
  bool is_news = true;
  if (result) {
    retry_delay_ = {};
    source_.load_finished(id_, request, std::move(info));
  } else {
    failed_.push_back(request);
    if (result.error().code == ErrorCode::Full) {
      short_of_memory_ = request;
      retry_delay_ = std::clamp(2 * retry_delay_, 1s, 60s);
      retry_at_ = Clock::now() + retry_delay_;
    }
    is_news = source_.load_finished(id_, request, result.error());
  }
  owner_.finished(*this, result, is_news);
}

}  // namespace reprise
