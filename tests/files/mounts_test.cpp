#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <thread>

#include "files/zip_writer.h"
#include "reprise/files.h"
#include "support/expect_result.h"
#include "support/joining_thread.h"
#include "support/paths.h"

namespace reprise {
namespace {

using test::failed_with;
using test::make_zip;
using test::succeeded;
using test::TempDir;

// The file's text, or the error's.
std::string text_in(const Mount& mount, std::string_view path) {
  const Result<std::shared_ptr<File>> file = mount.open(path);
  if (!file) return file.error().message;
  const Result<Bytes> bytes = (*file)->map();
  return bytes ? std::string(bytes->text()) : bytes.error().message;
}

std::string read_at(const File& file, std::uint64_t offset, std::size_t count) {
  std::string text(count, '\0');
  text.resize(*file.read(offset, std::as_writable_bytes(std::span(text))));
  return text;
}

Result<std::shared_ptr<Mount>> mount_bytes(std::string zip) {
  return archive_mount(memory_file("main.obb", Bytes::own(std::move(zip))));
}

std::string noise(std::size_t size) {
  std::minstd_rand random(size);
  std::string text(size, '\0');
  for (char& c : text) c = static_cast<char>('a' + random() % 16);
  return text;
}

TEST(FilesTest, LaterMountsHideEarlierOnesUntilUnmounted) {
  TempDir folder;
  folder.write("a.txt", "base a");
  folder.write("b.txt", "base b");
  const std::shared_ptr<Mount> patch = *mount_bytes(make_zip({{"a.txt", "patch a"}}));
  Files files;
  ASSERT_TRUE(succeeded(files.mount(*folder_mount(folder.path()))));
  ASSERT_TRUE(succeeded(files.mount(patch)));
  EXPECT_EQ(text_in(files, "a.txt"), "patch a");
  EXPECT_EQ(text_in(files, "./x/..//b.txt"), "base b");
  EXPECT_TRUE(failed_with(files.open("c.txt"), ErrorCode::NotFound, "c.txt"));

  const std::shared_ptr<File> open = *files.open("a.txt");
  ASSERT_TRUE(succeeded(files.unmount(patch)));
  EXPECT_EQ(text_in(files, "a.txt"), "base a");
  EXPECT_EQ(read_at(*open, 0, 99), "patch a");
  EXPECT_TRUE(failed_with(files.unmount(patch), ErrorCode::NotFound));
  EXPECT_TRUE(failed_with(files.mount(nullptr), ErrorCode::InvalidArgument));
}

TEST(FilesTest, AMountCanAppearUnderAFolder) {
  Files files;
  ASSERT_TRUE(succeeded(files.mount(*mount_bytes(make_zip({{"a.txt", "extra"}})), "dlc/one/")));
  EXPECT_EQ(text_in(files, "dlc/one/a.txt"), "extra");
  EXPECT_TRUE(failed_with(files.open("a.txt"), ErrorCode::NotFound));
  EXPECT_TRUE(failed_with(files.open("dlc/onea.txt"), ErrorCode::NotFound));
}

TEST(FilesTest, NoPathLeavesItsMount) {
  TempDir folder;
  const std::string outside = folder.write("game-notes/outside.txt", "outside");
  folder.write("game/inside.txt", "inside");
  ASSERT_EQ(symlink(outside.c_str(), (folder / "game/out").c_str()), 0);
  ASSERT_EQ(symlink("inside.txt", (folder / "game/in").c_str()), 0);
  const std::shared_ptr<Mount> game = *folder_mount(folder / "game");
  Files files;
  ASSERT_TRUE(succeeded(files.mount(game)));

  for (const Mount* mount : std::initializer_list<const Mount*>{game.get(), &files}) {
    for (const char* path : {"../game-notes/outside.txt", "a/../../game/inside.txt", "out"}) {
      EXPECT_TRUE(failed_with(mount->open(path), ErrorCode::Denied)) << path;
    }
    EXPECT_TRUE(failed_with(mount->open(outside), ErrorCode::Denied));
    EXPECT_TRUE(failed_with(mount->open(""), ErrorCode::InvalidArgument));
    EXPECT_TRUE(failed_with(mount->open({"inside.txt\0x", 12}), ErrorCode::InvalidArgument));
    EXPECT_EQ(text_in(*mount, "in"), "inside");
  }
}

TEST(FilesTest, ARelativeFolderStaysMountedWhenTheWorkingDirectoryChanges) {
  TempDir folder;
  folder.write("maps/a.txt", "a");
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  const std::shared_ptr<Mount> mount = *folder_mount("maps");
  std::filesystem::current_path(before);
  EXPECT_EQ(text_in(*mount, "a.txt"), "a");
  EXPECT_EQ(text_in(*mount, "b.txt"), "maps/b.txt: No such file or directory");
}

TEST(FilesTest, FoldersAndPipesAreNotFiles) {
  TempDir folder;
  const std::string file = folder.write("maps/a.txt", "a");
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  const std::shared_ptr<Mount> mount = *folder_mount(folder.path());
  EXPECT_TRUE(failed_with(mount->open("maps"), ErrorCode::NotFound, "not a regular file"));
  EXPECT_TRUE(failed_with(mount->open("pipe"), ErrorCode::NotFound, "not a regular file"));
  EXPECT_TRUE(failed_with(open_file(file + '\0' + "x"), ErrorCode::InvalidArgument));
  EXPECT_TRUE(failed_with(folder_mount(file), ErrorCode::NotFound, "a.txt"));
}

TEST(ArchiveTest, EntriesReadSeekAndMapFromDiskAndFromMemory) {
  const std::string large = noise(3'000'001);
  const std::string zip = make_zip({{"maps/", ""},
                                    {"empty", ""},
                                    {"empty-deflated", "", true},
                                    {"deflated", large, true},
                                    {"maps/stored", large},
                                    {"maps\\windows", "w"},
                                    {"../climber", "c"}});
  TempDir folder;
  for (const auto& mount :
       {mount_bytes(zip), archive_mount(*open_file(folder.write("main.obb", zip)))}) {
    ASSERT_TRUE(succeeded(mount));
    for (const char* path : {"deflated", "maps/stored"}) {
      const std::shared_ptr<File> file = *(*mount)->open(path);
      EXPECT_EQ(file->size(), large.size());
      EXPECT_TRUE(file->map()->text() == large);
      EXPECT_EQ(read_at(*file, 70'000, 10), large.substr(70'000, 10));
      EXPECT_EQ(read_at(*file, large.size() - 3, 10), large.substr(large.size() - 3));
      EXPECT_EQ(read_at(*file, UINT64_MAX, 10), "");
    }
    EXPECT_EQ(text_in(**mount, "empty"), "");
    EXPECT_EQ(text_in(**mount, "empty-deflated"), "");
    EXPECT_EQ(text_in(**mount, "maps/windows"), "w");
    EXPECT_TRUE(failed_with((*mount)->open("maps"), ErrorCode::NotFound));
    EXPECT_EQ(text_in(**mount, "climber"), "c");
    EXPECT_TRUE(failed_with((*mount)->open("../climber"), ErrorCode::Denied));
  }
}

TEST(ArchiveTest, ADamagedEntryIsAnErrorAndNotAnOlderFile) {
  std::string zip = make_zip({{"a.txt", noise(5000), true}});
  EXPECT_TRUE(failed_with(mount_bytes(zip.substr(0, 999)), ErrorCode::BadData, "main.obb"));
  EXPECT_TRUE(failed_with(mount_bytes(""), ErrorCode::BadData, "not a ZIP archive"));
  zip[1000] ^= 1;
  Files files;
  ASSERT_TRUE(succeeded(files.mount(*mount_bytes(make_zip({{"a.txt", "old"}})))));
  ASSERT_TRUE(succeeded(files.mount(*mount_bytes(zip))));
  EXPECT_TRUE(failed_with(files.open("a.txt"), ErrorCode::BadData, "main.obb!/a.txt"));
}

TEST(ArchiveTest, AnArchiveWithoutEntriesMounts) {
  const Result<std::shared_ptr<Mount>> mount = mount_bytes(make_zip({}));
  ASSERT_TRUE(succeeded(mount));
  EXPECT_TRUE(failed_with((*mount)->open("a.txt"), ErrorCode::NotFound));
}

TEST(ArchiveTest, ACountThatWrapsOrStopsHidesNoEntry) {
  using enum test::ZipCount;
  for (const auto& [count, habit] : {std::pair{65'536, Wraps}, {66'000, Wraps}, {66'000, Stops}}) {
    std::vector<test::ZipEntry> entries(count);
    for (int i = 0; i < count; ++i) entries[i] = {std::to_string(i), std::to_string(-i)};
    const Result<std::shared_ptr<Mount>> mount = mount_bytes(make_zip(entries, habit));
    ASSERT_TRUE(succeeded(mount)) << count;
    for (int i = count - 1; i >= 0; i -= 97) {
      ASSERT_EQ(text_in(**mount, entries[i].name), entries[i].contents);
    }
  }
}

TEST(ArchiveTest, ACountThatIsTooLowHidesNoEntry) {
  std::string zip = make_zip({{"a", "a"}, {"b", "b"}, {"c", "c"}});
  for (const char count : {0, 1, 2}) {
    zip[zip.size() - 14] = zip[zip.size() - 12] = count;
    const Result<std::shared_ptr<Mount>> mount = mount_bytes(zip);
    ASSERT_TRUE(succeeded(mount)) << int{count};
    EXPECT_EQ(text_in(**mount, "c"), "c");
  }
}

TEST(ArchiveTest, ACountThatIsTooHighOrACutAfterAnInnerArchiveIsRefused) {
  std::string zip = make_zip({{"a", "a"}, {"b", "b"}, {"c", "c"}});
  zip[zip.size() - 14] = zip[zip.size() - 12] = 4;
  EXPECT_TRUE(failed_with(mount_bytes(zip), ErrorCode::BadData));
  const std::string outer = make_zip({{"inner.zip", make_zip({{"a", "a"}})}, {"b", "b"}});
  for (std::size_t size = 0; size < outer.size(); ++size) {
    EXPECT_TRUE(failed_with(mount_bytes(outer.substr(0, size)), ErrorCode::BadData)) << size;
  }
}

TEST(ArchiveTest, ANameIsFoundHoweverASystemSpeltIt) {
  const std::pair<const char*, const char*> rows[] = {
      {"caf\x82.txt", "caf\u00E9.txt"},  // Code page 437.
      {"caf\x82.txt", "cafe\u0301.txt"},
      {"caf\x82.txt", "caf\x82.txt"},
      {"cafe\u0301.txt", "caf\u00E9.txt"},
      {"caf\u00E9.txt", "cafe\u0301.txt"},
      {"\u1112\u1161\u11AB/\u304B\u3099", "\uD55C/\u304C"},
      {"/levels/one", "levels/one"},
      {"\\levels\\one", "levels/one"},
      {"./levels//one", "levels/one"},
      {".", "_"},
      {"levels/..", "levels/__"},
  };
  for (const auto& [stored, asked] : rows) {
    EXPECT_EQ(text_in(**mount_bytes(make_zip({{stored, "found"}})), asked), "found") << asked;
  }
  const std::shared_ptr<Mount> twins = *mount_bytes(
      make_zip({{"e\u0301", "two"}, {"\u00E9", "one"}, {"a", "placed"}, {"../a", "misplaced"}}));
  EXPECT_EQ(text_in(*twins, "e\u0301"), "two");
  EXPECT_EQ(text_in(*twins, "\u00E9"), "one");
  EXPECT_EQ(text_in(*twins, "a"), "placed");
}

TEST(FilesTest, AFileThatChangesWhileOpenIsAnErrorAndItsBytesStayWhole) {
  namespace fs = std::filesystem;
  const std::string contents = noise(1'000'000);
  const std::string zip = make_zip({{"d", contents, true}, {"s", contents}});
  for (const bool cut : {true, false}) {
    TempDir folder;
    const std::vector<std::string> paths = {folder.write("plain", contents),
                                            folder.write("a.zip", zip)};
    const std::shared_ptr<Mount> archive = *archive_mount(*open_file(paths[1]));
    const std::shared_ptr<File> files[] = {*(*folder_mount(folder.path()))->open("plain"),
                                           *archive->open("s")};
    const std::string stamp = archive->stamp("s");
    const Bytes before[] = {*files[0]->map(), *files[1]->map()};
    for (const std::string& path : paths) {
      const auto written = fs::last_write_time(path);
      if (cut) fs::resize_file(path, 10);
      if (!cut) std::fstream(path) << "other";
      fs::last_write_time(path, written + std::chrono::seconds(cut ? 0 : 1));
    }
    std::byte first{};
    for (const auto& file : files) {
      EXPECT_TRUE(failed_with(file->map(), ErrorCode::Io, "changed while it was open"));
      EXPECT_TRUE(failed_with(file->read(0, {&first, 1}), ErrorCode::Io));
    }
    EXPECT_TRUE(failed_with(archive->open("d"), ErrorCode::Io, "a.zip"));
    EXPECT_NE(archive->stamp("s"), stamp);
    for (const Bytes& bytes : before) EXPECT_TRUE(bytes.text() == contents);
  }
}

TEST(FilesTest, AHugeFileIsReadInPartsButNotWhole) {
  TempDir folder;
  const std::string path = folder.write("huge", "start");
  std::filesystem::resize_file(path, File::kMaxMapBytes + 1);
  EXPECT_TRUE(failed_with((*open_file(path))->map(), ErrorCode::TooLarge, "1 GiB"));
  EXPECT_EQ(read_at(**open_file(path), 0, 5), "start");
}

TEST(ArchiveTest, ADamagedStoredEntryFailsTheReadThatCompletesIt) {
  std::string zip = make_zip({{"a", noise(1000)}});
  zip[100] ^= 1;
  const std::shared_ptr<File> file = *(*mount_bytes(zip))->open("a");
  std::vector<std::byte> part(400);
  for (const int offset : {0, 900, 300}) EXPECT_TRUE(succeeded(file->read(offset, part)));
  EXPECT_TRUE(failed_with(file->read(700, part), ErrorCode::BadData, "main.obb!/a"));
}

TEST(FilesTest, AnOpenFileOutlivesItsName) {
  TempDir folder;
  const std::string path = folder.write("a.txt", "old");
  const std::shared_ptr<File> file = *open_file(path);
  std::filesystem::rename(folder.write("b.txt", "newer"), path);
  EXPECT_EQ(file->map()->text(), "old");
  std::filesystem::remove(path);
  EXPECT_EQ(file->map()->text(), "old");
}

TEST(FilesTest, AStampChangesWithTheFileAndWithTheMountThatHasIt) {
  TempDir folder;
  Files files;
  ASSERT_TRUE(succeeded(files.mount(*folder_mount(folder.path()))));
  EXPECT_EQ(files.stamp("a.txt"), "missing");
  std::string last = "missing";
  const auto has_changed = [&] {
    return std::exchange(last, files.stamp("a.txt")) != files.stamp("a.txt");
  };
  for (const char* contents : {"1", "2", "3", "4"}) {  // Far faster than a file's clock ticks.
    folder.write("a.txt", contents);
    EXPECT_TRUE(has_changed()) << contents;
  }
  ASSERT_TRUE(succeeded(files.mount(*mount_bytes(make_zip({{"b.txt", "b"}})))));
  EXPECT_FALSE(has_changed());
  for (int patch = 0; patch < 2; ++patch) {
    ASSERT_TRUE(succeeded(files.mount(*mount_bytes(make_zip({{"a.txt", "patch"}})))));
    EXPECT_TRUE(has_changed());
  }
}

TEST(FilesTest, AGamesOwnMountIsStampedByItsContents) {
  struct OneFile final : Mount {
    Result<std::shared_ptr<File>> open(std::string_view path) const override {
      if (path != "a") return Error{ErrorCode::NotFound, "no such file"};
      return memory_file("a", Bytes::own(contents));
    }
    std::string contents = noise(100'000);
  } mount;
  const std::string before = mount.stamp("a");
  EXPECT_EQ(mount.stamp("a"), before);
  mount.contents.back() = '!';
  EXPECT_NE(mount.stamp("a"), before);
  EXPECT_EQ(mount.stamp("b"), "missing");
}

TEST(FilesTest, TheListOfMountsHasALimit) {
  Files files;
  const std::shared_ptr<Mount> mount = *mount_bytes(make_zip({}));
  for (std::size_t i = 0; i < Files::kMaxMounts; ++i) ASSERT_TRUE(succeeded(files.mount(mount)));
  EXPECT_TRUE(failed_with(files.mount(mount), ErrorCode::TooLarge, "4096"));
}

TEST(ArchiveTest, NoDamagedByteYieldsWrongUnpackedData) {
  const std::string contents = noise(200);
  const std::string zip = make_zip({{"stored", contents}, {"deflated", contents, true}});
  int refused = 0;
  for (std::size_t i = 0; i < zip.size(); ++i) {
    std::string damaged = zip;
    damaged[i] = static_cast<char>(~damaged[i]);
    const Result<std::shared_ptr<Mount>> mount = mount_bytes(damaged);
    if (!mount) continue;
    if (const auto stored = (*mount)->open("stored")) {
      const Result<Bytes> bytes = (*stored)->map();
      EXPECT_TRUE(!bytes || bytes->text() == contents) << i;
    }
    if (const auto deflated = (*mount)->open("deflated")) {
      EXPECT_EQ((*deflated)->map()->text(), contents) << i;
    } else {
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
}

TEST(FilesTest, ThreadsReadWhileAnotherMounts) {
  TempDir folder;
  const std::string contents = noise(20'000);
  const std::string path =
      folder.write("a.obb", make_zip({{"s", contents}, {"d", contents, true}}));
  const std::shared_ptr<Mount> extra = *folder_mount(folder.path());
  Files files;
  ASSERT_TRUE(succeeded(files.mount(*archive_mount(*open_file(path)))));
  const std::shared_ptr<File> shared = *files.open("s");
  std::vector<test::JoiningThread> readers;
  readers.reserve(3);
  for (std::size_t offset = 0; offset < 3; ++offset) {
    readers.emplace_back([&, offset] {
      for (int i = 0; i < 50; ++i) {
        EXPECT_TRUE(text_in(files, i % 2 == 0 ? "s" : "d") == contents);
        EXPECT_EQ(read_at(*shared, offset * 100, 8), contents.substr(offset * 100, 8));
      }
    });
  }
  for (int i = 0; i < 200; ++i) EXPECT_TRUE(files.mount(extra) && files.unmount(extra));
}

}  // namespace
}  // namespace reprise
