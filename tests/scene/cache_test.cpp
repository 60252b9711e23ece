#include <gtest/gtest.h>
#include <utime.h>
#include <ctime>

#include <filesystem>
#include <fstream>
#include <functional>

#include "base/os/file.h"
#include "gltf_builder.h"
#include "reprise/scene.h"
#include "scene/cache/cache_entry.h"
#include "scene/cache/unwritten_entries.h"
#include "support/expect_result.h"
#include "support/paths.h"

namespace reprise::test {
namespace {

namespace fs = std::filesystem;

std::string encoded(const ModelData& model) {
  std::string file;
  for (const Bytes& piece : encode_cache_entry(Job(), {.model = model})) file += piece.text();
  return file;
}

// It has one of everything that an entry stores.
MemoryMount full_model(const std::string& name = "a", std::uint8_t red = 1) {
  GltfBuilder gltf;
  gltf.triangle();
  gltf.integers("VEC4", std::vector<std::uint16_t>(12));
  gltf.floats("VEC4", std::vector<float>(12, 0.25F));
  gltf.floats("SCALAR", {0, 1, 2});
  MemoryMount mount = gltf.files(
      textured("'uri':'t.png'") + "," +
      one_primitive(",'JOINTS_0':1,'WEIGHTS_0':2", ",'material':0,'targets':[{'POSITION':0}]") +
      ",'nodes':[{'name':'" + name +
      "','mesh':0,'skin':0},{},{'camera':0,'matrix':[1,0,0,0,2,1,0,0,0,0,1,0,0,0,0,1],"
      "'extensions':{'KHR_lights_punctual':{'light':0}}}],'skins':[{'joints':[1]}],"
      "'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':2}}],"
      "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}},'extensionsUsed':['X_fur'"
      "],"
      "'animations':[{'samplers':[{'input':3,'output':0}],'channels':[{'sampler':0,'target':{'node'"
      ":1,'path':'scale'}},"
      "{'sampler':0,'target':{'node':1,'path':'translation'}}]}]");
  mount.files["t.png"] = encode_png(1, 1, {red, 2, 3, 4});
  return mount;
}

class CacheTest : public testing::Test {
 protected:
  std::shared_ptr<const Model> load(const MemoryMount& mount) {
    imported = false;
    options.progress = [this](float fraction) { imported |= fraction < 1; };
    const auto model = load_model(mount, "model.gltf", options);
    if (!model) throw std::runtime_error(model.error().message);
    return *model;
  }
  std::vector<fs::path> entries() const { return {fs::directory_iterator(options.cache_dir), {}}; }

