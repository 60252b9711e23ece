#include <gtest/gtest.h>

#include "settings/settings_reader.h"
#include "support/expect_result.h"
#include "support/paths.h"

namespace reprise {
namespace {

using namespace std::string_literals;
using test::failed_with;
using test::succeeded;

Result<> apply_toml(std::string text, Settings& settings, const DeviceFacts& device = {}) {
  return apply_settings_file(*memory_file("reprise.toml", Bytes::own(std::move(text))), device,
                             settings);
}

Result<> apply_argument_file(std::string text, Settings& settings) {
  return apply_arguments_file(*memory_file("args.txt", Bytes::own(std::move(text))), settings);
}

std::string repeat(std::string_view text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

TEST(SettingsFileTest, EveryKeyReachesItsField) {
  Settings settings;
  ASSERT_TRUE(succeeded(apply_toml(R"(
    title = "Fox, hunted"
    window_size = [800, 600]
    threads = "single"
    frame_rate = 30
    draw_on_demand = true
    fixed_step = 0.1
    loading_screen = false
    run_without_focus = true
    data_dir = "saves"
    cache_dir = "cache"
    cache_limit_mb = 8192
    roles.render = { cores = [4, 5], priority = -4 }
    [gpu]
    backend = "vulkan"
    msaa = 4
    keep_context_on_trim = true
    [audio]
    backends = ["opensles", "aaudio"]
    mix_ahead_ms = 20
    stall_ms = 90
    resampler = "cubic"
    max_voices = 12
    max_playing = 34
    limiter = false
    [game]
    Speed = 1.5
    level.first = "cave"
  )",
                                   settings)));
  EXPECT_EQ(settings.title, "Fox, hunted");
  EXPECT_EQ(settings.window_size, (Size{800, 600}));
  EXPECT_EQ(settings.threads, ThreadLayout::Single);
  EXPECT_EQ(settings.frame_rate, 30);
  EXPECT_TRUE(settings.draw_on_demand && settings.run_without_focus);
  EXPECT_EQ(settings.fixed_step, 0.1F);
  EXPECT_FALSE(settings.loading_screen);
  EXPECT_EQ(settings.data_dir + " " + settings.cache_dir, "saves cache");
  EXPECT_EQ(settings.cache_limit_mb, 8192U);
  const ThreadSettings& render = settings.roles[static_cast<int>(Role::Render)];
  EXPECT_EQ(render.cores, (std::vector{4, 5}));
  EXPECT_EQ(render.priority, -4);
  EXPECT_FALSE(settings.roles[static_cast<int>(Role::Game)].priority);
  EXPECT_EQ(settings.gpu.backend, GpuBackend::Vulkan);
  EXPECT_EQ(settings.gpu.msaa, 4);
  EXPECT_TRUE(settings.gpu.keep_context_on_trim);
  EXPECT_EQ(settings.audio.backends, (std::vector{"opensles"s, "aaudio"s}));
  EXPECT_EQ(settings.audio.mix_ahead_ms, 20);
  EXPECT_EQ(settings.audio.stall_ms, 90);
  EXPECT_EQ(settings.audio.mixer.resampler, Resampler::Cubic);
  EXPECT_EQ(settings.audio.mixer.max_voices, 12);
  EXPECT_EQ(settings.audio.mixer.max_playing, 34);
  EXPECT_FALSE(settings.audio.mixer.limiter);
  EXPECT_EQ(settings.game, (decltype(settings.game){{"Speed", "1.5"}, {"level.first", "cave"}}));
}

TEST(SettingsFileTest, ARuleNamesAGpuWhichIsAskedForOnlyThenAndOnce) {
  const std::string text = R"(
    [[rule]]
    gpu_name = ["*adreno (tm) 5??", "Mali-T*"]
    min_api = 26
    gpu.shader_cache = false
    [[rule]]
    gpu_name = "PowerVR*"
    min_api = 26
    frame_rate = 30
  )";
  const std::tuple<const char*, int, bool, int> rows[] = {{"Adreno (TM) 506", 28, false, 1},
                                                          {"Adreno (TM) 640", 28, true, 1},
                                                          {"Mali-T860", 24, true, 0}};
  for (const auto& row : rows) {
    int asked = 0;
    const auto find_name = [&] {
      ++asked;
      return std::get<0>(row);
    };
    Settings settings;
    ASSERT_TRUE(succeeded(apply_toml(text, settings, {"", std::get<1>(row), find_name})));
    EXPECT_EQ(settings.gpu.shader_cache, std::get<2>(row)) << std::get<0>(row);
    EXPECT_EQ(settings.frame_rate, 0);
    EXPECT_EQ(asked, std::get<3>(row));
  }
}

TEST(SettingsFileTest, RulesApplyInOrderWhereAllTheirConditionsHold) {
  const std::string text = R"(
    frame_rate = 1
    [[rule]]
    max_api = 28
    frame_rate = 2
    [[rule]]
    model = ["pixel 4*", "SM-A105?"]
    min_api = 28
    frame_rate = 3
  )";
  const std::pair<DeviceFacts, int> rows[] = {
      {{"Pixel 8", 34}, 1},
      {{"Pixel 8", 28}, 2},
      {{"Pixel 4a", 27}, 2},
      {{"Pixel 4a", 28}, 3},
      {{"SM-A105F", 30}, 3},
      {{"SM-A1050F", 30}, 1},
      {{}, 1},
  };
  for (const auto& [device, frame_rate] : rows) {
    Settings settings;
    ASSERT_TRUE(succeeded(apply_toml(text, settings, device)));
    EXPECT_EQ(settings.frame_rate, frame_rate) << device.model << " " << device.api_level;
  }
}

