#include "rhi/gles/programs.h"

#include <algorithm>
#include <utility>

namespace reprise::rhi::gles {
namespace {

class LinkBatch final : public PipelineBatch {
 public:
  LinkBatch(std::span<const PipelineOrder> orders, Programs& programs, const EglContext& context,
            const DriverCache& cache)
      : orders_(orders), programs_(programs), context_(context), cache_(cache) {
    for (const PipelineOrder& order : orders) linked_.push_back(programs.find(order.desc));
  }

  void build(const std::atomic<bool>& cancelled) override {
    if (std::ranges::count(linked_, nullptr) == 0) return;
    const EglContext::Helper helper(context_);
    if (!helper.is_current()) return;
    Programs made;
    for (std::size_t index = 0; index < orders_.size() && !cancelled; ++index) {
      const PipelineDesc& desc = orders_[index].desc;
      if (!linked_[index]) linked_[index] = made.find(desc);
      if (linked_[index]) continue;
      const auto program = make_program(*desc.shader, desc.variant, cache_);
      if (!program) continue;
      glFinish();  // Only then is another context sure to see all of it.
      made.add(linked_[index] = *program);
    }
  }

  std::unique_ptr<GpuObject> take(std::size_t index) override {
    if (!linked_[index]) return nullptr;
    auto pipeline = std::make_unique<Pipeline>();
    pipeline->desc = orders_[index].desc;
    pipeline->program = programs_.find(pipeline->desc);
    if (!pipeline->program) programs_.add(pipeline->program = linked_[index]);
    return pipeline;
  }

 private:
  std::span<const PipelineOrder> orders_;
  Programs& programs_;
  const EglContext& context_;
  const DriverCache& cache_;
  std::vector<std::shared_ptr<const Program>> linked_;  // By order.
};

}  // namespace

std::shared_ptr<const Program> Programs::find(const PipelineDesc& desc) const {
  for (const auto& known : known_) {
    auto program = known.lock();
    if (program && program->shader == desc.shader && program->variant == desc.variant) {
      return program;
    }
  }
  return nullptr;
}

void Programs::add(const std::shared_ptr<const Program>& program) {
  std::erase_if(known_, [](const auto& known) { return known.expired(); });
  known_.push_back(program);
}

std::unique_ptr<PipelineBatch> make_link_batch(std::span<const PipelineOrder> orders,
                                               Programs& programs, const EglContext& context,
                                               const DriverCache& cache) {
  return std::make_unique<LinkBatch>(orders, programs, context, cache);
}

}  // namespace reprise::rhi::gles