  TempDir folder;
  LoadOptions options{.cache_dir = folder / "new/cache", .cache_limit_bytes = 1U << 20U};
  bool imported = false;
  const std::string right = encoded(ModelData::of(**load_model(full_model(), "model.gltf", {})));
};

TEST_F(CacheTest, AnEntryThatWaitsIsReadFromMemoryAndThenFromItsFile) {
  UnwrittenEntries unwritten({options.cache_dir, options.cache_limit_bytes}, {});
  options.unwritten = &unwritten;
  const auto model = load(full_model());
  EXPECT_FALSE(fs::exists(options.cache_dir));
  EXPECT_EQ(encoded(ModelData::of(*model)), right);
  EXPECT_EQ(unwritten.bytes().in_memory, memory_of(*model).mapped);

  unwritten.write();
  EXPECT_EQ(unwritten.bytes().in_memory, 0U);
  EXPECT_EQ(encoded(ModelData::of(*model)), right);
  load(full_model());
  EXPECT_FALSE(imported);
  fs::resize_file(entries().at(0), 0);
  EXPECT_THROW(encoded(ModelData::of(*model)), Refusal) << "it has no mount to be mended from";
}

TEST_F(CacheTest, AnEntryThatCannotBeWrittenStaysInMemoryAndLaterOnesDoNotWait) {
  options.cache_dir = folder.write("file", "");
  UnwrittenEntries unwritten({options.cache_dir, options.cache_limit_bytes}, {});
  options.unwritten = &unwritten;
  auto model = load(full_model());
  unwritten.write();
  EXPECT_EQ(encoded(ModelData::of(*model)), right);
  EXPECT_EQ(unwritten.bytes().of_models, memory_of(*model).mapped);
  EXPECT_EQ(memory_of(*load(full_model("b"))).mapped, 0U);
  model.reset();
  EXPECT_EQ(unwritten.bytes().in_memory, 0U);
}

TEST_F(CacheTest, OnlySoManyEntriesWait) {
  UnwrittenEntries unwritten({options.cache_dir, options.cache_limit_bytes}, {});
  options.unwritten = &unwritten;
  for (int i = 0; i < 35; ++i) load(full_model(std::to_string(i)));
  EXPECT_EQ(entries().size(), 3U);
  unwritten.write();
  EXPECT_EQ(entries().size(), 35U);
}

TEST_F(CacheTest, AModelStaysOnDiskFromItsFirstLoadOn) {
  for (const bool first : {true, false}) {
    const auto model = load(full_model());
    EXPECT_EQ(imported, first);
    EXPECT_EQ(memory_of(*model).mapped, fs::file_size(entries().at(0)));
    EXPECT_LT(memory_of(*model).heap, 4096U);
    EXPECT_TRUE(encoded(ModelData::of(*model)) == right);
  }
}

TEST_F(CacheTest, AChangedTextureIsSeenWhileTheOldModelStaysWhole) {
  const auto before = load(full_model());
  EXPECT_EQ(ModelData::of(*load(full_model("a", 99))).textures.at(0).pixels.read()->text()[0], 99);
  EXPECT_TRUE(encoded(ModelData::of(*before)) == right);
  MemoryMount gone = full_model("a", 99);
  gone.files.erase("t.png");
  EXPECT_TRUE(failed_with(load_model(gone, "model.gltf", options), ErrorCode::NotFound, "t.png"));
}

TEST_F(CacheTest, DamageAnywhereCostsOnlyTime) {
  load(full_model());
  const fs::path entry = entries().at(0);
  const std::string whole = read_file(entry);
  for (std::size_t at = 0; at < whole.size(); at += at < 32 ? 4 : at / 8) {
    std::string flipped = whole;
    flipped[at] ^= 0x40;
    for (const std::string& damaged : {flipped, whole.substr(0, at)}) {
      folder.write(entry.lexically_relative(folder.path()).string(), damaged);
      EXPECT_TRUE(encoded(ModelData::of(*load(full_model()))) == right) << at;
    }
  }
  EXPECT_TRUE(read_file(entry) == whole);
}

TEST_F(CacheTest, AnEntryInUseThatIsCutOverwrittenOrRemovedIsImportedAgain) {
  const auto mount = std::make_shared<MemoryMount>(full_model());
  options.mount_for_repair = mount;
  const auto model = load(*mount);
  const fs::path entry = entries().at(0);
  const std::size_t size = fs::file_size(entry);
  const std::function<void()> accidents[] = {
      [&] { fs::resize_file(entry, 0); }, [&] { fs::resize_file(entry, size / 2); },
      [&] {
        const auto written = fs::last_write_time(entry);
        std::fstream(entry) << std::string(size, 'x');
        fs::last_write_time(entry, written + std::chrono::seconds(1));
      },
      [&] {  // And it cannot be stored again.
        fs::resize_file(entry, 1);
        fs::remove_all(options.cache_dir);
        folder.write("new/cache", "");
      }};
  for (const auto& accident : accidents) {
    accident();
    EXPECT_TRUE(encoded(ModelData::of(*model)) == right) << &accident - accidents;
  }
}

TEST_F(CacheTest, AnEntryThatIsCutAfterItsModelChangedIsAnErrorAndNeverAMixture) {
  const auto mount = std::make_shared<MemoryMount>(full_model());
  options.mount_for_repair = mount;
  const auto model = load(*mount);
  const Blob& pixels = ModelData::of(*model).textures.at(0).pixels;
  fs::resize_file(entries().at(0), 0);
  *mount = full_model("a", 99);
  EXPECT_TRUE(failed_with(pixels.read(), ErrorCode::BadData, "has changed"));
  *mount = full_model();
  EXPECT_EQ(pixels.read()->text()[0], 1);
}

TEST_F(CacheTest, APickThatCannotReadItsMeshSaysSoAndNeverHitsWhatIsBehind) {
  const auto mount = std::make_shared<MemoryMount>(full_model());
  options.mount_for_repair = mount;
  Scene scene;
  const Node front = scene.spawn(load(*mount));
  const fs::path entry = entries().at(0);
  options.cache_dir.clear();
  scene.set_position(scene.spawn(load(*mount)), {0, 0, -1});
  const Ray ray{{0.2F, 0.2F, 5}, {0, 0, -1}};
  ASSERT_EQ(scene.pick(ray).value_or(Hit{}).copy, front);

  fs::resize_file(entry, 0);
  *mount = full_model("a", 99);
  EXPECT_TRUE(failed_with(scene.try_pick(ray), ErrorCode::BadData, "has changed"));
  EXPECT_FALSE(scene.pick(ray));
  EXPECT_TRUE(failed_with(scene.status(), ErrorCode::BadData, "cannot pick"));

  *mount = full_model();
  EXPECT_EQ(scene.pick(ray).value_or(Hit{}).copy, front);
  EXPECT_TRUE(succeeded(scene.status()));
}

TEST_F(CacheTest, ManyLiveModelsHoldFewDescriptors) {
  const auto descriptors = [] {
    return std::distance(fs::directory_iterator("/proc/self/fd"), {});
  };
  const auto before = descriptors();
  std::vector<std::shared_ptr<const Model>> models(100);
  for (auto& model : models) model = load(full_model());
  EXPECT_EQ(descriptors() - before, 64);
  EXPECT_EQ(memory_of(*models.back()).mapped, 0U);
  EXPECT_TRUE(encoded(ModelData::of(*models.back())) == right);
}

TEST_F(CacheTest, TheLimitHoldsAtEveryStoreAlsoWhenOthersWriteToTheFolder) {
  load(full_model("0"));
  options.cache_limit_bytes = fs::file_size(entries().at(0)) * 20;
  for (int i = 1; i < 60; ++i) {
    if (i % 25 == 0) {
      // Lets the folder's clock tick.
      ASSERT_TRUE(succeeded(os::settled_file_info(options.cache_dir)));
      folder.write("new/cache/00000000000000" + std::to_string(i) + ".reprise-model",
                   std::string(options.cache_limit_bytes / 2, 'x'));
    }
    load(full_model(std::to_string(i)));
    std::uint64_t total = 0;
    for (const fs::path& entry : entries()) total += fs::file_size(entry);
    ASSERT_LE(total, options.cache_limit_bytes) << i;
  }
  EXPECT_GE(entries().size(), 5U);
}

TEST_F(CacheTest, ALargeFileGoesBeforeASmallOneThatIsALittleOlder) {
  load(full_model("a"));
  const fs::path small = entries().at(0);
  const std::uint64_t size = fs::file_size(small);
  const fs::path large =
      folder.write("new/cache/0000000000000001.reprise-model", std::string(20 * size, 'x'));
  for (const auto& [file, age] : {std::pair(small, 120), std::pair(large, 60)}) {
    const utimbuf times = {std::time(nullptr) - age, std::time(nullptr) - age};
    ASSERT_EQ(utime(file.c_str(), &times), 0);
  }
  options.cache_limit_bytes = size * 45 / 2;
  load(full_model("b"));
  load(full_model("c"));
  EXPECT_TRUE(fs::exists(small));
  EXPECT_FALSE(fs::exists(large));
}

TEST_F(CacheTest, TheLongestUnusedGoesFirstAndOtherFilesStay) {
  load(full_model("a"));
  options.cache_limit_bytes = fs::file_size(entries().at(0)) * 5 / 2;
  load(full_model("b"));
  const std::string other = folder.write("new/cache/notes.txt", std::string(1U << 20U, 'x'));
  load(full_model("a"));
  load(full_model("c"));
  EXPECT_EQ(entries().size(), 3U);
  EXPECT_TRUE(fs::exists(other));
  load(full_model("a"));
  EXPECT_FALSE(imported);
  load(full_model("b"));
  EXPECT_TRUE(imported);
}

TEST_F(CacheTest, AFolderThatIsTooSmallOrCannotBeWrittenIsAWarning) {
  std::string logged;
  options.log = Log([&](LogLevel, const std::string& line) { logged += line; });
  const std::pair<std::string, std::uint64_t> rows[] = {
      {folder.path(), 100}, {folder.write("file", "") + "/cache", 1U << 20U}};
  for (const auto& row : rows) {
    std::tie(options.cache_dir, options.cache_limit_bytes) = row;
    logged.clear();
    const auto model = load(full_model());
    EXPECT_TRUE(encoded(ModelData::of(*model)) == right);
    EXPECT_EQ(memory_of(*model).mapped, 0U);
    EXPECT_NE(logged.find("not cached"), std::string::npos) << logged;
  }
}

// If this fails, the format or the import has changed: raise kCacheVersion and add a new sample.
TEST_F(CacheTest, TheStoredSampleOfThisVersionIsWhatIsWrittenToday) {
  const std::string name =
      "tests/scene/samples/version" + std::to_string(kCacheVersion) + ".reprise-model";
  const std::string sample = fs::exists(source_path(name)) ? read_file(source_path(name)) : "";
  if (sample != right) {
    const std::string todays = testing::TempDir() + "todays.reprise-model";
    std::ofstream(todays, std::ios::binary) << right;
    FAIL() << name << " differs from " << todays;
  }
  const auto entry = decode_cache_entry(Job(), *memory_file(name, Bytes::own(sample)), nullptr);
  ASSERT_TRUE(entry);
  EXPECT_EQ(entry->model.nodes.at(1).name, "a");
  EXPECT_EQ(entry->model.clips.at(0).seconds, 2);
  EXPECT_EQ(entry->model.warnings.size(), 1U);
}

}  // namespace
}  // namespace reprise::test
