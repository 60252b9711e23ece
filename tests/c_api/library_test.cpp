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
  for (const char* wanted : {"reprise_create", "reprise_get_name", "reprise::Scene::spawn",
                             "reprise::Mixer::play", "reprise::archive_mount"}) {
    EXPECT_NE(listed.out.find(wanted), std::string::npos) << wanted;
  }
  for (const char* hidden : {"reprise::Runtime", "reprise::rhi", "reprise::c_api"}) {
    EXPECT_EQ(listed.out.find(std::string("\n") + hidden), std::string::npos) << hidden;
  }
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
