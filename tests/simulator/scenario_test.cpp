#include <gmock/gmock.h>

#include <set>

#include "simulator/link/elf_file.h"
#include "simulator/runner/known_failures.h"
#include "simulator/scenario/phone.h"
#include "simulator/scenario/scenario.h"
#include "simulator/scenario/syntax.h"
#include "simulator/torture/random_scenario.h"
#include "simulator/torture/shrink.h"
#include "support/expect_result.h"
#include "support/paths.h"

namespace reprise::sim {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

// The steps on one line, or the error.
std::string read_as(const std::string& name, const std::string& contents) {
  const test::TempDir folder;
  const auto scenario = read_scenario(folder.write(name, contents));
  if (!scenario) return scenario.error().message.substr(folder.path().size() + 1);
  std::string text;
  for (const Step& step : scenario->steps) text += (text.empty() ? "" : "; ") + text_of(step);
  return text;
}

std::string scenario(const std::string& contents) { return read_as("a.scenario", contents); }
std::string replay(const std::string& contents) { return read_as("a.txt", contents); }

std::string utf16(const std::string& ascii) {
  std::string bytes = "\xff\xfe";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

TEST(Scenario, ReadsTheSameHoweverItWasTypedOrSaved) {
  const std::string clean = "create\ninit_window 64 32\nkey down BACK\nexpect log Size 64\n";
  for (const std::string& text :
       {clean, utf16(clean), "\xef\xbb\xbf" + clean,
        "create\r\n\r\ninit_window 64 32\r\nkey down BACK\r\nexpect log Size 64"s,
        "create\rinit_window 64 32\rkey down BACK\rexpect log Size 64\r"s,
        "create\n\u00a0init_window\u00a064 32\nkey down BACK\nexpect log Size\u00a064"s,
        "  CREATE \n\tInit_Window\t64  +32\nKey DOWN akeycode_back\nExpect\tLOG  Size 64 \n"s,
        "# a\ncreate# b\ninit_window 64 32 # c\nkey down BACK\nexpect log Size 64 # d\n"s}) {
    EXPECT_EQ(scenario(text), "create; init_window 64 32; key down BACK; expect log Size 64");
  }
}

TEST(Scenario, TextMayHoldAHash) {
  EXPECT_EQ(parse_step("expect log player #1")->arguments[0], "player #1");
  EXPECT_EQ(parse_step("expect log \"a # b\" # c")->arguments[0], "a # b");
  EXPECT_EQ(scenario("expect log \"a # b\""), "expect log \"a # b\"");
}

TEST(Scenario, AMistakeNamesItsLineAndCause) {
  const std::pair<std::string, std::string> rows[] = {
      {"create\n\nresum\n", "a.scenario:3: unknown step \"resum\""},
      {"creat\nstart\n", ":1: unknown step"},
      {"create\r\nexpect luck\r\n", ":2: unknown step \"expect luck\""},
      {"create\ninit_window 64", ":2: too few arguments; write `init_window W H`"},
      {"create\ninit_window 0 5", ":2: init_window: W must be a whole number from 1 to 8192"},
      {"create\ninit_window 64x32 1", "not \"64x32\""},
      {"wait 1.5", ":1: wait: MS must be a whole number"},
      {"wait 99999999999999999999", ":1: wait: MS"},
      {"create\ntouch down 0 nan 1", ":2: touch: X must be a number"},
      {"kill now", ":1: unexpected \"now\""},
      {"stall audio 5", "\"audio\" is not one of game|render|rhi|draw|init"},
      {"create\nkey down BAKC", ":2: key: the NDK has no AKEYCODE_BAKC"},
      {"expect log # nothing", ":1: too few arguments"},
      {"create\nactivity 2\nstart", ":3: start comes before any `create` of activity 2"},
      {"creat\nexpect log lifecycle: activity_paused activity=1", ":1: unknown step"},
      {"# only this\n", "a.scenario: has no steps"},
      {"wait \0"s, ":1: this is not text"},
      {"expect log " + std::string(3000, 'a'), ":1: the line is longer"}};
  for (const auto& [text, message] : rows) EXPECT_THAT(scenario(text), HasSubstr(message));
}

TEST(Scenario, RefusesAnEndlessFile) {
  EXPECT_TRUE(test::failed_with(read_scenario("/dev/zero"), ErrorCode::TooLarge));
}

constexpr const char* launch =
    "create; start; resume; init_window 1920 1080; gained_focus; expect running";

TEST(Logcat, ReadsEveryFormatAndSeesANewProcessInEach) {
  // P is the process, M the message.
  for (const std::string format :
       {"10-20 16:48:35.400  P  4400 D UE4     : M", "D/UE4     ( P): M", "D( P) M  (UE4)",
        "10-20 16:48:35.400 D/UE4     ( P): M", "D( P: 4400) M",
        "2023-10-20 16:48:35.400123 +0200 u0_a12 P 4400 D UE4 : M",
        "10-20 16:48:35.400 10123 P 4400 D UE4 : M", "  1697820515.400 P 4400 D UE4 : M",
        "[ 10-20 16:48:35.400  P: 4400 D/UE4      ]\nM\n",
        "\x1b[38;5;75m[ 10-20 16:48:35.400  P: 4400 D/UE4      ]\nM\x1b[0m\n",
        "10-20\u00a016:48:35.400\u00a0 P\u00a0 4400 D UE4 : M",
        "2023-10-20 16:48:35.400 P-4400/com.a.b D/UE4: M",
        "2023-10-20 16:48:35.400  P-4400  UE4   com.a.b   D  M",
        "\"pid\": P,\n\"tid\": 4400,\n\"message\": \"M\""}) {
    const auto line = [&](const char* process, const char* message) {
      std::string text = format;
      text.replace(text.find('P'), 1, process);
      return text.replace(text.find('M'), 1, message) + "\r\r\n";
    };
    std::string steps =
        replay("--------- beginning of main\n" + line("1234", "Case APP_CMD_PAUSE") +
               line("99", "Start: 0x12 is (7) unrelated") + line("5678", "Case APP_CMD_START"));
    EXPECT_EQ(steps, launch + "; pause; kill; create; start"s) << format;
  }
}

TEST(Logcat, CatchesUpWithAnUnrealCaptureThatBeginsMidRun) {
  std::string capture;
  for (const char* command : {"PAUSE", "LOST_FOCUS", "TERM_WINDOW", "TERM_WINDOW", "SAVE_STATE",
                              "STOP", "START", "RESUME", "INIT_WINDOW", "GAINED_FOCUS"}) {
    capture +=
        "D/UE4 : [2023.10.20-16.48.35:400][1714165]LogAndroid: |LaunchAndroid.cpp:1528|Case APP_CMD_"s +
        command + "\n";
  }
  const std::string expected =
      launch +
      "; pause; lost_focus; term_window; save_state; stop; start; resume; init_window 1920 1080; "
      "gained_focus; expect running"s;
  EXPECT_EQ(replay(capture), expected);
  EXPECT_EQ(replay(utf16(capture)), expected);
}

TEST(Logcat, ReadsSdlsLinesUnderItsTagAlone) {
  std::string capture = "D/Other   ( 7): onDestroy()\nV/SDLAudio( 7): onStop()\n";
  for (const char* message :
       {"Model: G8142", "onCreate()", "nativeSetupJNI()", "onResume()", "surfaceCreated()",
        "surfaceChanged()", "Window size: 1080x1971", "Device size: 1080x2160",
        "onWindowFocusChanged(): true", "Window size: 1971x1080", "onPause()", "nativePause()",
        "onWindowFocusChanged(): false", "surfaceDestroyed()", "onStop()"}) {
    capture += "04-05 10:28:34.205     7     7 V SDL     : "s + message + "\n";
  }
  EXPECT_EQ(replay(capture),
            "create; start; resume; init_window 1080 1971; gained_focus; window_resized 1971 1080; "
            "pause; lost_focus; term_window; stop; expect suspended");
  EXPECT_EQ(replay("V SDL: onPause()\n"), launch + "; pause"s);
}

TEST(Logcat, CatchesUpWithAStoppedActivity) {
  EXPECT_EQ(
      replay("APP_CMD_DESTROY\nAPP_CMD_START\n"),
      launch + "; pause; lost_focus; term_window; stop; destroy; expect suspended; create; start"s);
}

TEST(Logcat, KeepsShortGapsAndChecksStatesThatLasted) {
  EXPECT_EQ(
      replay("10-20 23:59:50.000 1 1 D A: APP_CMD_PAUSE\n10-20 23:59:50.300 1 1 D A: APP_CMD_STOP\n"
             "10-20 23:59:59.000 1 1 D A: APP_CMD_START\n"),
      launch + "; pause; wait 300; stop; expect suspended; start"s);
}

TEST(Logcat, HearsEachOfTheStockGluesCallbacksOnce) {
  std::string capture;
  for (const char* message :
       {"Creating: 0x7a", "Start: 0x7a", "activityState=10", "Resume: 0x7a", "activityState=11",
        "APP_CMD_INPUT_CHANGED", "NativeWindowCreated: 0x7a -- 0x55", "APP_CMD_INIT_WINDOW",
        "WindowFocusChanged: 0x7a -- 1", "Pause: 0x7a", "activityState=13",
        "WindowFocusChanged: 0x7a -- 0", "APP_CMD_TERM_WINDOW", "APP_CMD_TERM_WINDOW"}) {
    capture += "V/threaded_app( 7): "s + message + "\n";
  }
  EXPECT_EQ(replay(capture), launch + "; pause; lost_focus; term_window"s);
}

TEST(Logcat, ReadsGameActivitysGlueWhoseStatesHaveOtherNumbers) {
  std::string capture;
  for (const char* message : {"Pause: 0x7a", "activityState=14", "TrimMemory: 0x7a 20",
                              "Resume: 0x7a", "activityState=12"}) {
    capture += "V/threaded_app( 7): "s + message + "\n";
  }
  EXPECT_EQ(replay(capture), launch + "; pause; trim 20; resume; expect running"s);
}

TEST(Logcat, ANumberInBracketsInAMessageIsNoProcess) {
  for (const std::string header : {"", "2023-10-20 16:48:35.400  12-4400  Game   com.a.b   D  "}) {
    std::string capture = header + "APP_CMD_PAUSE (13)\n";
    capture += header + "on_cmd(11) APP_CMD_RESUME\n";
    EXPECT_EQ(replay(capture), launch + "; pause; resume; expect running"s);
  }
}

TEST(Logcat, KnowsTheStockGlueWhereAndroidStudioPutsItsTagElsewhere) {
  EXPECT_EQ(replay("    threaded_app  V  New input event: type=2\n"
                   "                  V  Pause: 0x7a\n"
                   "           other  V  Resume: 0x7a\n"
                   "                  V  Stop: 0x7a\n"),
            launch + "; pause"s);
  EXPECT_EQ(replay("\"tag\": \"threaded_app\",\n},\n\"message\": \"Pause: 0x7a\"\n"
                   "\"tag\": \"other\",\n},\n\"message\": \"Resume: 0x7a\"\n"),
            launch + "; pause"s);
}

TEST(Logcat, FollowsTwoRepriseActivitiesAndTheirSizes) {
  std::string capture;
  for (const char* message :
       {"activity_paused activity=7", "activity_created activity=8", "activity_started activity=8",
        "window_created activity=8 size=720x1280", "trim_memory level=20", "state active",
        "activity_stopped activity=7"}) {
    capture += "I/Reprise: lifecycle: "s + message + "\n";
  }
  EXPECT_EQ(replay(capture),
            "create; start; resume; init_window 720 1280; gained_focus; expect running; pause; "
            "activity 2; create; start; init_window 720 1280; trim 20; activity 1; stop");
}

TEST(Logcat, IsNotMisledByJsonThatAnAppLogged) {
  const std::string header = "2023-10-20 16:48:35.400  12-4400  UE4   com.a.b   D  ";
  EXPECT_EQ(replay(header + "Case APP_CMD_PAUSE\n" + header + "{\n   \"pid\": 99,\n   [ 1, 2 ]\n" +
                   header + "Case APP_CMD_RESUME\n" +
                   "2023-10-20 16:48:35.400  13-4400  UE4   com.a.b   D  Case APP_CMD_START\n"),
            launch + "; pause; resume; kill; create; start"s);
}

TEST(Logcat, TheSizeThatRepriseLogsBeforeANewWindowIsNoResize) {
  std::string capture;
  for (const char* message :
       {"activity_resumed activity=1", "window_resized activity=1 size=9x8",
        "window_created activity=1 size=9x8", "window_resized activity=1 size=9x8",
        "window_resized activity=1 size=8x9"}) {
    capture += "I/Reprise: lifecycle: "s + message + "\n";
  }
  EXPECT_EQ(replay(capture), "create; start; resume; init_window 9 8; window_resized 8 9");
}

TEST(Logcat, SaysWhatItCannotReplay) {
  EXPECT_THAT(replay("D/A( 1): APP_CMD_PAUSE\nD/B( 2): APP_CMD_START\nD/A( 1): APP_CMD_STOP\n"),
              HasSubstr("a.txt:3: two processes"));
  EXPECT_THAT(replay("D/A( 1): hello\n"), HasSubstr("nor is it a logcat capture"));
}

TEST(RandomScenario, IsLegalEndsInFrontAndDependsOnlyOnItsSeed) {
  std::set<std::string> texts;
  std::set<std::string> names;
  for (std::uint64_t run = 1; run <= 300; ++run) {
    const std::vector<Step> steps = random_scenario({.seed = 5}, run);
    ASSERT_EQ(steps, random_scenario({.seed = 5}, run));
    ASSERT_TRUE(test::succeeded(parse_scenario(text_of(steps), "")));
    ASSERT_EQ(steps.back().name, "expect running") << text_of(steps);
    Phone phone;
    for (const Step& step : steps) {
      ASSERT_TRUE(phone.allows(step)) << text_of(step) << " in\n" << text_of(steps);
      phone.apply(step);
      names.insert(step.name);
    }
    texts.insert(text_of(steps));
  }
  EXPECT_EQ(texts.size(), 300);
  EXPECT_NE(random_scenario({.seed = 6}, 1), random_scenario({.seed = 5}, 1));
  EXPECT_THAT(names, testing::IsSupersetOf({"stall", "freeze", "kill", "lose_context", "activity",
                                            "audio_disconnect", "destroy", "expect suspended"}));
  EXPECT_FALSE(names.contains("low_memory")) << "Android 14 never sends it";
  EXPECT_FALSE(names.contains("text")) << "NativeActivity has no such callback";
  EXPECT_THAT(names, testing::IsSupersetOf({"finish", "relaunch", "gamepad_disconnect", "insets",
                                            "refresh_rate", "together", "audio_wake"}));
  EXPECT_THAT(names, testing::IsSupersetOf({"compose", "type", "editor_action", "keyboard_dismiss",
                                            "gamepad_connect", "mouse_button"}));
  EXPECT_THAT(texts, testing::Contains(HasSubstr("destroy\ncreate kept_window\n")));
}

TEST(RandomScenario, LeavesOutWhatItIsTold) {
  for (std::uint64_t run = 1; run <= 50; ++run) {
    EXPECT_THAT(text_of(random_scenario({.without = {"lose_context"}}, run)),
                testing::Not(HasSubstr("lose_context")));
  }
}

TEST(Phone, RefusesOrdersThatAndroidDoesNotSend) {
  for (const char* text :
       {"create\nresume", "create\nstart\nresume\nstop", "create\nstart\ndestroy",
        "create\nstart\nresume\nactivity 2\ncreate", "create\nstart\nresume\nfreeze 5",
        "create\nstart\nresume\nterm_window", "create\nstart\nresume\nsave_state",
        "create\nstart\nresume\ninit_window 9 9\ntouch up 0 1 1"}) {
    const auto steps = *parse_scenario(text, "");
    Phone phone;
    for (const Step& step : steps) {
      EXPECT_EQ(phone.allows(step), &step != &steps.back()) << text;
      phone.apply(step);
    }
  }
}

TEST(Shrink, FindsTheShortestLegalCause) {
  const auto loses_window_when_stopped =
      [](const std::vector<Step>& steps) -> std::optional<std::size_t> {
    Phone phone;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (steps[i].name == "term_window" && !phone.activity().started) return i + 1;
      phone.apply(steps[i]);
    }
    return std::nullopt;
  };
  int shrunk = 0;
  for (std::uint64_t run = 1; run <= 24; ++run) {
    const std::vector<Step> steps = random_scenario({}, run);
    if (!loses_window_when_stopped(steps)) continue;
    const auto small = shrink(steps, loses_window_when_stopped, 1, Clock::time_point::max());
    EXPECT_EQ(small.size(), 7) << text_of(small);  // With create, start, resume and init_window.
    ++shrunk;
  }
  EXPECT_GT(shrunk, 3);
}

TEST(KnownFailures, CoverOnlyTheirScenarioAndKind) {
  const auto list =
      KnownFailures::parse("# why\r\nrecreate.scenario EXIT\r\nseed-* anr\nrotate\n", "");
  const auto known = [&](const char* name, const char* kind) {
    Outcome outcome{.name = name, .violations = {{kind}}};
    list->mark(outcome);
    return outcome.violations[0].known;
  };
  EXPECT_TRUE(known("recreate", "exit"));
  EXPECT_FALSE(known("recreate", "crash"));
  EXPECT_TRUE(known("seed-1-run-4", "anr"));
  EXPECT_TRUE(known("rotate", "crash"));
  EXPECT_FALSE(known("rotate-twice", "crash"));
  EXPECT_TRUE(test::failed_with(KnownFailures::parse("\na b c", "k"), ErrorCode::BadData, "k:2:"));
}

TEST(ElfFile, SurvivesTruncation) {
  const std::string bytes = test::read_file(test::build_path("tests/lib/libneedy_game.so"));
  EXPECT_THAT(parse_elf(bytes)->imports, testing::Contains("ACameraManager_create"));
  for (std::size_t size = 0; size < bytes.size(); size += 61) {
    EXPECT_EQ(parse_elf(bytes.substr(0, size)).has_value(), size >= 64);
  }
}

}  // namespace
}  // namespace reprise::sim
