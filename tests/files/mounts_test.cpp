#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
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
    EXPECT_TRUE(failed_with((*mount)->open("climber"), ErrorCode::NotFound));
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

TEST(ArchiveTest, AZip64SizeThatWasNotReadIsNamed) {
  std::string zip = make_zip({{"a.txt", "text"}});
  constexpr std::size_t kSizeField = 24;  // Of an entry in the central directory.
  zip.replace(zip.find("PK\1\2") + kSizeField, 4, 4, '\xFF');
  EXPECT_TRUE(failed_with((*mount_bytes(zip))->open("a.txt"), ErrorCode::Unsupported, "ZIP64"));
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
      EXPECT_EQ((*stored)->map()->size(), contents.size()) << i;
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
