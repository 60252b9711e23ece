#include "rig.h"
#include "support/allocation_counter.h"

namespace reprise::test {
namespace {

// Not under validation, whose own allocations would count.
TEST(AllocationTest, ASteadyFrameAllocatesNothing) {
  for (const GpuBackend backend : {GpuBackend::Gles, GpuBackend::Vulkan, GpuBackend::Null}) {
    Rig rig(backend);
    const rhi::SurfaceHandle surface = rig.surface({8, 8});
    rig.add_four_colors();
    rig.frame(surface, {8, 8});
    const Quad quad;
    const auto frame = [&] {
      rig.list.clear();
      for (int i = 0; i < 100; ++i) rig.add(quad);
      return rig.device->prepare(rig.list) == rhi::Status::Ok &&
             rig.device->draw(surface, {8, 8}, rig.list, nullptr) == rhi::Status::Ok &&
             rig.device->present(surface) == rhi::Status::Ok;
    };
    for (int i = 0; i < 3; ++i) ASSERT_TRUE(frame());
    const std::uint64_t before = allocations_on_this_thread();
    for (int i = 0; i < 10; ++i) ASSERT_TRUE(frame());
    EXPECT_EQ(allocations_on_this_thread(), before) << static_cast<int>(backend);
  }
}

}  // namespace
}  // namespace reprise::test
