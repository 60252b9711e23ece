#pragma once

#include <memory>
#include <span>
#include <vector>

#include "rhi/gles/egl_context.h"
#include "rhi/gles/objects.h"

namespace reprise::rhi::gles {

// The programs that pipelines hold, so that those of one shader and variant share theirs.
class Programs {
 public:
  // Null if there is none.
  std::shared_ptr<const Program> find(const PipelineDesc& desc) const;
  void add(const std::shared_ptr<const Program>& program);

 private:
  std::vector<std::weak_ptr<const Program>> known_;
};

// It links what `programs` lacks in a context of its own. All four outlive it.
std::unique_ptr<PipelineBatch> make_link_batch(std::span<const PipelineOrder> orders,
                                               Programs& programs, const EglContext& context,
                                               const DriverCache& cache);

}  // namespace reprise::rhi::gles
