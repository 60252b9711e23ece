#include <future>

#include "c_api/embedded.h"
#include "memory/hoarding_heap.h"

namespace reprise::test {
namespace {

TEST(QuitMemoryTest, NoLargeBlockStaysResidentWhereTheAllocatorCannotPurge) {
  Embedded engine([](reprise_config& config) { config.arguments = "--gpu=null"; });
  const HoardingHeap heap;
  ASSERT_TRUE(engine.show(card_model()));
  std::promise<reprise_result> captured;
  const auto done = [](void* promise, reprise_result result, const char*, const reprise_bitmap*) {
    static_cast<std::promise<reprise_result>*>(promise)->set_value(result);
  };
  ASSERT_OK(reprise_capture(engine, kMain, 1024, 1024, done, &captured));
  ASSERT_OK(captured.get_future().get());
  ASSERT_OK(reprise_quit(engine));
  ASSERT_FALSE(engine.take_state(REPRISE_STATE_DORMANT).empty());

  EXPECT_GE(heap.kept_bytes(), std::size_t{4} << 20U);
  EXPECT_EQ(heap.resident_bytes(), 0U);
}

}  // namespace
}  // namespace reprise::test
