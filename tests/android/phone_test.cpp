#include "reprise/phone.h"

#include <gtest/gtest.h>

#include "support/process.h"

namespace reprise::test {
namespace {

const std::string launch = "create\nstart\nresume\ninit_window 64 40\ngained_focus\nframes 1\n";
const std::string leave = "pause\nlost_focus\nterm_window\nstop\n";
const std::string come_back = "start\nresume\ninit_window 64 40\ngained_focus\nframes 1\n";
const std::string everything =
    "--game.start=screen_on+1;immersive+1;cutout+1;orientation+2;gestures+0+10+20+30;sensor+0+100;"
    "sensor+2+50;thermal;locales "
    "--game.resume=vibrate+10000+100;ask+android.permission.CAMERA;paste "
    "--game.suspend=haptic+1";

// Plays scenarios against phone_game.cpp. The parameter is the entry point.
class PhoneTest : public testing::TestWithParam<std::string> {
 protected:
  testing::AssertionResult run(const std::string& command, std::vector<std::string> words) {
    words.insert(words.begin(), {command, build_path("tests/lib/libphone_game.so")});
    words.insert(words.end(), {"--entry", GetParam(), "--out", folder_ / "out"});
    const Finished sim = run_reprise(words);
    if (sim.status == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << sim.out << sim.err;
  }

  testing::AssertionResult passes(const std::string& steps, std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {folder_.write("test.scenario", steps), "--verbose"});
    return run("sim", flags);
  }

  TempDir folder_;
};

// What the entry point has no bearing on.
class OnePhoneTest : public PhoneTest {};

INSTANTIATE_TEST_SUITE_P(Entry, PhoneTest, testing::Values("native", "game"),
                         [](const auto& entry) { return entry.param; });
INSTANTIATE_TEST_SUITE_P(Entry, OnePhoneTest, testing::Values("native"));

TEST_P(PhoneTest, WhatTheGameSetComesBackOnEachActivityUntilItQuits) {
  const std::string as_set = R"(
    expect screen kept_on
    expect bars hidden
    expect cutout drawn_under
    expect orientation landscape
    expect gesture_exclusion 0 10 20 40
    expect sensor gravity on
  )";
  EXPECT_TRUE(passes(
      launch +
      "link do:screen_on 1;immersive 1;cutout 1;orientation 2;gestures 0 10 20 30;sensor 1 5" +
      as_set + "relaunch\npause\nstop\nsave_state\ndestroy\ncreate kept_window\n" + come_back +
      as_set + "pause\nlost_focus\nactivity 2\n" + launch + as_set + R"(
        link do:screen_on 0;immersive 0;cutout 0;orientation 3;gestures
        expect screen free
        expect bars shown
        expect cutout avoided
        expect orientation locked
        expect gesture_exclusion none
        activity 1
        stop
        destroy
        activity 2
      )" +
      leave + "destroy\nexpect log state: dormant\n" + launch + R"(
        link do:haptic 0
        expect vibration begun
        expect orientation default
        expect sensor gravity off
      )"));
}

TEST_P(PhoneTest, APauseEndsSensorsAndVibrationThoughTheGameIsStuck) {
  EXPECT_TRUE(passes(
      launch + R"(
    expect vibration begun
    expect sensor accelerometer on
    expect sensor gyroscope on
    stall game 600
    pause
    expect vibration off
    expect sensor accelerometer off
    expect sensor gyroscope off
    expect no_log haptic:
    expect log haptic: error 2
    lost_focus
    term_window
    stop
    expect idle
    thermal_status 3
    wait 50
    expect no_log heat
  )" + come_back +
          "expect log heat 3\nexpect sensor gyroscope on\nthermal_status 1\nexpect log heat 1",
      {"--args", everything, "--time-scale", "0.7"}));
}

