#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "support/process.h"

namespace reprise {
namespace {

using nlohmann::json;
using Words = std::vector<std::string>;

const std::string launch = "create; start; resume; init_window 64 48; gained_focus; ";
const std::string running = launch + "expect running; ";

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

std::string game(const std::string& name) {
  return test::build_path("tests/lib/lib" + name + "_game.so");
}

class Sim : public testing::Test {
 protected:
  test::Finished run(const std::string& command, Words words) const {
    words.insert(words.begin(), command);
    words.insert(words.end(), {"--report", folder / "report.json", "--out", folder / "out"});
    return test::run_reprise(words);
  }

  // Semicolons stand for the ends of lines.
  std::string write_steps(std::string steps) const {
    std::replace(steps.begin(), steps.end(), ';', '\n');
    return folder.write("case.scenario", steps);
  }

  test::Finished play(const std::string& name, const std::string& steps, Words flags = {}) const {
    flags.insert(flags.begin(), {game(name), write_steps(steps)});
    return run("sim", flags);
  }

  void expect_pass(const std::string& name, const std::string& steps,
                   const Words& flags = {}) const {
    const test::Finished result = play(name, steps, flags);
    EXPECT_EQ(result.status, 0) << result.out << result.err
                                << test::read_file(folder / "out/case.log");
  }

  json report() const { return json::parse(test::read_file(folder / "report.json"))["scenarios"]; }

