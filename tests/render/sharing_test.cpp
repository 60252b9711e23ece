#include <gtest/gtest.h>

#include "render/shared_content.h"
#include "render/studio.h"
#include "scene/blob_pool.h"

namespace reprise::test {
namespace {

Image grey(Size size, std::uint8_t value = 255) {
  return {size, std::vector<std::uint8_t>(4 * size.width * size.height, value)};
}

TEST(SharingTest, OnlyWhatIsEqualAndReadAlikeIsShared) {
  Studio studio(GpuBackend::Null);
  Scene scene;
  const auto added_by = [&](const std::shared_ptr<const Model>& model) {
    const std::uint64_t before = studio.memory().textures;
    scene.spawn(model);
    studio.draw(scene, {8, 8});
    return studio.memory().textures - before;
  };
  const Image wide = grey({2, 1}), tall = grey({1, 2}), faint = grey({2, 1}, 100);
  added_by(make_square({}));
  const std::uint64_t buffers = studio.memory().buffers;
  EXPECT_EQ(added_by(make_square({}, &wide)), 12U);
  EXPECT_EQ(added_by(make_square({.metallic = 1}, &wide)), 0U);
  EXPECT_EQ(added_by(make_square({}, &tall)), 12U);
  EXPECT_EQ(added_by(make_square({}, &faint)), 12U);
  auto linear = std::make_unique<ModelData>(ModelData::of(*make_square({}, &wide)));
  linear->textures.at(0).srgb = false;
  EXPECT_EQ(added_by(ModelData::to_model(std::move(linear))), 12U);
  EXPECT_EQ(studio.memory().buffers, buffers);
  added_by(make_cube({}));
  EXPECT_GT(studio.memory().buffers, buffers);
}

struct Stored final : BlobSource {
  Result<Bytes> read(std::uint64_t /*offset*/, std::size_t count) const override {
    if (damaged) return Error{ErrorCode::Io, "damaged"};
    return Bytes::own(std::string(count, 'a'));
  }
  bool damaged = false;
};

TEST(SharingTest, ARecipeReadsFromAnyOwnerThatCanAndKeepsNoneThatHasGone) {
  render::SharedContent shared;
  const std::array sources = {std::make_shared<Stored>(), std::make_shared<Stored>()};
  Blob recipe;
  for (const auto& source : sources) {
    const Blob blob = Blob(source, 0, 3).with_hash(7);
    shared.acquire(&source, render::content_key(blob, {}), {blob});
    recipe = shared.acquire(&source, render::content_key(blob, {}), {blob}).blobs.at(0);
  }
  for (int damage = 3; damage >= 0; --damage) {
    for (int i = 0; i < 2; ++i) sources[i]->damaged = (damage >> i & 1) != 0;
    EXPECT_EQ(static_cast<bool>(recipe.read()), damage != 3) << damage;
  }
  EXPECT_TRUE(shared.release(sources.data()).empty());
  EXPECT_EQ(sources[0].use_count(), 1);
  EXPECT_EQ(shared.release(&sources[1]).size(), 1U);
  EXPECT_EQ(recipe.read()->text(), "aaa");  // For a frame that is still in flight.
  recipe = {};
  EXPECT_EQ(sources[1].use_count(), 1);
}

TEST(SharingTest, ThePoolComparesBytesAndKeepsNothingAlive) {
  BlobPool pool;
  std::vector<ModelData> models;
  for (const char* text : {"same", "same", "else"}) {
    ModelData& model = models.emplace_back();
    model.textures.push_back({.pixels = Blob(Bytes::own(std::string(text))).with_hash(7)});
    pool.share(model);
    EXPECT_EQ(model.textures[0].pixels.bytes().text(), text);
  }
  EXPECT_EQ(models[0].textures[0].pixels.identity(), models[1].textures[0].pixels.identity());
  models.erase(models.begin());
  EXPECT_EQ(pool.bytes(), 8U);
  models.clear();
  EXPECT_EQ(pool.bytes(), 0U);
}

}  // namespace
}  // namespace reprise::test