TEST_P(PhoneTest, ALinkComesOnce) {
  EXPECT_TRUE(passes("launch_link game:李明😀\n" + launch + R"(
    expect log link game:李明😀
    link game:second
    expect log link game:second
    relaunch
  )" + leave + "destroy\n" +
                     launch + leave + "save_state\nkill\n" + launch + R"(
    link do:has x
    expect no_log link game:
    expect log has it
    expect no_log link game:
    pause
    activity 2
    launch_link game:third
    create
    start
    resume
    expect log link game:third
  )"));
}

TEST_P(PhoneTest, KeepsThePromisesUnderTorture) {
  EXPECT_TRUE(run("torture", {"--runs", "3", "--seed", "5", "-j", "3", "--shrink-seconds", "0",
                              "--expect-idle", "--args", everything}));
}

TEST_P(OnePhoneTest, SensorsFollowThePicturesAxes) {
  EXPECT_TRUE(passes("sensor accelerometer 1 2 3\n" + launch + R"(
    link do:sensor 0 100
    expect log sensor 0 reads -2 1 3 afresh
    config_changed portrait
    expect log sensor 0 reads 1 2 3
    pause
    resume
    expect log sensor 0 reads 1 2 3 afresh
    link do:sensor 0 0;sensor 0 201
    expect log sensor: error 1
    expect sensor accelerometer off
  )"));
}

TEST_P(OnePhoneTest, APermissionIsAnsweredWhenItsDialogHasGone) {
  EXPECT_TRUE(passes("revoke CAMERA\nrevoke RECORD_AUDIO\n" + launch + R"(
    link do:ask android.permission.CAMERA;ask android.permission.RECORD_AUDIO
    expect permission_request CAMERA
    pause
    lost_focus
    relaunch
    stop
    save_state
    destroy
    create
    start
    resume          # Android takes a paused activity through this on its way back to paused.
    pause
    init_window 64 40
    grant CAMERA
    expect no_log ask done
    resume
    gained_focus
    expect log ask done: ok
    expect permission_request RECORD_AUDIO   # No dialog comes for this one.
    expect log ask done: error 11 android.permission.RECORD_AUDIO
  )"));
}

TEST_P(OnePhoneTest, LocalesUrlsAndTheClipboardNeedNoJavaLayer) {
  EXPECT_TRUE(
      passes("locale fr-FR, zh-Hant-TW, en-US\n" + launch + R"(
    expect log locales fr-FR zh-Hant-TW en-US choose zh-Hant
    expect clipboard 李😀
    expect url https://example.org/?q=1
    expect log pasted '李😀'
    locale pt-PT,ar
    expect log locales pt-PT ar choose pt-BR
    locale de
    expect log locales de choose en
  )",
             {"--java-layer", "off", "--args",
              "--game.start=locales --game.resume=copy+李😀;open+https://example.org/?q=1;paste"}));
}

TEST_P(OnePhoneTest, EachRefusalNamesItsCause) {
  EXPECT_TRUE(passes("phone_lacks gyroscope\nphone_lacks browser\nrevoke VIBRATE\n" + launch + R"(
    link do:sensor 2 10;haptic 0;vibrate 10001 100;vibrate 5 101;gestures 0 0 -1 1;cutout 0;copy much
    expect log sensor: error 5
    expect log haptic: error 11 the manifest lacks android.permission.VIBRATE
    expect log vibrate: error 1
    expect log vibrate: error 1
    expect log gestures: error 1
    expect log cutout: error 5 from API 35
    expect log copy: error 6
    link do:open FILE:///etc/hosts;open example.org;open;open -x:y;open https://example.org
    expect log open: error 1 open_url: a local file
    expect log open: error 1 open_url: the URL must begin with a scheme
    expect log open: error 1
    expect log open: error 1
    expect log open done: error 3
    lost_focus
    link do:paste
    expect log pasted error 11
    pause
    link do:open https://example.org
    expect log open done: error 2
    kill
    phone_lacks vibrator
  )" + launch + "link do:haptic 0\nexpect log haptic: error 5",
                     {"--api", "35"}));
}