  test::TempDir folder;
};

struct Fault {
  std::string name;  // Also the game's arguments.
  std::string steps;
  std::string kind;
  std::string message;
  int line = 0;            // 0 where it depends on timing.
  bool waits_out = false;  // It ends in a time limit, which is then cut short.
};

class SimFault : public Sim, public testing::WithParamInterface<Fault> {};

TEST_P(SimFault, EarnsItsViolation) {
  const Fault& fault = GetParam();
  const test::Finished result =
      play("faulty", fault.steps,
           {"--args", fault.name, "--time-scale", fault.waits_out ? "0.15" : "1"});
  ASSERT_EQ(result.status, 1) << result.out << result.err;
  const json scenario = report()[0];
  EXPECT_EQ(scenario["passed"], false);
  const json& violation = scenario["violations"][0];
  EXPECT_EQ(violation["kind"], fault.kind) << result.out;
  EXPECT_HAS(violation["message"].get<std::string>(), fault.message);
  EXPECT_TRUE(fault.line == 0 || violation["line"] == fault.line) << result.out;
  EXPECT_HAS(result.out, fault.kind);
}

const std::string late = "window_used_after_destroy";
const std::string mid_frame = running + "stall draw 700; term_window; wait 1000";

INSTANTIATE_TEST_SUITE_P(
    , SimFault,
    testing::Values(
        Fault{"hang_in_pause", launch + "pause", "anr", "UI thread had no answer to pause", 6,
              true},
        Fault{"ignore_input", launch + "touch down 0 1 1", "anr", "touch", 6, true},
        Fault{"crash_in_pause", launch + "pause", "crash",
              "on the UI thread, in libfaulty_game.so+", 6},
        Fault{"crash_while_drawing", running, "crash", "SIGABRT (Aborted), on thread \"painter\""},
        Fault{"exit_in_destroy", "create; destroy", "exit", "exit(0)", 2},
        Fault{"vanish_in_pause", launch + "pause", "exit", "status 3", 6},
        Fault{"forget_window_loss", running + "term_window; wait 1000", late, "\"painter\""},
        Fault{"forget_window_loss_egl", running + "term_window; wait 1000", late, "eglSwapBuffers"},
        Fault{"abandon_frame_in_flight", mid_frame, late, "unlockAndPost"},
        Fault{"abandon_frame_in_flight_egl", mid_frame, late, "eglSwapBuffers"},
        Fault{"sound_when_paused", launch + "expect sound; pause; expect suspended",
              "sound_in_background", "sound", 8},
        Fault{"sound_when_paused_unasked", launch + "expect sound; pause; stop; wait 1200",
              "sound_in_background", "after the last activity had stopped"},
        Fault{"keep_sensor_on", launch + "pause; expect suspended", "sensor_in_background",
              "the gyroscope sensor was still on", 7},
        Fault{"keep_sensor_on_unasked", launch + "pause; wait 900", "sensor_in_background",
              "after the last activity had paused"},
        Fault{"vibrate_in_pause", launch + "pause; expect suspended", "vibration_in_background",
              "the vibrator was still running", 7},
        Fault{"sound_in_front", launch + "expect sound; expect silence", "expectation", "sound", 7},
        Fault{"draw_when_paused", running + "pause; expect suspended", "expectation", "frames", 8},
        Fault{"black", running, "expectation", "only black frames", 6, true},
        Fault{"ignore_context_loss_egl", running + "lose_context; frames 3", "expectation",
              "did not come", 0, true},
        Fault{"keep_window", launch + "destroy; expect destroyed", "expectation", "holds", 7, true},
        Fault{"keep_queue", launch + "destroy; expect destroyed", "expectation", "holds", 7, true},
        Fault{"silent", launch + "expect sound", "expectation", "no sound", 6, true},
        Fault{"stays", launch + "expect finished", "expectation", "finish", 6, true},
        Fault{"quits", launch + "expect not_finished; key up BACK; expect not_finished",
              "expectation", "asked to finish", 8},
        Fault{"answers_keys", launch + "key down A; expect handled; expect not_handled",
              "expectation", "the event"},
        Fault{"logs_once", "trim 5; expect log trim 5; expect log trim 5", "expectation", "no such",
              3, true},
        Fault{"logs", "trim 5; expect no_log trim", "expectation", "such a line", 2},
        Fault{"huge_state", "create; save_state", "saved_state_too_large", "2097152", 2},
        Fault{"finish_twice", launch + "touch down 0 1 1", "input_finished_twice", "already", 6},
        Fault{"use_old_queue", launch + "destroy; create; resume", "queue_used_after_destroy",
              "hasEvents", 8},
        Fault{"finish_old_activity", launch + "destroy; create; resume",
              "activity_used_after_destroy", "finish", 8},
        Fault{"sound_close_in_callback", launch + "expect sound", "audio_call_in_callback",
              "close"},
        Fault{"sound_start_closed_stream", "create", "audio_used_after_close", "requestStart", 1},
        Fault{"opensles_reuse_queued_buffer", "create; wait 1000", "audio_buffer_changed",
              "queued"},
        Fault{"opensles_destroy_mix_first", "create", "audio_destroy_order", "", 1},
        Fault{"rare_jni_call", launch + "pause", "unsupported", "DefineClass", 6},
        Fault{"call_lacked", launch + "pause", "unsupported", "AThermal_getThermalHeadroom", 6},
        Fault{"polls", launch + "pause; expect idle", "expectation", "did not all sleep", 7, true}),
    [](const auto& test) { return test.param.name; });

TEST_F(Sim, AGameWithoutFaultsPassesTheStockScenarios) {
  const test::Finished result =
      run("sim", {game("faulty"), test::source_path("tools/simulator/scenarios"), "--args",
                  "egl sound", "--jobs", "3"});
  EXPECT_EQ(result.status, 0) << result.out << result.err;
  EXPECT_GE(report().size(), 15);
}

TEST_F(Sim, ReportsFramesAndHowLongTheUiThreadWasHeld) {
  expect_pass("faulty", running + "stall rhi 300; term_window; pause", {"--args", "slow_pause"});
  const json scenario = report()[0];
  EXPECT_EQ(scenario["name"], "case");
  EXPECT_GE(scenario["frames"], 3);
  EXPECT_GE(scenario["ui_ms"]["pause"], 50);
  EXPECT_GT(scenario["ui_ms"]["term_window"], 1) << "it waits for the frame that is stuck";
  EXPECT_EQ(scenario["first_frame_ms"].size(), 1);
  EXPECT_EQ(scenario["callbacks"].back()["line"], 9);
  EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST_F(Sim, SavedStateOutlivesTheProcess) {
  expect_pass("faulty", launch +
                            "touch down 0 1 1; touch up 0 1 1; save_state; freeze 20; kill; create;"
                            "expect log restored 1 taps in a process that has seen 0");
}

TEST_F(Sim, TouchesListEveryFinger) {
  expect_pass("faulty",
              launch +
                  "touch down 0 1 1; touch down 1 5 5; swipe 0 9.5 1 2; touch up 0 9 1;"
                  "expect log motion 0x0 of 1; expect log motion 0x105 of 2;"
                  "expect log motion 0x2 of 2, at 9.5 with 2 before; expect log motion 0x6 of 2");
}

TEST_F(Sim, AKeyPassesTwiceUnlessPreDispatched) {
  const std::string press = launch + "key down BACK; expect finished; expect log key 4 action 0;";
  expect_pass("faulty", press + "expect no_log key 4");
  expect_pass("faulty", press + "expect log key 4 action 0", {"--args", "skip_pre_dispatch"});
}

TEST_F(Sim, SkipsVisiblyWhatItCannotDeliver) {
  const test::Finished result =
      play("curious", "create; stall game 5; term_window; touch down 0 1 1; destroy; pause",
           {"--args", "x"});
  EXPECT_EQ(result.status, 0) << result.out;
  EXPECT_HAS(result.out,
             ":2: skipped at `stall game 5`: the game does not export reprise_game_stall");
  EXPECT_EQ(report()[0]["skipped"].size(), 5);
}

TEST_F(Sim, SuppliesWhatGamesTouchAtStart) {
  expect_pass(
      "curious",
      "create; expect log JNI_OnLoad; expect log java: sdk 34, extra ''; expect log /data/files;"
      "expect log libandroid.so found; expect log libGLESv3.so found; expect log libaaudio.so "
      "found;"
      "expect log model Pixel 3a; expect log sensor accelerometer; expect finished;"
      "density 420; config_changed portrait; expect log orientation 1 at 420 dpi",
      {"--data-dir", folder / "data", "--property", "ro.product.model=Pixel 3a"});
  expect_pass("curious",
              "create; expect log sdk 24; expect log libandroid.so missing;"
              "expect log libaaudio.so missing",
              {"--api", "24"});
  expect_pass("curious", "create; expect log output: printed; expect idle",
              {"--time-scale", "0.3"});
  expect_pass("curious",
              "create; expect log game: 0 JNI functions; expect log 3 units in 6 bytes end in é€");
}

TEST_F(Sim, AssetsLieInAnApk) {
  folder.write("assets/a.png", "picture");
  folder.write("assets/b.glb", "model");
  Words flags{"--assets", folder / "assets"};
  expect_pass("curious",
              "create; expect log a.png is inside the APK: picture; expect log b.glb is compressed",
              flags);
  flags.emplace_back("--no-compress=.bin,.glb");
  expect_pass("curious", "create; expect log b.glb is inside the APK: model", flags);
}

TEST_F(Sim, AThreadHasBionicsStack) {
  expect_pass("curious", "create; expect log a stack of 1024 KiB");
}

TEST_F(Sim, FromApi35AWindowGets60HzUntilItAsksForMore) {
  expect_pass("curious", "refresh_rate 90; expect log at 90 Hz; kill; create; expect log at 90 Hz");
  expect_pass("curious",
              "refresh_rate 90; " + launch +
                  "expect no_log Hz; redraw_needed; expect log at 90 Hz;"
                  "term_window; expect log at 60 Hz",
              {"--api", "35"});
}

TEST_F(Sim, AFunctionThatTheApiLevelLacksIsTheGamesOwnCrash) {
  expect_pass("faulty", launch + "pause", {"--args", "call_too_new", "--api", "23"});
  play("faulty", launch + "pause", {"--args", "call_too_new", "--api", "22"});
  EXPECT_EQ(report()[0]["violations"][0]["kind"], "crash");
}

TEST_F(Sim, AnAudioFunctionThatTheApiLevelLacksIsAViolation) {
  expect_pass("faulty", "create", {"--args", "sound ask_for_usage", "--api", "28"});
  play("faulty", "create", {"--args", "sound ask_for_usage", "--api", "27"});
  EXPECT_EQ(report()[0]["violations"][0]["kind"], "audio_api_level");
}

TEST_F(Sim, ASwapchainThatTheSurfaceDoesNotOfferIsAViolation) {
  EXPECT_EQ(play("vulkan", launch).status, 1);
  EXPECT_EQ(report()[0]["violations"][0]["kind"], "vulkan_misuse");
}

TEST_F(Sim, DrivesAGameActivity) {
  expect_pass("curious",
              launch +
                  "window_resized 48 64; expect log resized to 48x64; trim 20; expect log trim 20;"
                  "text né; expect log text né, cursor 2; insets 0 24 0 0; expect log top inset 24;"
                  "touch down 0 10 1; swipe 0 30 1 1; expect log motion 2 at 30, from 20;"
                  "key up BACK; expect log kept a motion from 20; expect finished; save_state;"
                  "destroy; expect log window destroyed; expect log activity destroyed;"
                  "expect log GameActivityMotionEvent_destroy: 1;"
                  "create; expect log created with 'level 3'",
              {"--entry", "game"});
}

TEST_F(Sim, NamesEveryNdkSymbolThatItLacks) {
  const test::Finished result = play("needy", "create");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(report()[0]["violations"][0]["kind"], "unsupported");
  EXPECT_HAS(result.out, "AMediaCodec_createDecoderByType");
  EXPECT_HAS(result.out, "ACameraManager_create");
}

TEST_F(Sim, AFailureLeavesItsFrameItsLogAndItsMark) {
  const Words flags{"--args", "crash_in_pause", "--trace", folder / "trace.json"};
  ASSERT_EQ(play("faulty", running + "screenshot " + folder / "shot.png" + "; trim 7; pause", flags)
                .status,
            1);
  EXPECT_TRUE(test::read_file(folder / "shot.png").starts_with("\x89PNG"));
  EXPECT_EQ(test::read_file(folder / "out/case.png"), test::read_file(folder / "shot.png"));
  EXPECT_HAS(test::read_file(folder / "out/case.log"), "I game: trim 7");
  EXPECT_HAS(test::read_file(folder / "out/case.log"), "stack of the UI thread");
  EXPECT_HAS(json::parse(test::read_file(folder / "trace.json")).dump(), "violation: crash");
}

TEST_F(Sim, TheTimelineHoldsTheGamesOwnMarks) {
  expect_pass("curious", "create", {"--trace", folder / "trace.json"});
  const json trace = json::parse(test::read_file(folder / "trace.json"));
  Words spans;
  int open = 0;
  int lives = 0;
  for (const json& event : trace["traceEvents"]) {
    if (event["ph"] == "B") spans.push_back(event["name"]);
    open += static_cast<int>(event["ph"] == "B") - static_cast<int>(event["ph"] == "E");
    if (event["ph"] == "C" && event["name"] == "lives") lives = event["args"]["value"];
  }
  EXPECT_EQ(spans, (Words{"line 1: create", "create", "a \"quoted\" phase", "destroy"}));
  EXPECT_EQ(open, 0);
  EXPECT_EQ(lives, 3);
}

TEST_F(Sim, AKnownFailureDoesNotFailTheRun) {
  const Words flags{"--args", "exit_in_destroy", "--known-failures", folder / "known"};
  folder.write("known", "case exit\n");
  expect_pass("faulty", "create; destroy", flags);
  EXPECT_EQ(report()[0]["passed"], false);
  folder.write("known", "case crash\n");
  EXPECT_EQ(play("faulty", "create; destroy", flags).status, 1);
}

TEST_F(Sim, BadInputIsOneLineAndStatusTwo) {
  const std::string scenario = folder.write("fine.scenario", "create");
  const std::string library = test::read_file(game("curious"));
  std::string for_arm = library;
  for_arm[18] = '\x28';
  std::string for_bionic = library;
  for_bionic[library.find("libc.so.6") + 7] = '\0';
  const std::pair<Words, std::string> rows[] = {
      {{folder.write("a.apk", "PK\3\4..."), scenario}, "a.apk: is an APK"},
      {{folder.write("arm.so", for_arm), scenario}, "compiled for Linux"},
      {{folder.write("bionic.so", for_bionic), scenario}, "bionic.so: is an Android binary"},
      {{folder.write("cut.so", library.substr(0, library.size() / 2)), scenario},
       "cut.so: is cut short"},
      {{scenario, scenario}, "is not a shared library"},
      {{folder / "none.so", scenario}, "none.so: No such file"},
      {{game("faulty"), scenario, "--entry", "game"}, "GameActivity_onCreate; try --entry native"},
      {{game("faulty"), folder.write("bad.scenario", "create\njump")},
       "bad.scenario:2: unknown step"},
      {{game("faulty"), write_steps(running + "screenshot " + folder / "none/a.png")},
       "case.scenario:7: " + folder / "none/a.png: No such file"},
      {{game("faulty"), scenario, "--time-scale", "0"}, "--time-scale"},
      {{game("faulty"), scenario, "--assets", folder / "none"}, "--assets needs a folder"},
      {{game("faulty"), scenario, "--trace", folder / "none/t.json"}, "t.json: No such file"},
      {{game("faulty")}, "SCENARIO"}};
  for (const auto& [words, message] : rows) {
    const test::Finished result = run("sim", words);
    EXPECT_EQ(result.status, 2) << message;
    EXPECT_HAS(result.err, message);
    EXPECT_EQ(std::count(result.err.begin(), result.err.end(), '\n'), 1);
  }
}

TEST_F(Sim, AFolderStandsForItsScenariosInAnyLetterCase) {
  folder.write("a.scenario", "create");
  folder.write("B.SCENARIO", "kill");
  folder.write("notes.txt", "jump");
  EXPECT_EQ(test::run_reprise({"sim", "--print", folder.path()}).out, "kill\n\ncreate\n");
}

TEST_F(Sim, ReplaysACaptureAndBlamesItsLine) {
  const std::string capture = folder.write(
      "phone.log",
      "I/other: hello\r\nD/UE4 : Case APP_CMD_TERM_WINDOW\r\nD/UE4 : Case APP_CMD_PAUSE\r\n");
  EXPECT_HAS(test::run_reprise({"sim", "--print", capture}).out,
             "expect running\nterm_window\npause\n");
  EXPECT_HAS(test::run_reprise({"sim", "--print", capture, folder.write("b.scenario", "kill")}).out,
             "\npause\n\nkill\n");
  EXPECT_EQ(run("sim", {game("faulty"), capture, "--args", "crash_on_early_window_loss"}).status,
            1);
  EXPECT_EQ(report()[0]["violations"][0]["line"], 2);
}

class SimProbe : public Sim {
 protected:
  test::Finished play_probe(const std::string& steps, Words flags) const {
    flags.insert(flags.begin(), {test::build_path("lib/libprobe_game.so"), write_steps(steps)});
    return run("sim", flags);
  }
};

TEST_F(SimProbe, ItsOwnLogReplaysAsTheStepsThatMadeIt) {
  const std::string steps =
      "create; start; resume; init_window 64 48; redraw_needed; gained_focus; window_resized 48 64;"
      "pause; lost_focus; term_window; stop; save_state; trim 20; start; resume; init_window 96 96;"
      "pause; activity 2; create; start; activity 1; stop; term_window; destroy";
  const std::string capture = folder.write("phone.log", play_probe(steps, {"--verbose"}).out);
  std::istringstream derived(test::run_reprise({"sim", "--print", capture}).out);
  std::string callbacks;
  for (std::string step; std::getline(derived, step);) {
    if (!step.starts_with("wait") && !step.starts_with("expect")) callbacks += step + "\n";
  }
  EXPECT_EQ(callbacks, test::run_reprise({"sim", "--print", write_steps(steps)}).out);
}

TEST_F(SimProbe, ReadsAnAssetWhetherItIsCompressedOrNot) {
  for (const std::string name : {"level.txt", "level.ogg"}) {
    folder.write("assets/" + name, "12345");
    const test::Finished result =
        play_probe(launch + "expect log read bytes=5",
                   {"--assets", folder / "assets", "--args=--game.read=" + name});
    EXPECT_EQ(result.status, 0) << result.out << result.err;
  }
}

TEST_F(SimProbe, ASuspendedGameIsNotTakenForOneThatDrawsOnDemand) {
  const std::string steps = "create; start; resume; init_window 64 48; expect log state: inactive;";
  const Words flags{"--args=--draw_on_demand=true"};
  EXPECT_EQ(play_probe(steps + "gained_focus; expect running", flags).status, 0);
  EXPECT_EQ(play_probe(steps + "expect running", {flags[0], "--time-scale", "0.3"}).status, 1);
  EXPECT_EQ(report()[0]["violations"][0]["step"], "expect running");
}

TEST_F(SimProbe, FreesEveryMotionEventThatAGameActivityGivesIt) {
  const test::Finished result =
      play_probe(running +
                     "touch down 0 1 1; swipe 0 9 9 3; touch up 0 9 9; pause; stop; destroy;"
                     "expect no_log GameActivityMotionEvent_destroy",
                 {"--entry", "game"});
  EXPECT_EQ(result.status, 0) << result.out << result.err;
}

TEST_F(SimProbe, TheTimelineShowsEachRoleAndTheLifecycle) {
  ASSERT_EQ(play_probe(running + "expect sound; audio_underrun; frames 60; pause; stop; destroy;"
                                 "expect log state: dormant; trim 5; expect no_log trim",
                       {"--trace", folder / "trace.json"})
                .status,
            1);
  const json trace = json::parse(test::read_file(folder / "trace.json"));
  std::map<int, std::string> threads;
  std::set<std::string> marks;
  for (const json& event : trace["traceEvents"]) {
    const std::string name = event.value("name", "");
    if (name == "thread_name") threads[event["tid"]] = event["args"]["name"];
    marks.insert(event["ph"] == "C" ? name : threads[event["tid"]] + ": " + name.substr(0, 15));
  }
  for (const char* mark :
       {"UI: activity_paused", "reprise-game: settings", "reprise-game: tick", "reprise-game: quit",
        "reprise-render: record", "reprise-rhi: present", "reprise-event: return freed pa",
        "resident bytes", "gpu bytes", "audio underruns", "steps: violation: expe"}) {
    EXPECT_TRUE(marks.contains(mark)) << mark;
  }
}

TEST_F(Sim, TortureFindsNothingInAGameWithoutFaults) {
  const test::Finished result =
      run("torture", {game("faulty"), "--runs", "12", "--args", "sound", "--without", "stall"});
  EXPECT_EQ(result.status, 0) << result.out << result.err;
  EXPECT_EQ(report().size(), 12);
}

TEST_F(Sim, TortureKeepsToItsLimitOfFailuresWithManyJobs) {
  const test::Finished result =
      run("torture", {game("needy"), "--max-failures", "2", "--jobs", "6"});
  EXPECT_EQ(result.status, 1) << result.err;
  EXPECT_HAS(result.out, ", 2 failed");
}

TEST_F(Sim, TortureShrinksAFailureToAFileThatRepeatsIt) {
  const Words fault{"--args", "crash_on_early_window_loss"};
  const test::Finished result =
      run("torture", {game("faulty"), "--max-failures", "1", "--jobs", "1", fault[0], fault[1]});
  ASSERT_EQ(result.status, 1) << result.out << result.err;
  const std::string file =
      folder / "out/" + report().back()["name"].get<std::string>() + ".scenario";
  const std::string steps = test::run_reprise({"sim", "--print", file}).out;
  EXPECT_TRUE(steps.starts_with("create\nstart\nresume\ninit_window") &&
              steps.ends_with("\nterm_window\n"))
      << steps;
  EXPECT_EQ(std::count(steps.begin(), steps.end(), '\n'), 5) << steps;
  EXPECT_HAS(result.out, file + " --entry native --api 34 --args=" + fault[1] + "\n");
  EXPECT_EQ(run("sim", {game("faulty"), file, fault[0], fault[1]}).status, 1);
}

}  // namespace
}  // namespace reprise
