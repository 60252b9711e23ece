#include <gmock/gmock.h>

#include <cstring>
#include <random>

#include "gltf_builder.h"
#include "ktx2_samples.h"
#include "scene/images/texture_encodings.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

using enum ErrorCode;
using enum TextureEncoding;

// Where the header has them.
enum Field : std::size_t {
  kVkFormat = 12,
  kWidth = 20,
  kHeight = 24,
  kDepth = 28,
  kLayers = 32,
  kFaces = 36,
  kLevels = 40,
  kScheme = 44,
  kFormatOffset = 48,
  kGlobalOffset = 64,
  kLevelOffset = 80,
  kLevelSize = 88,
  kLevelUncompressedSize = 96,
};

std::uint32_t field(const std::string& file, std::size_t at) {
  std::uint32_t value = 0;
  std::memcpy(&value, &file.at(at), sizeof value);
  return value;
}

template <class T = std::uint32_t>
std::string with(std::string file, std::size_t at, std::type_identity_t<T> value) {
  return file.replace(at, sizeof value, raw<T>({value}));
}

Result<std::shared_ptr<const Model>> load(const std::string& file, const std::string& sampler = "",
                                          const LoadOptions& options = {}) {
  GltfBuilder gltf;
  gltf.triangle();
  MemoryMount mount =
      gltf.files(textured("'uri':'a.ktx2'") + ",'extensionsRequired':['KHR_texture_basisu']," +
                 "'samplers':[{" + sampler + "}],'textures':[{'sampler':0," +
                 "'extensions':{'KHR_texture_basisu':{'source':0}}}]");
  mount.files["a.ktx2"] = file;
  return load_model(mount, "model.gltf", options);
}

Texture texture_of(const Result<std::shared_ptr<const Model>>& model) {
  EXPECT_TRUE(succeeded(model));
  return model ? ModelData::of(**model).textures.at(0) : Texture();
}

std::string pixels_of(const Texture& texture, int level = 0) {
  return std::string(encodings_of(texture).back().levels.at(level).read()->text());
}

int distance_from_sample(const Texture& texture, bool has_alpha) {
  const std::string pixels = pixels_of(texture);
  int worst = 0;
  for (int i = 0; i < kSampleWidth * kSampleHeight * 4; ++i) {
    const int wanted = sample_pixel(i / 4 % kSampleWidth, i / 4 / kSampleWidth, has_alpha)[i % 4];
    worst = std::max(worst, std::abs(static_cast<std::uint8_t>(pixels.at(i)) - wanted));
  }
  return worst;
}

TEST(Ktx2Test, StaysCompressedWithItsLevelsAndHoldsItsPicture) {
  const struct {
    std::string name;
    std::vector<TextureEncoding> encodings;
    std::size_t bytes;  // 28, 8, 2, 1 and 1 blocks.
  } rows[] = {{"etc1s", {Etc2Rgb, Rgba8}, 320},
              {"etc1s-alpha", {Etc2Rgba, Rgba8}, 640},
              {"uastc", {Astc, Etc2Rgb, Rgba8}, 640},
              {"uastc-alpha", {Astc, Etc2Rgba, Rgba8}, 640}};
  for (const auto& row : rows) {
    SCOPED_TRACE(row.name);
    const Texture texture = texture_of(load(ktx2_sample(row.name)));
    ASSERT_EQ(texture.levels, 5U);
    EXPECT_TRUE(texture.srgb);
    EXPECT_EQ(texture.pixels.size(), row.bytes);
    std::vector<TextureEncoding> encodings;
    for (const EncodedLevels& each : encodings_of(texture)) encodings.push_back(each.encoding);
    EXPECT_EQ(encodings, row.encodings);
    EXPECT_LE(distance_from_sample(texture, row.name.ends_with("alpha")), kSampleTolerance);
  }
}

TEST(Ktx2Test, AnyRangeOfATranscodedLevelIsThatPartOfTheWhole) {
  for (const EncodedLevels& each : encodings_of(texture_of(load(ktx2_sample("uastc-alpha"))))) {
    const Blob& level = each.levels.front();
    const Bytes whole = *level.read();
    for (std::size_t at = 0; at < level.size(); at += 37) {
      const std::size_t count = std::min<std::size_t>(level.size() - at, 1 + at);
      ASSERT_EQ(level.slice(at, count).read()->text(), whole.slice(at, count).text()) << at;
    }
  }
}

