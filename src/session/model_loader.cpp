#include "session/model_loader.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "base/os/thread.h"
#include "base/thread_role.h"

namespace reprise {

void ModelLoader::set_options(LoadOptions options) {
  options_ = std::move(options);
  images_ = std::make_shared<ImageStore>(options_.cache_dir, options_.cache_limit_bytes);
  options_.images = images_.get();
  options_.unwritten = &unwritten_.emplace(
      CacheFolder(options_.cache_dir, options_.cache_limit_bytes), options_.log);
  has_options_ = true;
}

ModelMemory ModelLoader::memory() {
  ModelMemory memory = models_.memory();
  if (!has_options_) return memory;
  const UnwrittenEntries::Size unwritten = unwritten_->bytes();
  memory.heap += images_->bytes() + unwritten.in_memory;
  memory.mapped -= std::min(memory.mapped, unwritten.of_models);
  return memory;
}

void ModelLoader::settle_images(ImageStore::Which which) {
  if (stopped_ || !images_ || !images_->holds_decoded()) return;
  working_mailbox().post(Role::Game, [this, which] {
    const TraceSpan span(trace_, "store images");
    images_->settle(which);
  });
}

void ModelLoader::write_entries() {
  if (stopped_ || !unwritten_ || !unwritten_->take_news()) return;
  working_mailbox().post(Role::Game, [this] {
    const TraceSpan span(trace_, "store models");
    unwritten_->write();
  });
}

void ModelLoader::load(RequestId request, ModelSource source, std::function<void(float)> progress,
                       std::function<void(Loaded)> done, Taker taker) {
  if (stopped_) return;
  Mailbox& mailbox = working_mailbox();
  const auto job =
      std::make_shared<Job>(request, std::move(source), progress != nullptr, std::move(taker));
  loads_[request] = {job, std::move(progress), std::move(done)};
  // Weak, so that a load that is cancelled while it waits lets go of its source at once.
  mailbox.post(Role::Game, [this, waiting = std::weak_ptr(job)] {
    std::shared_ptr<Job> own = waiting.lock();
    if (!own) return;
    Loaded loaded = work(own);
    game_.post(Role::Game, [this, done_job = std::move(own), result = std::move(loaded)]() mutable {
      finish(*done_job, std::move(result));
    });
  });
}

void ModelLoader::load(ModelSource source, std::function<void(Loaded)> done) {
  if (loads_.size() < kMaxLoads) {
    return load(--last_own_request_, std::move(source), nullptr, std::move(done));
  }
  Error full = {ErrorCode::Full, source.path + ": 65,536 loads are waiting already"};
  game_.post(Role::Game, [tell = std::move(done), error = std::move(full)] { tell(error); });
}

Mailbox& ModelLoader::working_mailbox() {
  if (!threaded_) return game_;
  if (thread_.joinable()) return *queue_;
  queue_.emplace([](const Error&) {});  // `work` lets nothing escape.
  try {
    thread_ = os::start_thread("reprise-loader", [this] {
      while (!finished_) {
        queue_->wait();
        queue_->run_pending();
      }
    });
    return *queue_;
  } catch (const std::system_error&) {
    options_.log.warning("the system has no thread to give, so a model loads on the game's");
    return game_;
  }
}

ModelLoader::Loaded ModelLoader::work(const std::shared_ptr<Job>& job) {
  const RoleScope no_role{};
  const TraceSpan span(trace_, "load model");
  const ModelSource& source = job->source;
  try {
    if (!source.mount)
      return Error{ErrorCode::InvalidArgument, source.path + ": the mount is null"};
    const Result<bool> taken = job->taker ? job->taker(source) : false;
    if (!taken) return taken.error();
    if (*taken) return nullptr;
    LoadOptions options = options_;
    options.cancelled = &job->cancelled;
    options.mount_for_repair = source.mount;
    options.content = source.content;
    options.max_bytes = source.max_bytes;
    float told = 0;
    options.progress = [&](float fraction) {
      constexpr float kSmallestStep = 0.02F;
      if (!job->wants_progress || fraction < told + kSmallestStep) return;
      told = fraction;
      game_.post(Role::Game, [this, job, fraction] {
        // A copy, since the callback may cancel its own load.
        if (!job->cancelled) std::function(loads_.at(job->request).progress)(fraction);
      });
    };
    return models_.find_or_load(source.mount, source.path, options);
  } catch (...) {
    const Error error = current_error();
    return retry_allocation([&] { return Error{error.code, source.path + ": " + error.message}; });
  }
}

void ModelLoader::finish(const Job& job, Loaded result) {
  if (!job.cancelled) return loads_.extract(job.request).mapped().done(std::move(result));
  // No frame may follow that would let go of its decoded images.
  result = std::shared_ptr<const Model>();
  write_entries();
  settle_images(ImageStore::Which::Due);
}

void ModelLoader::cancel(RequestId request) {
  if (const auto load = loads_.extract(request)) load.mapped().job->cancelled = true;
}

void ModelLoader::cancel_all() {
  stopped_ = true;
  while (!loads_.empty()) cancel(loads_.begin()->first);
}

void ModelLoader::stop() {
  cancel_all();
  if (thread_.joinable()) {
    queue_->post(Role::Game, [this] { finished_ = true; });
    thread_.join();
  }
  if (!has_options_) return;
  // So that the way back is fast.
  unwritten_->write();
  images_->settle(ImageStore::Which::All);
}

}  // namespace reprise