TEST(SettingsFileTest, AMistakeIsNamedWithItsLineAndChangesNothing) {
  const std::pair<const char*, const char*> rows[] = {
      {"thread = 'single'", "reprise.toml:2: unknown key 'thread'"},
      {"[gpu]\n\nmsa = 4", "reprise.toml:4: unknown key 'gpu.msa'"},
      {"threads = 'manual'", ":2: threads: expected one of pipelined, single, but got 'manual'"},
      {"frame_rate = 59.94", ":2: frame_rate: expected a whole number from 0 to 1000"},
      {"frame_rate = -1", ":2: frame_rate: expected a whole number"},
      {"frame_rate = 4294967326", ":2: frame_rate: expected a whole number"},
      {"fixed_step = nan", ":2: fixed_step: expected seconds from 0 to 0.1"},
      {"fixed_step = '0,02'", ":2: fixed_step: expected seconds from 0 to 0.1"},
      {"window_size = '800'", ":2: window_size: expected WIDTHxHEIGHT"},
      {"window_size = [8193, 8]", ":2: window_size: expected WIDTHxHEIGHT, each from 1 to 8192"},
      {"roles.game.cores = [0, 1024]", ":2: roles.game.cores: expected a list of cores"},
      {"audio.backends = ['alsa']", ":2: audio.backends: expected a list of aaudio,"},
      {"game.day = 2024-01-02", ":2: game.day: expected text, a number"},
      {"threads = single", "reprise.toml:2: "},
      {"\u0438\u043C\u044F = 1", "saw '\u0438'"},
      {"title = l'\u00E9t\u00E9", "reprise.toml:2: "},
      {"title = 'Latin-1 \xC3t\xE9'", "utf-8"},
      {"[.gpu]", "reprise.toml:2: "},
      {"audio = [}", "reprise.toml:2: "},
      {"[rule]\nmodel = 'x'", ":2: a rule starts with [[rule]]"},
      {"[[rule]]\nframe_rate = 30", ":2: a rule needs model, gpu_name, min_api or max_api"},
      {"[[rule]]\nmin_api = 'Q'", ":3: min_api: expected a whole number"},
      {"[[rule]]\nmodel = 'another phone'\ngpu.msaa = 3", ":4: gpu.msaa: expected one of 1, 2"},
  };
  for (const auto& [text, message] : rows) {
    Settings settings;
    EXPECT_TRUE(failed_with(apply_toml("draw_on_demand = true\n"s + text, settings),
                            ErrorCode::InvalidArgument, message));
    EXPECT_FALSE(settings.draw_on_demand) << text;
  }
}

