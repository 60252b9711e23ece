#include <filesystem>
#include <sstream>

#include "c_api/embedded.h"
#include "support/process.h"

namespace reprise::test {
namespace {

TEST(CLibraryTest, ExportsBothApisAndNothingElse) {
  const Finished listed =
      run({"nm", "-D", "-C", "--defined-only", "--just-symbols", build_path("lib/libreprise.so")});
  ASSERT_EQ(listed.status, 0) << listed.err;
  const std::string header = read_file(source_path("include/reprise/reprise.h"));
  std::istringstream symbols(listed.out);
  for (std::string symbol; std::getline(symbols, symbol);) {
    if (symbol.starts_with("reprise_")) {
      EXPECT_NE(header.find(symbol + "("), std::string::npos) << symbol;
    } else {
      EXPECT_TRUE(symbol.starts_with("reprise::") || symbol.find(" for reprise::") != symbol.npos)
          << symbol;
    }
  }
  for (std::size_t at = header.find("\nREPRISE_API"); at != std::string::npos;
       at = header.find("\nREPRISE_API", at + 1)) {
    const std::size_t end = header.find('(', at);
    const std::size_t start = header.rfind(' ', end) + 1;
    const std::string declared = header.substr(start, end - start);
    EXPECT_NE(listed.out.find(declared + "\n"), std::string::npos) << declared;
  }
  for (const char* wanted : {"reprise_create", "reprise::Scene::spawn", "reprise::Mixer::play",
                             "reprise::archive_mount"}) {
    EXPECT_NE(listed.out.find(wanted), std::string::npos) << wanted;
  }
  for (const char* hidden :
       {"reprise::Runtime", "reprise::rhi", "reprise::c_api", "reprise::Mixer::Parts"}) {
    EXPECT_EQ(listed.out.find(std::string("\n") + hidden), std::string::npos) << hidden;
  }
}

// github.com/jiulongw/swift-unity/issues/81
// This is the Linux library, without the system's libraries that it loads.
TEST(CLibraryTest, StrippedAndCompressedItIsUnderAMegabyte) {
  const TempDir folder;
  ASSERT_EQ(run({"strip", "-o", folder / "lib.so", build_path("lib/libreprise.so")}).status, 0);
  ASSERT_EQ(run({"gzip", folder / "lib.so"}).status, 0);
  EXPECT_LT(std::filesystem::file_size(folder / "lib.so.gz"), 1U << 20U);
}

TEST(CLibraryTest, EachReportOnOtherEnginesHasItsTest) {
  SKIP_WITHOUT_SHARED();
  std::string tests;
  for (const auto& file : std::filesystem::directory_iterator(source_path("tests/c_api"))) {
    tests += read_file(file.path());
  }
  std::istringstream rows(read_file(shared_path("reports/embedding.tsv")));
  int reports = 0;
  for (std::string row; std::getline(rows, row);) {
    constexpr std::string_view kScheme = "https://";
    if (!row.starts_with(kScheme)) continue;
    const std::string address = row.substr(kScheme.size(), row.find('\t') - kScheme.size());
    EXPECT_NE(tests.find("// " + address + "\n"), std::string::npos) << address;
    ++reports;
  }
  EXPECT_GT(reports, 0);
}

TEST(CLibraryTest, TheExampleHostLeavesComesBackAndSavesAPicture) {
  const TempDir folder;
  const auto host = [&](const std::string& model) {
    return run({build_path("bin/c_host"), model, folder / "cache", folder / "card.pam"});
  };
  const Finished shown = host(folder.write("card.gltf", card_model()));
  ASSERT_EQ(shown.status, 0) << shown.err;
  EXPECT_NE(shown.out.find("dormant: 0 KiB"), std::string::npos) << shown.out;
  const std::string picture = read_file(folder / "card.pam");
  EXPECT_EQ(picture.substr(picture.size() - 4 * (256 * 128 - 128), 4),
            std::string("\xFF\0\0\xFF", 4));

  const Finished missing = host(folder / "none.glb");
  EXPECT_EQ(missing.status, 2);
  EXPECT_NE(missing.err.find("none.glb"), std::string::npos) << missing.err;
}

}  // namespace
}  // namespace reprise::test
