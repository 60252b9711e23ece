#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

#include "engine/view_table.h"

namespace reprise {

class Core;

// Loads models one after another, on a thread that exists from the first load until the quit. The
// manual layout has no thread, and loads inside step.
// Thread: the Game role, on which the callbacks also run.
class ModelLoader {
 public:
  using Loaded = Result<std::shared_ptr<const Model>>;
  // Set it to abandon a load; its callbacks then stay silent.
  using Cancel = std::shared_ptr<std::atomic<bool>>;

  ModelLoader(Core& core, Link& link) : core_(core), link_(link) {}
  ~ModelLoader() { stop(); }

  Cancel load(MapSource source, std::function<void(float)> progress,
              std::function<void(Loaded)> done);
  // Abandons every load, also those asked for later.
  void cancel();
  // And waits for the thread.
  void stop();

 private:
  struct Job;
  bool start_thread();
  void work(std::shared_ptr<Job> job);

  Core& core_;
  Link& link_;
  std::vector<std::weak_ptr<Job>> jobs_;
  bool stopped_ = false;
  Mailbox queue_;
  std::thread thread_;
  bool finished_ = false;  // The loading thread's alone.
};

}  // namespace reprise
