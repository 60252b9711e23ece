#include "rhi/backend.h"

namespace reprise::rhi {

Result<std::unique_ptr<Backend>> create_vulkan_backend(const DeviceDesc& /*desc*/) {
  return Error{ErrorCode::Unsupported, "this build has no Vulkan back end"};
}

}  // namespace reprise::rhi
