#include "rhi/compiler.h"

#include <algorithm>
#include <new>
#include <system_error>
#include <utility>

#include "base/os/thread.h"

namespace reprise::rhi {

void Compiler::add(const PipelineOrder& order) {
  if (std::ranges::find(waiting_, order) == waiting_.end()) waiting_.push_back(order);
}

Build* Compiler::lacking(const PipelineOrder& order) {
  PipelineEntry* entry = recipes_.find(order.handle);
  if (entry == nullptr || entry->desc != order.desc) return nullptr;
  Build& build = entry->build_for(order.layout);
  return build.object || build.failure ? nullptr : &build;
}

void Compiler::collect(Backend& backend, std::chrono::milliseconds patience) {
  if (!batch_ || done_.wait_for(patience) != std::future_status::ready) return;
  thread_.join();
  const std::unique_ptr<PipelineBatch> batch = std::move(batch_);
  backend.make_current();
  for (std::size_t index = 0; index < running_.size(); ++index) {
    if (Build* build = lacking(running_[index])) build->object = batch->take(index);
  }
}

void Compiler::start(Backend& backend) {
  if (batch_ || waiting_.empty()) return;
  running_ = std::exchange(waiting_, {});
  std::erase_if(running_, [&](const PipelineOrder& order) { return lacking(order) == nullptr; });
  std::unique_ptr<PipelineBatch> batch = running_.empty() ? nullptr : backend.make_batch(running_);
  if (!batch) return;
  cancelled_ = false;
  // The task keeps what it throws, and the rest of its batch is then not built.
  const auto task = std::make_shared<std::packaged_task<void()>>(
      [this, work = batch.get()] { work->build(cancelled_); });
  done_ = task->get_future();
  try {
    thread_ = os::start_thread("reprise-shaders", [task] { (*task)(); });
  } catch (const std::system_error&) {
    return;
  }
  batch_ = std::move(batch);
}

void Compiler::cancel() {
  cancelled_ = true;
  if (thread_.joinable()) thread_.join();
  batch_.reset();
  waiting_.clear();
}

}  // namespace reprise::rhi
