#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <thread>

#include "base/trace.h"
#include "host/view_description.h"
#include "scene/cache/image_store.h"
#include "scene/cache/unwritten_entries.h"
#include "session/mailbox.h"
#include "session/model_registry.h"

namespace reprise {

// Loads models one after another, on a thread that exists from the first load until the quit.
// Thread: the Game role, on which the callbacks also run; any may ask for the memory.
class ModelLoader {
 public:
  using Loaded = ModelRegistry::Loaded;
  // Has the first look at a source, on the loading thread. If it takes that, the model is null.
  using Taker = std::function<Result<bool>(const ModelSource&)>;
  static constexpr std::size_t kMaxLoads = 1U << 16U;

  // With no thread, as in the manual layout, loads are tasks of the Game role's mailbox.
  ModelLoader(Mailbox& game, bool threaded, TraceSink* trace)
      : game_(game), threaded_(threaded), trace_(trace) {}
  ~ModelLoader() { stop(); }

  // Before the first load. The loader supplies `cancelled` and `progress`.
  void set_options(LoadOptions options);
  // `done` comes once, later, unless the request is cancelled.
  void load(RequestId request, ModelSource source, std::function<void(float)> progress,
            std::function<void(Loaded)> done, Taker taker = nullptr);
  // The same for a load that no view asked for, and that nobody cancels. Only these are limited.
  void load(ModelSource source, std::function<void(Loaded)> done);
  void cancel(RequestId request);
  // Cancels every load, also those asked for later.
  void cancel_all();
  // And waits for the thread.
  void stop();
  ModelMemory memory();
  std::vector<ModelRegistry::Origin> find_stale() { return models_.find_stale(); }
  ImageStore& images() { return *images_; }
  // Has the decoded images written to the cache and freed, off the thread.
  void settle_images(ImageStore::Which which);
  // The same for the models' own cache entries.
  void write_entries();

 private:
  // What the loading thread sees of a load.
  struct Job {
    RequestId request;
    ModelSource source;
    bool wants_progress;
    Taker taker;
    std::atomic<bool> cancelled = false;
  };
  struct Load {
    std::shared_ptr<Job> job;
    std::function<void(float)> progress;
    std::function<void(Loaded)> done;
  };

  Mailbox& working_mailbox();
  Loaded work(const std::shared_ptr<Job>& job);
  void finish(const Job& job, Loaded result);

  Mailbox& game_;
  const bool threaded_;
  TraceSink* const trace_;
  LoadOptions options_;
  ModelRegistry models_;
  std::shared_ptr<ImageStore> images_;
  std::optional<UnwrittenEntries> unwritten_;
  std::atomic<bool> has_options_ = false;
  std::map<RequestId, Load> loads_;
  RequestId last_own_request_ = 0;  // Counts down from the top, away from the views' requests.
  bool stopped_ = false;
  std::optional<Mailbox> queue_;
  std::thread thread_;
  bool finished_ = false;  // The loading thread's alone.
};

}  // namespace reprise
