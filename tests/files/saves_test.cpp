#include "reprise/saves.h"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "support/eventually.h"
#include "support/expect_result.h"
#include "support/joining_thread.h"
#include "support/paths.h"

namespace reprise {
namespace {

using namespace std::string_literals;
using test::failed_with;
using test::succeeded;
using test::TempDir;

// Whole only if every byte agrees with the version.
Save numbered(std::uint32_t number) {
  return {number, std::string(100'000 + number % 7 * 30'000, static_cast<char>(number))};
}

bool is_whole(const Result<Save>& save) { return save && *save == numbered(save->version); }

TEST(SavesTest, SlotsAreWrittenListedAndRemoved) {
  TempDir folder;
  const Saves saves(folder / "not/made/yet");
  EXPECT_TRUE(saves.slots()->empty());
  EXPECT_TRUE(failed_with(saves.read("one"), ErrorCode::NotFound));

  const Save binary{3, "a\0\xFF"s};
  ASSERT_TRUE(succeeded(saves.write("one", {1, "replaced"})));
  ASSERT_TRUE(succeeded(saves.write("one", binary)));
  ASSERT_TRUE(succeeded(saves.write("Empty_2", {})));
  folder.write("not/made/yet/three.save.partial", "left by a kill");
  EXPECT_EQ(*saves.read("one"), binary);
  EXPECT_EQ(*saves.read("Empty_2"), Save{});
  EXPECT_EQ(*saves.slots(), (std::vector<std::string>{"Empty_2", "one"}));

  ASSERT_TRUE(succeeded(saves.remove("one")));
  EXPECT_TRUE(failed_with(saves.remove("one"), ErrorCode::NotFound));
}

TEST(SavesTest, BadNamesAndOversizeDataAreRefused) {
  TempDir folder;
  const Saves saves(folder.path());
  for (const std::string& name : {""s, "../up"s, "a/b"s, "a.b"s, "a\0"s, std::string(65, 'a')}) {
    EXPECT_TRUE(failed_with(saves.write(name, {}), ErrorCode::InvalidArgument)) << name;
    EXPECT_TRUE(failed_with(saves.read(name), ErrorCode::InvalidArgument)) << name;
  }
  EXPECT_TRUE(failed_with(saves.write("big", {0, std::string(Saves::kMaxBytes + 1, 'x')}),
                          ErrorCode::TooLarge));
  EXPECT_TRUE(failed_with(Saves("").write("one", {}), ErrorCode::WrongState, "data_dir"));
}

const std::string format_1_sample = "RPSV\1\0\0\0\7\0\0\0\7\0\0\0\x44\x61\x59\xF2level=3"s;

TEST(SavesTest, Format1IsReadAndWritten) {
  TempDir folder;
  const Saves saves(folder.path());
  folder.write("old.save", format_1_sample);
  ASSERT_TRUE(succeeded(saves.read("old")));
  EXPECT_EQ(*saves.read("old"), (Save{7, "level=3"}));
  ASSERT_TRUE(succeeded(saves.write("new", {7, "level=3"})));
  EXPECT_EQ(test::read_file(folder / "new.save"), format_1_sample);
}

TEST(SavesTest, EveryFlippedBitAndEveryCutIsNoticed) {
  TempDir folder;
  const Saves saves(folder.path());
  for (std::size_t bit = 0; bit < format_1_sample.size() * 8; ++bit) {
    std::string damaged = format_1_sample;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1U << (bit % 8)));
    folder.write("slot.save", damaged);
    EXPECT_FALSE(saves.read("slot")) << bit;
  }
  for (std::size_t size = 0; size < format_1_sample.size(); ++size) {
    folder.write("slot.save", format_1_sample.substr(0, size));
    EXPECT_TRUE(failed_with(saves.read("slot"), ErrorCode::BadData, "slot.save")) << size;
  }
  folder.write("slot.save", "RPSV\2" + format_1_sample.substr(5));
  EXPECT_TRUE(failed_with(saves.read("slot"), ErrorCode::Unsupported, "later version"));
}

