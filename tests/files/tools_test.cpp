// Against what others wrote: archives from zip and jar, and utf8proc's Unicode tables.

#include <gtest/gtest.h>
#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <map>

#include "files/decompose.h"
#include "reprise/files.h"
#include "support/expect_result.h"
#include "support/paths.h"
#include "support/process.h"

namespace reprise {
namespace {

using test::failed_with;
using test::succeeded;

Result<std::shared_ptr<Mount>> pack(const test::TempDir& folder, const std::string& command) {
  const std::string script = "cd \"$0/tree\" && rm -f ../a.zip && " + command;
  const auto ran = test::run({"env", "LC_ALL=C.UTF-8", "sh", "-c", script, folder.path()});
  if (ran.status != 0) return Error{ErrorCode::Io, ran.err};
  return archive_mount(*open_file(folder / "a.zip"));
}

TEST(ArchiveToolsTest, EveryFileComesBackHoweverItWasPacked) {
  const std::map<std::string, std::string> files = {
      {"empty", ""},
      {"one", "1"},
      {"levels/long one.txt", std::string(300'000, 'x')},
      {"levels/caf\u00E9.txt", "composed"},
      {"\u8349/\uD55C.txt", "far"}};
  const test::TempDir folder;
  for (const auto& [name, contents] : files) folder.write("tree/" + name, contents);
  for (const char* command : {
           "zip -qr ../a.zip .",
           "zip -qr0 ../a.zip .",
           "zip -qr -fz ../a.zip .",  // ZIP64.
           "zip -qr0 -fz ../a.zip .",
           "zip -qr - . | cat > ../a.zip",  // Sizes follow the data.
           "zip -qr ../b.zip . && cat /bin/true ../b.zip > ../a.zip",
           "zip -qr -fz ../c.zip . && cat /bin/true ../c.zip > ../a.zip",
           "jar cMf ../a.zip .",
           "jar cM0f ../a.zip .",
       }) {
    const Result<std::shared_ptr<Mount>> mount = pack(folder, command);
    ASSERT_TRUE(succeeded(mount)) << command;
    for (const auto& [name, contents] : files) {
      const Result<std::shared_ptr<File>> file = (*mount)->open(name);
      ASSERT_TRUE(succeeded(file)) << command;
      EXPECT_TRUE((*file)->map()->text() == contents) << command << ": " << name;
    }
  }
}

TEST(ArchiveToolsTest, ACountThatIsTooLowHidesNoEntryOfZip64) {
  const test::TempDir folder;
  for (const char* name : {"a", "b", "c"}) folder.write(std::string("tree/") + name, name);
  ASSERT_TRUE(succeeded(pack(folder, "zip -q -fz ../a.zip a b c")));
  std::string zip = test::read_file(folder / "a.zip");
  const std::size_t long_record = zip.rfind("PK\6\6");
  const std::size_t record = zip.rfind("PK\5\6");
  zip[long_record + 24] = zip[long_record + 32] = zip[record + 8] = zip[record + 10] = 2;
  for (const char* program : {"", "#!/bin/sh\n"}) {
    const auto mount = archive_mount(memory_file("a.zip", Bytes::own(program + zip)));
    ASSERT_TRUE(succeeded(mount));
    EXPECT_EQ((*(*mount)->open("c"))->map()->text(), "c");
  }
}

TEST(ArchiveToolsTest, WhatCannotBeReadIsNamed) {
  const test::TempDir folder;
  folder.write("tree/a.txt", std::string(1000, 'a'));
  EXPECT_TRUE(failed_with((*pack(folder, "zip -qP word ../a.zip a.txt"))->open("a.txt"),
                          ErrorCode::Unsupported, "password"));
  EXPECT_TRUE(failed_with((*pack(folder, "ln -s a.txt b && zip -qy ../a.zip b"))->open("b"),
                          ErrorCode::Unsupported, "a link"));
}

TEST(DecomposeTest, EveryCharacterAgreesWithUtf8proc) {
  int split = 0;
  for (int point = 1; point < 0x10000; ++point) {
    if ((point >= 0xD800 && point < 0xE000) || (point >= 0xF900 && point < 0xFB00)) continue;
    std::array<utf8proc_uint8_t, 5> letter{};
    utf8proc_encode_char(point, letter.data());
    const std::unique_ptr<utf8proc_uint8_t, decltype(&free)> parts(utf8proc_NFD(letter.data()),
                                                                   free);
    const std::string_view text = reinterpret_cast<const char*>(letter.data());
    ASSERT_EQ(decompose(text), reinterpret_cast<const char*>(parts.get())) << std::hex << point;
    split += decompose(text) != text ? 1 : 0;
  }
  EXPECT_GT(split, 12'000);
  EXPECT_EQ(decompose("\xE9 \xC3 \xE0\x80\x80 \U0001F98A\xE2\x82"),
            "\xE9 \xC3 \xE0\x80\x80 \U0001F98A\xE2\x82");
}

}  // namespace
}  // namespace reprise
