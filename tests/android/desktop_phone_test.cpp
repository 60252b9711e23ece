#include <gmock/gmock.h>

#include <filesystem>

#include "support/eventually.h"
#include "support/process.h"
#include "support/xvfb.h"

namespace reprise::test {
namespace {

using testing::HasSubstr;

class DesktopPhone : public testing::Test {
 protected:
  static std::vector<std::string> game(std::vector<std::string> flags) {
    flags.insert(flags.begin(), {build_path("tests/bin/phone_game_desktop"), "--size=64x40"});
    return flags;
  }

  TempDir home_;
  std::vector<std::string> env_ = {"HOME=" + home_.path(), "LANGUAGE", "LC_ALL", "LC_MESSAGES"};
};

TEST_F(DesktopPhone, HeadlessItHasLocalesAndALinkAndNamesWhatItLacks) {
  env_.insert(env_.end(), {"LANGUAGE=pt_PT:ar", "LC_MESSAGES=zh_CN.UTF-8", "LANG=de_DE"});
  const Finished done =
      run(game({"--headless", "--frames=3", "--link",
                "do:locales;haptic 0;sensor 0 60;thermal;paste;open https://example.org;ask x"}),
          env_);
  EXPECT_EQ(done.status, 0) << done.err;
  for (const char* line :
       {"locales pt-PT ar zh-CN choose pt-BR", "haptic: error 5", "sensor: error 5",
        "thermal: error 5", "paste: error 5", "open: error 5", "ask done: ok"}) {
    EXPECT_THAT(done.err, HasSubstr(line));
  }
}

TEST_F(DesktopPhone, AWindowHasTheClipboardABrowserAndFullScreen) {
  const Xvfb server({200, 120});
  const std::string opener =
      home_.write("bin/xdg-open", "#!/bin/sh\nprintf %s \"$1\" > \"$HOME/opened\"\n");
  std::filesystem::permissions(opener, std::filesystem::perms::owner_all);
  env_.insert(env_.end(),
              {"DISPLAY=" + server.display(), "PATH=" + (home_ / "bin") + ":/usr/bin:/bin"});
  Process manager({"openbox", "--sm-disable", "--startup", "touch " + (home_ / "ready")}, env_);
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(home_ / "ready"); }));

  Process player(game({"--game.start=screen_on+1;immersive+1;copy+李明;open+https://example.org/"
                       "$HOME&b;paste"}),
                 env_);
  EXPECT_TRUE(eventually([&] { return player.err().find("pasted '李明'") != std::string::npos; }))
      << player.err();
  EXPECT_TRUE(eventually([&] {
    return std::filesystem::exists(home_ / "opened") &&
           read_file(home_ / "opened") == "https://example.org/$HOME&b";
  }));
  EXPECT_TRUE(eventually([&] {
    return run({"xdotool", "getactivewindow", "getwindowgeometry"}, env_).out.find("200x120") !=
           std::string::npos;
  }));
  EXPECT_EQ(player.terminate().status, 0);
  manager.terminate();
}

}  // namespace
}  // namespace reprise::test
