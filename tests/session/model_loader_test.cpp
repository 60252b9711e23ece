#include "session/model_loader.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "reprise/model.h"
#include "session/squares.h"
#include "support/eventually.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

// The parameter says whether the loader has a thread.
class ModelLoaderTest : public testing::TestWithParam<bool> {
 protected:
  ModelLoader::Loaded load(const std::shared_ptr<const Mount>& from, const std::string& path) {
    std::optional<ModelLoader::Loaded> answer;
    loader.load({from, path}, [&](ModelLoader::Loaded model) { answer = std::move(model); });
    EXPECT_TRUE(eventually([&] { return game.run_pending(), answer.has_value(); }));
    return answer.value();
  }
  float reach_of(const std::shared_ptr<const Mount>& from, const std::string& path) {
    return kept.emplace_back(*load(from, path))->bounds().max.x;
  }

  TempDir folder;
  std::shared_ptr<const Mount> mount = *folder_mount(folder.path());
  std::vector<std::shared_ptr<const Model>> kept;
  Mailbox game{[](const Error& error) { ADD_FAILURE() << error.message; }};
  ModelLoader loader{game, GetParam(), nullptr};
};
INSTANTIATE_TEST_SUITE_P(Session, ModelLoaderTest, testing::Bool());

TEST_P(ModelLoaderTest, SharesAModelWhileItIsInUse) {
  const std::string path = write_square(folder, "m");
  std::shared_ptr<const Model> first = *load(mount, path);
  EXPECT_EQ(*load(mount, path), first);
  EXPECT_GT(loader.memory().heap, 0U);
  first.reset();
  EXPECT_EQ(loader.memory().heap, 0U);
}

TEST_P(ModelLoaderTest, AChangeToAnyFileThatItReadMakesAnotherModel) {
  const std::string path = write_square(folder, "m", 1);
  EXPECT_EQ(reach_of(mount, path), 1);
  write_square(folder, "m", 2);
  EXPECT_EQ(reach_of(mount, path), 2);
  std::filesystem::remove(folder / "m.bin");
  EXPECT_TRUE(failed_with(load(mount, path), ErrorCode::NotFound, "m.bin"));
}

TEST_P(ModelLoaderTest, APatchThatIsMountedOrUnmountedMakesAnotherModel) {
  const TempDir patch_folder;
  const std::shared_ptr<const Mount> patch = *folder_mount(patch_folder.path());
  const auto files = std::make_shared<Files>();
  const std::string path = write_square(folder, "m", 1);
  write_square(patch_folder, "m", 3);
  std::filesystem::remove(patch_folder / path);  // It patches only the buffer.
  ASSERT_TRUE(files->mount(mount));
  EXPECT_EQ(reach_of(files, path), 1);
  ASSERT_TRUE(files->mount(patch));
  EXPECT_EQ(reach_of(files, path), 3);
  ASSERT_TRUE(files->unmount(patch));
  EXPECT_EQ(reach_of(files, path), 1);
}

TEST_P(ModelLoaderTest, AGamesOwnMountThatChangesMakesAnotherModel) {
  struct Forwarding final : Mount {
    Result<std::shared_ptr<File>> open(std::string_view path) const override {
      return inner->open(path);
    }
    std::shared_ptr<const Mount> inner;
  };
  const auto own = std::make_shared<Forwarding>();
  own->inner = mount;
  EXPECT_EQ(reach_of(own, write_square(folder, "m", 1)), 1);
  EXPECT_EQ(reach_of(own, write_square(folder, "m", 2)), 2);
}

TEST_P(ModelLoaderTest, ACancelledRequestIsSilentAndLetsGoOfItsSource) {
  const std::string path = write_square(folder, "m");
  std::shared_ptr<const Mount> own = *folder_mount(folder.path());
  const std::weak_ptr<const Mount> watched = own;
  loader.load(
      7, {std::move(own), path}, [](float) { ADD_FAILURE(); }, [](const auto&) { ADD_FAILURE(); });
  loader.cancel(7);
  EXPECT_TRUE(succeeded(load(mount, path)));
  EXPECT_TRUE(watched.expired());
}

TEST_P(ModelLoaderTest, AMountsExceptionIsThatLoadsError) {
  struct Throwing final : Mount {
    Result<std::shared_ptr<File>> open(std::string_view) const override { throw std::bad_alloc(); }
  };
  EXPECT_TRUE(failed_with(load(std::make_shared<Throwing>(), "m.glb"), ErrorCode::Full, "m.glb"));
  EXPECT_TRUE(succeeded(load(mount, write_square(folder, "m"))));
}

TEST(ModelLoaderLimitTest, ALoadPastTheLimitIsRefused) {
  Mailbox game([](const Error& error) { ADD_FAILURE() << error.message; });
  ModelLoader loader(game, false, nullptr);
  for (RequestId id = 1; id <= ModelLoader::kMaxLoads; ++id) loader.load(id, {}, nullptr, nullptr);
  ModelLoader::Loaded answer = nullptr;
  loader.load({nullptr, "last.glb"}, [&](ModelLoader::Loaded model) { answer = std::move(model); });
  loader.cancel_all();
  game.run_pending();
  EXPECT_TRUE(failed_with(answer, ErrorCode::Full, "65,536"));
}

}  // namespace
}  // namespace reprise::test
