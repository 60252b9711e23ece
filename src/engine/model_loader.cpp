#include "engine/model_loader.h"

#include <system_error>

#include "base/thread_role.h"
#include "engine/core.h"

namespace reprise {
namespace {

std::string name_on_shelf(const MapSource& source) {
  return source.mount ? source.path + '\0' + source.mount->stamp(source.path) : source.path;
}

}  // namespace

struct ModelLoader::Job {
  MapSource source;
  LoadOptions options;
  Cancel cancelled = std::make_shared<std::atomic<bool>>(false);
  std::function<void(float)> progress;
  std::function<void(Loaded)> done;
};

ModelLoader::Cancel ModelLoader::load(MapSource source, std::function<void(float)> progress,
                                      std::function<void(Loaded)> done) {
  const Settings& settings = core_.game.settings();
  auto job = std::make_shared<Job>(Job{
      .source = std::move(source),
      .options = {settings.cache_dir, std::uint64_t{settings.cache_limit_mb} << 20U, core_.log},
      .progress = std::move(progress),
      .done = std::move(done),
  });
  Cancel cancel = job->cancelled;
  if (stopped_) return cancel;
  job->options.cancelled = cancel.get();
  jobs_.push_back(job);

  Mailbox& mailbox = !core_.manual && start_thread() ? queue_ : link_.game;
  mailbox.post(Role::Game, [this, own = std::move(job)]() mutable { work(std::move(own)); });
  return cancel;
}

bool ModelLoader::start_thread() {
  if (thread_.joinable()) return true;
  try {
    thread_ = std::thread([this] {
      core_.adopt_thread("reprise-loader");
      while (!finished_) {
        queue_.wait();
        queue_.run_pending();
      }
      core_.host->thread_ending();
    });
    return true;
  } catch (const std::system_error& error) {
    core_.log.warning(std::string("a model loads on the game's thread: ") + error.what());
    return false;
  }
}

// The job ends up on the Game role, where the game's callbacks are then destroyed.
void ModelLoader::work(std::shared_ptr<Job> job) {
  const RoleScope no_role{};
  const TraceSpan span(core_.trace, "load model");
  const MapSource& source = job->source;
  const std::string name = name_on_shelf(source);
  Loaded loaded = link_.models.find(source.mount, name);
  if (!*loaded && !*job->cancelled) {
    LoadOptions options = job->options;
    options.mount_for_repair = source.mount;
    float told = 0;
    options.progress = [&](float fraction) {
      constexpr float kSmallestStep = 0.02F;
      if (!job->progress || fraction < told + kSmallestStep) return;
      told = fraction;
      link_.post(Role::Game, [job, fraction] {
        if (!*job->cancelled) job->progress(fraction);
      });
    };
    try {
      if (source.mount) {
        loaded = load_model(*source.mount, source.path, options);
      } else {
        loaded = Error{ErrorCode::InvalidArgument, source.path + ": the mount is null"};
      }
    } catch (...) {
      const Error error = describe_current_exception();
      loaded = Error{error.code, source.path + ": " + error.message};
    }
    if (loaded) link_.models.add(source.mount, name, *loaded);
  }
  link_.post(Role::Game, [this, own = std::move(job), result = std::move(loaded)]() mutable {
    std::erase_if(jobs_, [&](const std::weak_ptr<Job>& it) { return it.lock() == own; });
    if (!*own->cancelled) own->done(std::move(result));
  });
}

void ModelLoader::cancel() {
  stopped_ = true;
  for (const std::weak_ptr<Job>& weak : jobs_) {
    if (const std::shared_ptr<Job> job = weak.lock()) *job->cancelled = true;
  }
}

void ModelLoader::stop() {
  cancel();
  if (!thread_.joinable()) return;
  queue_.post(Role::Game, [this] { finished_ = true; });
  thread_.join();
}

}  // namespace reprise