TEST_P(OnePhoneTest, EachApiLevelGetsTheCallsThatItHas) {
  const struct {
    const char *api, *cutout, *gestures, *thermal, *click, *buzz;
  } rows[] = {{"24", "error 5", "error 5", "error 5", "20 ms", "300 ms"},
              {"26", "error 5", "error 5", "error 5", "20 ms at 255", "300 ms at 128"},
              {"28", "ok", "error 5", "error 5", "20 ms at 255", "300 ms at 128"},
              {"29", "ok", "ok", "error 5", "click", "300 ms at 128"},
              {"36", "ok", "ok", "ok", "click", "300 ms at 128"}};
  for (const auto& row : rows) {
    EXPECT_TRUE(passes(launch + "link do:immersive 1;sensor 0 9;cutout 1;gestures 0 0 1 1;thermal" +
                           "\nexpect log cutout: " + row.cutout + "\nexpect log gestures: " +
                           row.gestures + "\nexpect log thermal: " + row.thermal +
                           "\nexpect bars hidden\nexpect sensor accelerometer on" +
                           "\nlink do:haptic 1\nexpect log Vibrator: " + row.click +
                           "\nlink do:vibrate 300 50\nexpect log Vibrator: " + row.buzz,
                       {"--api", row.api}))
        << row.api;
  }
}

TEST(PhoneLanguages, TheClosestIsChosenByScriptAndThenByRegion) {
  struct Speaker : Phone {
    std::vector<std::string> locales() override { return tags; }
    std::vector<std::string> tags;
  } phone;
  const struct {
    std::vector<std::string> locales;
    std::vector<std::string_view> offered;
    const char* chosen;
  } rows[] = {{{"zh-TW"}, {"en", "zh-Hans", "zh-Hant"}, "zh-Hant"},
              {{"zh-HK"}, {"en", "zh-CN", "zh-TW"}, "zh-TW"},
              {{"zh-CN"}, {"en", "zh-Hant", "zh-Hans"}, "zh-Hans"},
              {{"zh-Hant-TW"}, {"zh-CN", "zh-HK", "zh-TW"}, "zh-TW"},
              {{"zh-Hans-HK"}, {"zh-HK", "zh-CN"}, "zh-CN"},
              {{"zh-Hant-TW"}, {"zh", "zh-Hant"}, "zh-Hant"},
              {{"zh-Hans-CN"}, {"zh", "zh-Hans"}, "zh-Hans"},
              {{"zh-TW", "en"}, {"en", "zh-Hans"}, "zh-Hans"},
              {{"sr-Latn-RS"}, {"sr-RS", "sr-Latn"}, "sr-Latn"},
              {{"sr-RS"}, {"sr-Latn", "sr"}, "sr"},
              {{"pt-PT"}, {"en", "pt-BR", "pt"}, "pt"},
              {{"pt-PT"}, {"en", "pt-BR", "pt-AO"}, "pt-BR"},
              {{"en-US-u-mu-celsius"}, {"en-GB", "en", "en-US"}, "en-US"},
              {{"fil-PH", "ar-EG"}, {"en", "fi", "ar"}, "ar"},
              {{"de"}, {"en", "ar"}, "en"},
              {{"de"}, {}, ""}};
  for (const auto& row : rows) {
    phone.tags = row.locales;
    EXPECT_EQ(phone.choose_language(row.offered), row.chosen) << row.locales[0];
  }
}

TEST(PhoneLinking, OnlyAGameThatCallsItHasIt) {
  const auto has_phone = [](const char* path) {
    return run({"grep", "-qF", "setPrimaryClip", build_path(path)}).status == 0;
  };
  EXPECT_TRUE(has_phone("tests/lib/libphone_game.so"));
  EXPECT_FALSE(has_phone("lib/libprobe_game.so"));
}

}  // namespace
}  // namespace reprise::test