TEST(SettingsFileTest, EveryLetterKeepsItsPlaceInKeysAndText) {
  std::string letters = "\u8349\U0001F98A";
  for (int point = 0xA1; point < 0x800; ++point) {
    letters += {static_cast<char>(0xC0 | point >> 6), static_cast<char>(0x80 | (point & 0x3F))};
  }
  Settings settings;
  ASSERT_TRUE(succeeded(apply_toml("game.'" + letters + "' = \"" + letters + "\" # " + letters +
                                       "\ntitle = \"\"\"l'\\\n  \u00E9t\\u00E9\"\"\"",
                                   settings)));
  EXPECT_EQ(settings.game, (decltype(settings.game){{letters, letters}}));
  EXPECT_EQ(settings.title, "l'\u00E9t\u00E9");
}

TEST(SettingsFileTest, WhatIsTooLargeTooDeepOrNotTextIsRefused) {
  Settings settings;
  EXPECT_TRUE(
      failed_with(apply_toml(repeat("#", 70'000), settings), ErrorCode::TooLarge, "64 KiB"));
  EXPECT_TRUE(failed_with(apply_toml(repeat("a.", 30'000) + "a=1", settings), ErrorCode::TooLarge));
  EXPECT_TRUE(failed_with(apply_toml(repeat("game.", 1999) + "a=1", settings),
                          ErrorCode::InvalidArgument, "8 parts"));
  EXPECT_FALSE(apply_toml("a=" + repeat("[", 30'000), settings));
  EXPECT_TRUE(failed_with(apply_toml("\xFF\xFEx\0=\0"s, settings), ErrorCode::BadData, "UTF-8"));
}

TEST(SettingsFileTest, TheFileIsOptionalAndMayComeFromWindows) {
  test::TempDir folder;
  Settings settings;
  EXPECT_TRUE(succeeded(apply_settings_in(**folder_mount(folder.path()), {}, settings)));
  folder.write("reprise.toml", "\xEF\xBB\xBFthreads = \"Single\"\r\n");
  EXPECT_TRUE(succeeded(apply_settings_in(**folder_mount(folder.path()), {}, settings)));
  EXPECT_EQ(settings.threads, ThreadLayout::Single);
}

TEST(SettingsFileTest, TheSampleOfTheFirstReleaseIsReadWhole) {
  const std::string text =
      test::read_file(test::source_path("tests/settings/samples/release_0.1.toml"));
  Settings settings;
  ASSERT_TRUE(succeeded(apply_toml(text, settings)));
  EXPECT_EQ(settings.title, "Caf\u00E9 \"Fox\"\tto go");
  EXPECT_EQ(settings.window_size, (Size{800, 600}));
  EXPECT_EQ(settings.threads, ThreadLayout::Single);
  EXPECT_EQ(settings.frame_rate, 60);
  EXPECT_EQ(settings.fixed_step, 0.02F);
  EXPECT_TRUE(settings.draw_on_demand && settings.run_without_focus && !settings.loading_screen);
  EXPECT_EQ(settings.data_dir + "|" + settings.cache_dir, "C:\\saves|");
  EXPECT_EQ(settings.cache_limit_mb, 1024U);
  EXPECT_EQ(settings.roles[static_cast<int>(Role::Game)].cores, (std::vector{4, 5}));
  EXPECT_EQ(settings.roles[static_cast<int>(Role::Game)].priority, -4);
  EXPECT_EQ(settings.gpu.backend, GpuBackend::Vulkan);
  EXPECT_TRUE(settings.gpu.msaa == 4 && settings.gpu.keep_context_on_trim);
  EXPECT_EQ(settings.audio.backends, (std::vector{"opensles"s, "null"s}));
  EXPECT_TRUE(settings.audio.mix_ahead_ms == 20 && settings.audio.stall_ms == 90);
  const auto& mixer = settings.audio.mixer;
  EXPECT_EQ(mixer.resampler, Resampler::Cubic);
  EXPECT_TRUE(mixer.max_voices == 12 && mixer.max_playing == 34 && !mixer.limiter);
  EXPECT_EQ(settings.game, (decltype(settings.game){{"speed", "1.5"},
                                                    {"levels", "1,2.5,three"},
                                                    {"two words", "one line"},
                                                    {"boss.name", "it's \"Rex\""}}));

  ASSERT_TRUE(succeeded(apply_toml(text, settings, {"SM-A105F", 28})));
  EXPECT_EQ(settings.gpu.backend, GpuBackend::Gles);
  EXPECT_TRUE(settings.frame_rate == 30 && settings.gpu.msaa == 1);
}

TEST(SettingsFileTest, TheManualsExampleIsValid) {
  const std::string page = test::read_file(test::source_path("docs/settings.md"));
  const std::size_t start = page.find("```toml\n") + 8;
  Settings settings;
  ASSERT_TRUE(succeeded(
      apply_toml(page.substr(start, page.find("```", start) - start), settings, {"SM-A105F", 28})));
  EXPECT_EQ(settings.frame_rate, 30);
}

TEST(ArgumentsTest, EverySpellingGivesTheSameSettings) {
  for (const char* text : {
           "--frame_rate=30 --gpu.backend=vulkan --draw_on_demand=true --title=\"A b\"",
           "--frame-rate 30 --gpu vulkan --draw-on-demand --title 'A b'",
           "draw_on_demand frame_rate=30 GPU=Vulkan 'title=A b'",
           "-frame_rate=30\t-gpu=vulkan\xC2\xA0-draw_on_demand -title=A' 'b",
           ("\xEF\xBB\xBF# Don't ship\r\nframe_rate = 30 # slow\r\n\r\ngpu = \"vulkan\"\r\n"
            "draw_on_demand\r\ntitle 'A b'"),
       }) {
    Settings settings;
    ASSERT_TRUE(succeeded(apply_argument_file(text, settings))) << text;
    EXPECT_EQ(settings.frame_rate, 30) << text;
    EXPECT_EQ(settings.gpu.backend, GpuBackend::Vulkan) << text;
    EXPECT_TRUE(settings.draw_on_demand) << text;
    EXPECT_EQ(settings.title, "A b") << text;
  }
}

TEST(ArgumentsTest, ValuesKeepTheirText) {
  Settings settings;
  ASSERT_TRUE(succeeded(apply_arguments(
      "--roles.rhi.priority -8 --roles.rhi.cores 6,7 --size 640x480 --game.colour=#f80 "
      "--game.Sum a=b --game.path=C:\\maps --game.none= --game.cheats",
      settings)));
  EXPECT_EQ(settings.roles[static_cast<int>(Role::Rhi)].priority, -8);
  EXPECT_EQ(settings.roles[static_cast<int>(Role::Rhi)].cores, (std::vector{6, 7}));
  EXPECT_EQ(settings.window_size, (Size{640, 480}));
  EXPECT_EQ(settings.game, (decltype(settings.game){{"colour", "#f80"},
                                                    {"Sum", "a=b"},
                                                    {"path", "C:\\maps"},
                                                    {"none", ""},
                                                    {"cheats", "true"}}));
}

TEST(ArgumentsTest, AMistakeIsNamedWithItsLineAndChangesNothing) {
  const std::pair<const char*, const char*> rows[] = {
      {"--gpus=gles", "args.txt:2: unknown key 'gpus'"},
      {"\r--gpu=metal", "args.txt:3: gpu: expected one of gles, vulkan, null, but got 'metal'"},
      {"--title --gpu=gles", ":2: title: expected text, but got no value"},
      {"--title='A b\n'", ":2: a quote is not closed"},
      {"--title=\u201CA b\u201D", ":2: a curly quote"},
  };
  for (const auto& [text, message] : rows) {
    Settings settings;
    EXPECT_TRUE(failed_with(apply_argument_file("--frame_rate=30\r\n"s + text, settings),
                            ErrorCode::InvalidArgument, message));
    EXPECT_EQ(settings.frame_rate, 0) << text;
  }
}

}  // namespace
}  // namespace reprise
