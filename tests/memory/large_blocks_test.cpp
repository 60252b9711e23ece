#include "base/os/large_blocks.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "memory/hoarding_heap.h"
#include "reprise/bytes.h"
#include "reprise/model.h"
#include "reprise/sound.h"
#include "scene/images/mip_chain.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

constexpr std::size_t kMiB = std::size_t{1} << 20U;

TEST(LargeBlocksTest, APlainVectorStaysResident) {
  const HoardingHeap heap;
  EXPECT_EQ(std::vector<char>(kMiB, 1).back(), 1);
  EXPECT_GT(heap.resident_bytes(), kMiB / 2);
}

TEST(LargeBlocksTest, ATextureGoesBack) {
  const HoardingHeap heap;
  {
    Job job;
    MipChain chain(job, 512, 512);
    std::ranges::fill(chain.first_level(), 200);
    EXPECT_EQ(std::move(chain).finish(job, true).pixels.bytes().span().back(), std::byte{200});
  }
  EXPECT_GT(heap.kept_bytes(), kMiB);
  EXPECT_EQ(heap.resident_bytes(), 0U);
}

TEST(LargeBlocksTest, AMeshGoesBack) {
  // With few vertices, the indices are copied into 16 bits.
  for (const std::size_t count : {60000, 90000}) {
    const std::vector<Vec3> positions(count, {1, 2, 3});
    std::vector<std::uint32_t> indices(3 * count);
    std::iota(indices.begin(), indices.begin() + static_cast<std::ptrdiff_t>(count), 0);
    const HoardingHeap heap;
    ASSERT_TRUE(succeeded(make_model(MeshDesc{.positions = positions, .indices = indices})));
    EXPECT_GT(heap.kept_bytes(), kMiB);
    EXPECT_EQ(heap.resident_bytes(), 0U);
  }
}

TEST(LargeBlocksTest, ASoundGoesBack) {
  // The first is kept in 16 bits, and the second as floats.
  for (const float level : {0.5F, 0.3F}) {
    const std::vector<float> samples(kMiB / 2, level);
    const HoardingHeap heap;
    ASSERT_TRUE(succeeded(Sound::from_samples(samples, {48000, 2})));
    EXPECT_GT(heap.kept_bytes(), kMiB);
    EXPECT_EQ(heap.resident_bytes(), 0U);
  }
}

TEST(LargeBlocksTest, BytesGoBackWithTheirLastCopy) {
  const HoardingHeap heap;
  Bytes tail = Bytes::own(std::string(kMiB, 'x')).slice(kMiB / 2, 3);
  EXPECT_EQ(tail.text(), "xxx");
  tail = {};
  EXPECT_GE(heap.kept_bytes(), kMiB);
  EXPECT_EQ(heap.resident_bytes(), 0U);
}

TEST(LargeBlocksTest, BytesLeaveAloneWhatTheyOnlyView) {
  const std::vector<char> theirs(kMiB, 'x');
  EXPECT_EQ(Bytes::own(std::span(theirs)).size(), kMiB);
  EXPECT_EQ(std::ranges::count(theirs, 'x'), static_cast<std::ptrdiff_t>(kMiB));
}

TEST(LargeBlocksTest, ABlocksNeighboursKeepTheirBytes) {
  constexpr std::size_t kSize = 100001;
  for (const std::size_t start : {0, 1, 4095, 4096, 16383}) {
    std::string heap(start + kSize + 70000, 'x');
    os::discard_if_large(&heap[start], kSize);
    EXPECT_GE(heap.find_first_not_of('x'), start);
    EXPECT_LT(heap.find_last_not_of('x'), start + kSize);
  }
}

}  // namespace
}  // namespace reprise::test