TEST(SavesTest, AWriteKeepsASlotThatIsDamagedOrOfALaterVersion) {
  TempDir folder;
  const Saves saves(folder.path());
  const std::vector<std::string> precious = {format_1_sample.substr(0, 23), "",
                                             "RPSV\2" + format_1_sample.substr(5), format_1_sample};
  for (const std::string& old : precious) {
    folder.write("slot.save", old);
    ASSERT_TRUE(succeeded(saves.write("slot", {6, "new"})));
    EXPECT_EQ(*saves.read("slot"), (Save{6, "new"}));
  }
  ASSERT_TRUE(succeeded(saves.write("slot", {6, "the same version"})));
  ASSERT_TRUE(succeeded(saves.write("slot", {7, "a higher one"})));
  std::vector<std::string> found = *saves.kept("slot");
  for (std::string& file : found) file = test::read_file(file);
  EXPECT_EQ(found, precious);
  EXPECT_EQ(*saves.slots(), std::vector<std::string>{"slot"});
  EXPECT_TRUE(saves.kept("slo")->empty());

  folder.write("slot.save.kept-999", "");
  folder.write("slot.save", "damaged");
  EXPECT_TRUE(failed_with(saves.write("slot", {}), ErrorCode::Full, "999"));
  EXPECT_EQ(test::read_file(folder / "slot.save"), "damaged");
}

TEST(SavesTest, AFolderThatCannotBeListedIsAnErrorAndNotEmpty) {
  TempDir folder;
  EXPECT_FALSE(Saves(folder.write("file", "")).slots());

  // The folder of a process's network opens, and then fails to list once the process has ended.
  const pid_t child = fork();
  ASSERT_GE(child, 0);
  if (child == 0) _exit(0);
  siginfo_t ended{};
  waitid(P_PID, child, &ended, WEXITED | WNOWAIT);
  EXPECT_TRUE(failed_with(Saves("/proc/" + std::to_string(child) + "/net").slots(), ErrorCode::Io));
  waitpid(child, nullptr, 0);
}

TEST(SavesTest, AWriterKilledAtAnyMomentLeavesAWholeSave) {
  TempDir folder;
  const Saves saves(folder.path());
  ASSERT_TRUE(succeeded(saves.write("slot", numbered(0))));
  for (int round = 0; round < 40; ++round) {
    const std::uint32_t before = saves.read("slot")->version;
    const pid_t writer = fork();
    ASSERT_GE(writer, 0);
    if (writer == 0) {
      for (std::uint32_t number = before + 1; saves.write("slot", numbered(number));) ++number;
      _exit(1);
    }
    EXPECT_TRUE(test::eventually([&] {
      const Result<Save> save = saves.read("slot");
      return !save || save->version != before;
    }));
    usleep(round * 50);  // Moves the kill through the write.
    kill(writer, SIGKILL);
    waitpid(writer, nullptr, 0);
    ASSERT_TRUE(is_whole(saves.read("slot"))) << round;
    ASSERT_GT(saves.read("slot")->version, before);
  }
}

TEST(SavesTest, AFullDiskKeepsTheOldSave) {
  TempDir folder;
  const Saves saves(folder.path());
  ASSERT_TRUE(succeeded(saves.write("slot", numbered(1))));
  ASSERT_EQ(symlink("/dev/full", (folder / "slot.save.partial").c_str()), 0);
  EXPECT_TRUE(failed_with(saves.write("slot", numbered(2)), ErrorCode::Full, "slot.save"));
  EXPECT_EQ(*saves.read("slot"), numbered(1));

  // Room runs out half way through the data.
  const auto write_with_little_room = [&] {
    const rlimit room{50'000, 50'000};
    _exit(setrlimit(RLIMIT_FSIZE, &room) == 0 && !saves.write("slot", numbered(3)) ? 0 : 1);
  };
  EXPECT_EXIT(write_with_little_room(), testing::ExitedWithCode(0), "");
  EXPECT_EQ(*saves.read("slot"), numbered(1));
  EXPECT_NE(access((folder / "slot.save.partial").c_str(), F_OK), 0);
  EXPECT_TRUE(succeeded(saves.write("slot", numbered(4))));
}

TEST(SavesTest, ThreadsThatWriteOneSlotDoNotMixTheirData) {
  TempDir folder;
  const Saves saves(folder.path());
  std::vector<test::JoiningThread> writers;
  for (std::uint32_t number = 1; number <= 4; ++number) {
    writers.emplace_back([&, number] {
      for (int i = 0; i < 10; ++i) {
        EXPECT_TRUE(succeeded(saves.write("slot", numbered(number))));
        EXPECT_TRUE(is_whole(saves.read("slot")));
      }
    });
  }
}

}  // namespace
}  // namespace reprise
