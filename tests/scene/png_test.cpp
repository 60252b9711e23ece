// The fast decoder of ordinary PNGs, against files that stb writes and pixels that stb reads.

#include <gmock/gmock.h>

#include <random>

#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
#include <zlib.h>

#include "scene/images/decode_image.h"
#include "scene/images/plain_png.h"

namespace reprise::test {
namespace {

using Pixels = std::vector<std::uint8_t>;

constexpr std::size_t kAfterHeader = 33;

// Small steps make ties in Paeth's predictor, and large ones overflow 8 bits.
std::string write_png(std::mt19937& random, int width, int height, int channels, int filter) {
  Pixels pixels(static_cast<std::size_t>(width) * height * channels);
  const unsigned spread = random() % 2 == 0 ? 4 : 256;
  for (std::uint8_t& value : pixels) value = 254 + random() % spread;
  std::string file;
  stbi_write_force_png_filter = filter;
  stbi_write_png_to_func(
      [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
      },
      &file, width, height, channels, pixels.data(), 0);
  return file;
}

std::string chunk(const std::string& type, const std::string& data) {
  const auto number = [](std::uint32_t value) {
    return std::string{static_cast<char>(value >> 24U), static_cast<char>(value >> 16U),
                       static_cast<char>(value >> 8U), static_cast<char>(value)};
  };
  const std::string body = type + data;
  return number(data.size()) + body +
         number(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

// stb writes one chunk of pixels, between the header and the end.
std::string packed_of(const std::string& file) {
  return file.substr(kAfterHeader + 8, file.size() - kAfterHeader - 24);
}

std::string with_chunks(const std::string& file, const std::string& chunks) {
  return file.substr(0, kAfterHeader) + chunks + chunk("IEND", "");
}

Pixels read_by_stb(const std::string& file) {
  int width = 0, height = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                            static_cast<int>(file.size()), &width, &height, nullptr, 4),
      stbi_image_free);
  EXPECT_TRUE(pixels) << stbi_failure_reason();
  return {pixels.get(), pixels.get() + static_cast<std::size_t>(width) * height * 4};
}

Pixels decode(const std::string& file) {
  Job job;
  const MipChain chain = decode_image(job, Bytes::own(std::string(file)));
  return {chain.first_level().begin(), chain.first_level().end()};
}

TEST(PngTest, TheFastDecoderReadsEveryFilterSizeAndSplit) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the run must repeat.
  for (int round = 0; round < 240; ++round) {
    const int width = 8 + static_cast<int>(random() % 40);
    const int height = 8 + static_cast<int>(random() % 40);
    const int channels = 3 + round % 2;
    const int filter = round / 2 % 6 - 1;  // With -1, each row has its own.
    SCOPED_TRACE(round);
    const std::string whole = write_png(random, width, height, channels, filter);
    std::string chunks = chunk("tEXt", std::string("a\0b", 3));
    for (std::string rest = packed_of(whole); !rest.empty();) {
      const std::size_t size = random() % 3 == 0 ? random() % 3 : random() % 2000;
      chunks += chunk("IDAT", rest.substr(0, size));
      rest.erase(0, size);
    }
    const std::string file = with_chunks(whole, chunks);
    Job job;
    MipChain chain(job, width, height);
    ASSERT_TRUE(decode_plain_png(job, Pixels(file.begin(), file.end()), channels, chain));
    const Pixels expected = read_by_stb(whole);
    ASSERT_TRUE(std::ranges::equal(chain.first_level(), expected));
    ASSERT_EQ(decode(file), expected);
  }
}

TEST(PngTest, OtherKindsGoToTheGeneralDecoder) {
  std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed): the run must repeat.
  for (const auto& [width, height, channels] :
       {std::array{16, 16, 1}, {16, 16, 2}, {1, 40, 3}, {40, 1, 4}}) {
    const std::string file = write_png(random, width, height, channels, 4);
    EXPECT_EQ(decode(file), read_by_stb(file));
    EXPECT_EQ(decode(file.substr(0, file.size() - 4) + "junk"), decode(file)) << "IEND's CRC";
  }
  const std::string opaque = write_png(random, 16, 16, 3, 4);
  const Pixels first = read_by_stb(opaque);
  const std::string key{0, static_cast<char>(first[0]), 0, static_cast<char>(first[1]),
                        0, static_cast<char>(first[2])};
  const std::string keyed =
      with_chunks(opaque, chunk("tRNS", key) + chunk("IDAT", packed_of(opaque)));
  EXPECT_EQ(decode(keyed)[3], 0);
  EXPECT_EQ(decode(keyed), read_by_stb(keyed));
}

TEST(PngTest, DamageIsRefused) {
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed): the run must repeat.
  const std::string file = write_png(random, 16, 16, 3, 0);
  for (std::size_t at = kAfterHeader; at < file.size() - 16; ++at) {
    EXPECT_THROW(decode(file.substr(0, at - 4)), Refusal) << "cut at " << at;
  }
  const auto of_rows = [&](const Pixels& rows) {
    std::string data(compressBound(rows.size()), '\0');
    uLongf size = data.size();
    compress2(reinterpret_cast<Bytef*>(data.data()), &size, rows.data(), rows.size(), 0);
    return with_chunks(file, chunk("IDAT", data.substr(0, size)));
  };
  constexpr std::size_t kRow = 1 + 16 * 3;
  Pixels rows(16 * kRow);
  ASSERT_NO_THROW(decode(of_rows(rows)));
  std::string flipped = of_rows(rows);
  flipped[kAfterHeader + 100] ^= 1;
  EXPECT_THROW(decode(flipped), Refusal) << "a wrong CRC";
  EXPECT_THROW(decode(of_rows(Pixels(15 * kRow))), Refusal) << "a row too few";
  rows[5 * kRow] = 5;
  EXPECT_THROW(decode(of_rows(rows)), Refusal) << "an unknown filter";
}

}  // namespace
}  // namespace reprise::test
