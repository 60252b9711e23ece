// Stands for this folder in a build without Vulkan.
#include "rhi/backend.h"

namespace reprise::rhi {

Result<std::unique_ptr<Backend>> create_vulkan_backend(const DeviceDesc& /*desc*/) {
  return Error{ErrorCode::Unsupported, "Reprise was built without Vulkan"};
}

}  // namespace reprise::rhi
