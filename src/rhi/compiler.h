#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <memory>
#include <thread>
#include <vector>

#include "rhi/recipes.h"

namespace reprise::rhi {

// Builds pipelines beside the frames, on a thread that lives for one batch of them. What fails is
// left to the first draw that needs it. Thread: the RHI role.
class Compiler {
 public:
  explicit Compiler(Recipes& recipes) : recipes_(recipes) {}
  ~Compiler() { cancel(); }
  Compiler(const Compiler&) = delete;
  Compiler& operator=(const Compiler&) = delete;

  void add(const PipelineOrder& order);
  // Gives the recipes the batch, if it is done within that time.
  void collect(Backend& backend, std::chrono::milliseconds patience);
  // Unless one is running, starts a batch of all that has been added and is still not built.
  void start(Backend& backend);
  // Waits for one pipeline at most, and drops them all.
  void cancel();
  bool is_busy() const { return batch_ != nullptr || !waiting_.empty(); }

 private:
  // Null if the pipeline is built already, or is gone.
  Build* lacking(const PipelineOrder& order);

  Recipes& recipes_;
  std::vector<PipelineOrder> waiting_;
  std::vector<PipelineOrder> running_;
  std::unique_ptr<PipelineBatch> batch_;
  std::thread thread_;
  std::future<void> done_;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace reprise::rhi