TEST(Ktx2Test, OneLevelIsDecompressedOnlyForASamplerThatNeedsMore) {
  for (const std::uint32_t levels : {0, 1}) {
    const std::string file = with(ktx2_sample("uastc-plain"), kLevels, levels);
    const auto flat = load(file, "'minFilter':9729");
    EXPECT_EQ(texture_of(flat).encoding, Astc);
    EXPECT_EQ(texture_of(flat).levels, 1U);
    EXPECT_THAT((*flat)->warnings(), testing::IsEmpty());

    const auto mipmapped = load(file);
    EXPECT_EQ(texture_of(mipmapped).encoding, Rgba8);
    EXPECT_EQ(texture_of(mipmapped).levels, 5U);
    EXPECT_LE(distance_from_sample(texture_of(mipmapped), false), kSampleTolerance);
    EXPECT_THAT((*mipmapped)->warnings(), testing::ElementsAre(testing::HasSubstr("mip levels")));
  }
}

TEST(Ktx2Test, TheSecondOfTwoChannelsIsGreen) {
  for (const auto& [name, at, channel] :
       {std::tuple("etc1s-alpha", 47, 4), {"uastc-alpha", 31, 5}}) {
    const std::string file = ktx2_sample(name);
    const std::string rgba = pixels_of(texture_of(load(file)));
    const std::string got = pixels_of(
        texture_of(load(with<std::uint8_t>(file, field(file, kFormatOffset) + at, channel))));
    EXPECT_EQ(got.substr(0, 4), (std::string{rgba[0], rgba[3], '\0', '\xFF'})) << name;
  }
}

TEST(Ktx2Test, IsTakenBeforeTheImageThatStandsInForIt) {
  GltfBuilder gltf;
  gltf.triangle();
  gltf.view(ktx2_sample("etc1s"));
  const auto model =
      gltf.load(textured("'uri':'missing.png'},{'bufferView':1") +
                ",'textures':[{'source':0,'extensions':{'KHR_texture_basisu':{'source':1}}}]");
  EXPECT_EQ(texture_of(model).encoding, Etc2Rgb);
}

TEST(Ktx2Test, TheCacheKeepsEveryEncoding) {
  const TempDir folder;
  const LoadOptions cached{.cache_dir = folder.path(), .cache_limit_bytes = 1U << 20U};
  for (const char* name : {"etc1s-alpha", "uastc-alpha", "uastc-alpha", "uastc"}) {
    const auto wanted = encodings_of(texture_of(load(ktx2_sample(name))));
    const auto got = encodings_of(texture_of(load(ktx2_sample(name), "", cached)));
    ASSERT_EQ(got.size(), wanted.size());
    EXPECT_FALSE(got[0].levels[0].in_memory());
    for (std::size_t i = 0; i < got.size() * 5; ++i) {
      EXPECT_EQ(got[i / 5].encoding, wanted[i / 5].encoding);
      EXPECT_EQ(got[i / 5].levels[i % 5].read()->text(),
                wanted[i / 5].levels[i % 5].read()->text());
    }
  }
}

TEST(Ktx2Test, IsRefusedByCause) {
  const std::string etc1s = ktx2_sample("etc1s-alpha");
  const std::string zstd = ktx2_sample("uastc");
  const std::string plain = ktx2_sample("uastc-plain");
  const std::size_t global = field(etc1s, kGlobalOffset);
  const struct {
    std::string file;
    ErrorCode code;
    std::string cause;
  } rows[] = {
      {with(etc1s, kWidth, 0x7FFFFFFF), TooLarge, "the limit is 8192 a side"},
      {with(etc1s, kHeight, 0), BadData, "no pixels"},
      {with(etc1s, kLevels, 0xFFFFFFFF), BadData, "26x14 cannot have 4294967295 levels"},
      {with(etc1s, kFaces, 6), Unsupported, "not a flat image"},
      {with(etc1s, kLayers, 2), Unsupported, "not a flat image"},
      {with(etc1s, kDepth, 2), Unsupported, "not a flat image"},
      {with(plain, kVkFormat, 37), Unsupported, "neither ETC1S nor UASTC"},
      {with(zstd, kScheme, 3), Unsupported, "scheme 3"},
      {with(etc1s, kScheme, 0), Unsupported, "scheme 0"},
      {with(etc1s, kFormatOffset, 0xFFFFFFF0), BadData, "its format is cut short"},
      {with<std::uint64_t>(plain, kLevelOffset, -16), BadData, "a level is cut short"},
      {with(plain, kWidth, 8192), BadData, "level 0 has 448 bytes, not 131072"},
      {with<std::uint64_t>(zstd, kLevelUncompressedSize, 1ULL << 40U), BadData, "not 448"},
      {with(zstd, kLevelSize, field(zstd, kLevelSize) - 1), BadData, "cannot be decompressed"},
      {with(plain, field(plain, kLevelOffset), 0x45), BadData, "a block that is not UASTC"},
      {with(etc1s, global + 4, 0xFFFFFFFF), BadData, "its codebook is cut short"},
      {with(etc1s, global + 12, 0), BadData, "its codebook cannot be read"},
      {with(etc1s, global, 0), BadData, "level 0 is not ETC1S"},
      {with(etc1s, global + 36, 0), BadData, "level 0 is not ETC1S"},
  };
  for (const auto& row : rows) {
    EXPECT_TRUE(failed_with(load(row.file), row.code, row.cause)) << row.cause;
  }
  EXPECT_TRUE(failed_with(load(etc1s.substr(0, 40)), BadData, "a.ktx2: the KTX2 is damaged"));
  for (const std::string& file : {etc1s, zstd, plain}) {
    for (std::size_t size = 0; size < file.size(); size += 7) {
      ASSERT_TRUE(failed_with(load(file.substr(0, size)), BadData)) << size;
    }
  }
}

TEST(Ktx2Test, ACodebookWithOneLongCodeIsRefused) {
  // A Huffman table of one symbol with 16 bits; the code for its lengths has only that length.
  std::vector<bool> bits;
  const auto put = [&](int value, int count) {
    for (int i = 0; i < count; ++i) bits.push_back((value >> i & 1) != 0);
  };
  for (int table = 0; table < 4; ++table) {
    put(1, 14);
    put(21, 5);
    for (int i = 0; i < 21; ++i) put(i == 20 ? 1 : 0, 3);
    put(0, 1);
  }
  put(1 << 16, 17);  // Not grey, and then the way to that symbol with its last turn wrong.
  std::string endpoints((bits.size() + 7) / 8, '\0');
  for (std::size_t i = 0; i < bits.size(); ++i) endpoints[i / 8] |= bits[i] << i % 8;
  std::string file = ktx2_sample("etc1s");
  const std::size_t global = field(file, kGlobalOffset);
  ASSERT_GE(field(file, global + 4), endpoints.size());
  file.replace(global + 20 + 5 * 20, endpoints.size(), endpoints);
  EXPECT_TRUE(failed_with(load(file), BadData, "its codebook cannot be read"));
}

TEST(Ktx2Test, ManyLargeImagesAreRefusedBeforeOneIsDecoded) {
  // Were one decoded, it would be found damaged.
  const std::string large = with(with(ktx2_sample("etc1s-alpha"), kWidth, 8192), kHeight, 8192);
  GltfBuilder gltf;
  gltf.triangle();
  gltf.view(large);
  std::string primitives, materials, textures, images;
  for (int i = 0; i < 13; ++i) {
    const std::string comma = i > 0 ? "," : "", index = std::to_string(i);
    primitives.append(comma).append("{'attributes':{'POSITION':0},'material':" + index + "}");
    materials.append(comma).append("{'emissiveTexture':{'index':" + index + "}}");
    textures.append(comma).append("{'source':" + index + "}");
    images.append(comma).append("{'bufferView':1}");
  }
  EXPECT_TRUE(failed_with(gltf.load("'nodes':[{'mesh':0}],'meshes':[{'primitives':[" + primitives +
                                    "]}],'materials':[" + materials + "],'textures':[" + textures +
                                    "],'images':[" + images + "]"),
                          TooLarge, "more than 1024 MiB"));
}

TEST(Ktx2Test, AMutatedFileIsRefusedOrGivesEveryLevelInEveryEncoding) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  int loaded = 0;
  for (const char* name : {"etc1s", "etc1s-alpha", "uastc-alpha", "uastc-plain"}) {
    const std::string sound = ktx2_sample(name);
    for (int round = 0; round < 150; ++round) {
      std::string file = sound;
      for (int i = 0; i <= round % 3; ++i) file[random() % file.size()] ^= 1 << random() % 8;
      const auto model = load(file, "'minFilter':9729");
      if (!model) continue;
      ++loaded;
      for (const EncodedLevels& each : encodings_of(texture_of(model))) {
        for (const Blob& level : each.levels) ASSERT_TRUE(succeeded(level.read())) << name << round;
      }
    }
  }
  EXPECT_THAT(loaded, testing::AllOf(testing::Gt(100), testing::Lt(500)));
}

}  // namespace
}  // namespace reprise::test
