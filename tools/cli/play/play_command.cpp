#include <cstdio>
#include <filesystem>
#include <sstream>

#include "base/one_line.h"
#include "cli/command.h"
#include "cli/play/look_flags.h"
#include "cli/play/open_file.h"
#include "cli/play/package_reloader.h"
#include "desktop/console_log.h"
#include "desktop/script/script_player.h"
#include "desktop/trace_file.h"
#include "embedding/lua_packages.h"
#include "reprise/mixer.h"
#include "settings/setting_keys.h"
#include "viewer/viewer.h"

namespace reprise::cli {
namespace {

struct PlayFlags {
  std::string model;
  std::string sound;
  bool headless = false;
  bool fast = false;
  std::string size = "1280x720";
  std::string gpu = "gles";
  std::string msaa = "4";
  std::string threads = "pipelined";
  std::optional<int> frames;
  std::string screenshot;
  std::string record;
  std::string trace;
  std::string cache_dir;
  std::string script;
  bool verbose = false;
  LookFlags look;
};

Result<Sound> open_sound(const std::string& path) {
  const Result<std::shared_ptr<File>> file = open_file(path);
  return file ? Sound::stream(*file) : file.error();
}

// Of the control characters, only tabs and the ends of lines reach the terminal.
void print_line(std::string_view line) {
  std::string text;
  for (std::size_t at = 0; (at = line.find_first_of("\t\n")) != line.npos;
       line.remove_prefix(at + 1)) {
    text += one_line(line.substr(0, at)) + line[at];
  }
  std::fprintf(stderr, "%s%s\n", text.c_str(), one_line(line).c_str());
}

// Packages that print to standard error, and whose exit ends the run.
PackageFactory console_packages(bool verbose) {
  PackageFactory make = lua_packages();
  if (!make) return make;
  return [make, verbose](Engine& engine, View& view, std::shared_ptr<const Mount> files,
                         PackageOptions options) {
    options.on_print = print_line;
    options.on_exit = [&engine] { engine.request_quit(); };
    options.on_error = [&engine, report = options.on_error, verbose](const PackageError& error) {
      std::istringstream lines(verbose ? error.traceback : "");
      for (std::string line; std::getline(lines, line);) print_line(line);
      engine.log().error(error.error.message);  // At the last quit, no view hears the report.
      report(error);
    };
    return make(engine, view, std::move(files), std::move(options));
  };
}

// The viewer, with a sound that loops from the first frame that shows the model.
class Player final : public Viewer {
 public:
  Player(const PlayFlags& flags, PackageReloader& reloader)
      : Viewer(console_packages(flags.verbose)), reloader_(reloader), sound_(flags.sound) {}

  Result<std::shared_ptr<const Mount>> find_package(const ModelSource& source) override {
    const Result<std::shared_ptr<const Mount>> files = Viewer::find_package(source);
    return files ? reloader_.follow(source, *files) : files;
  }

  void tick(float seconds) override {
    Viewer::tick(seconds);
    if (sound_.empty() || playing_ || engine().view().loading()) return;
    playing_ = true;
    const Result<Sound> sound = open_sound(sound_);
    const auto voice = sound ? engine().mixer().play(*sound, {.loop = true}) : sound.error();
    if (!voice) engine().log().warning(voice.error().message);
  }

  void input(View& view, const Input& input) override {
    Viewer::input(view, input);
    const auto* key = std::get_if<Key>(&input);
    if (key != nullptr && key->code == KeyCode::Back && key->phase == KeyPhase::Up) {
      engine().request_quit();
    }
  }

  void quit() override {
    playing_ = false;
    Viewer::quit();
  }

 private:
  PackageReloader& reloader_;
  std::string sound_;
  bool playing_ = false;
};

Result<> apply_flags(const PlayFlags& flags, Settings& settings) {
  settings.draw_on_demand = false;
  if (!flags.cache_dir.empty()) settings.cache_dir = flags.cache_dir;
  Result<> result = apply_setting("size", flags.size, settings);
  if (result) result = apply_setting("gpu", flags.gpu, settings);
  if (result) result = apply_setting("gpu.msaa", flags.msaa, settings);
  if (result && flags.threads != "manual")
    result = apply_setting("threads", flags.threads, settings);
  return result;
}

Result<> check_flags(const PlayFlags& flags) {
  if (flags.frames && *flags.frames < 1) {
    return Error{ErrorCode::InvalidArgument, "--frames needs a whole number above zero"};
  }
  if (!flags.script.empty() && (flags.frames || !flags.screenshot.empty())) {
    return Error{ErrorCode::InvalidArgument,
                 "with --script, use its frames and screenshot steps in place of the flags"};
  }
  const LookFlags& look = flags.look;
  std::vector inputs = {flags.model, flags.sound, flags.script, look.environment, look.animations};
  inputs.insert(inputs.end(), look.wear.begin(), look.wear.end());
  for (const std::string& output : {flags.screenshot, flags.record, flags.trace}) {
    for (const std::string& input : inputs) {
      if (std::error_code absent; std::filesystem::equivalent(output, input, absent)) {
        return Error{ErrorCode::InvalidArgument,
                     output + ": is an input, and would be overwritten"};
      }
    }
  }
  if (flags.model.empty() &&
      (!(look.variant + look.animation + look.animations).empty() || !look.wear.empty())) {
    return Error{ErrorCode::InvalidArgument,
                 "--variant, --animation, --animations and --wear need a model"};
  }
  if (Result<> valid = check_look(flags.look); !valid) return valid;
  if (!flags.model.empty()) {
    if (Result<> there = check_model_path(flags.model); !there) return there;
  }
  if (flags.sound.empty()) return {};
  const Result<Sound> sound = open_sound(flags.sound);
  return sound ? Result<>() : sound.error();
}

Result<> play(const PlayFlags& flags, desktop::ConsoleLog& console, PackageReloader& reloader,
              desktop::CloseSignals& signals, TraceSink* trace) {
  Settings settings;
  if (Result<> applied = apply_flags(flags, settings); !applied) return applied;
  const Result<std::unique_ptr<desktop::Desktop>> created = desktop::Desktop::create({
      .headless = flags.headless,
      .manual = flags.threads == "manual",
      .fast = flags.fast,
      .watches_disk = true,
      .model_errors_are_fatal = true,
      .record = flags.record,
      .frames = flags.frames.value_or(0),
      .screenshot = flags.screenshot,
      .log = console.log(),
      .game_log = console.game_log(),
      .close_signals = &signals,
      .trace = trace,
      .make_app = [&] { return std::make_unique<Player>(flags, reloader); },
      .override_settings = [&](Settings& target) { return apply_flags(flags, target); },
      .forgives = [&](const Error& error) { return reloader.forgives(error); },
  });
  if (!created) return created.error();
  desktop::Desktop& desktop = **created;
  const PackageReloader::Connection reloads =
      flags.fast ? nullptr : reloader.connect(desktop.runtime());

  Result<> result = desktop.open_window("Reprise", settings.window_size);
  if (result && !flags.model.empty()) result = open_model_file(desktop, flags.model);
  if (result) result = apply_look(flags.look, desktop);
  if (!result) return result;
  if (flags.script.empty()) return desktop.play();
  return play_script(desktop, flags.script,
                     [&](const std::string& path) { return open_model_file(desktop, path); });
}

// Some errors, such as a full disk under --record, are only logged, and up to the engine's end.
Result<> play_and_log(const PlayFlags& flags, desktop::CloseSignals& signals, TraceSink* trace) {
  desktop::ConsoleLog console("reprise");
  console.verbose = flags.verbose;
  console.shows_errors = false;
  PackageReloader reloader(console.log());
  if (Result<> played = play(flags, console, reloader, signals, trace); !played) return played;
  const std::string logged = console.last_error();
  return logged.empty() || reloader.has_forgiven(logged) ? Result<>()
                                                         : Error{ErrorCode::Io, logged};
}

Result<> play_and_trace(const PlayFlags& flags) {
  if (Result<> valid = check_flags(flags); !valid) return valid;
  desktop::CloseSignals signals;  // Until the trace is written.
  return desktop::trace_to_file(
      flags.trace, [&](TraceSink* trace) { return play_and_log(flags, signals, trace); });
}

}  // namespace

Command play_command() {
  const auto flags = std::make_shared<PlayFlags>();
  return {
      "play",
      "Shows a glTF model in the built-in viewer, or runs a Lua package",
      {
          {"MODEL", &flags->model, "A .gltf or .glb file, or a folder or ZIP with a main.lua"},
          {"--sound", &flags->sound, "A sound file to loop"},
          {"--headless", &flags->headless, "Needs no display or sound card; 60 frames a second"},
          {"--fast", &flags->fast, "With --headless: never waits, and every run is the same"},
          {"--size", &flags->size, "WxH, in pixels (1280x720)"},
          {"--gpu", &flags->gpu, "The back end (gles)", false, {"gles", "vulkan", "null"}},
          {"--threads",
           &flags->threads,
           "The thread layout (pipelined)",
           false,
           {"pipelined", "single", "manual"}},
          {"--msaa", &flags->msaa, "Samples for each pixel (4)", false, {"1", "2", "4", "8"}},
          {"--camera", &flags->look.camera, "YAW,PITCH,DISTANCE,X,Y,Z,FOV, in degrees and metres"},
          {"--environment", &flags->look.environment, "A Radiance .hdr that lights the model"},
          {"--sky", &flags->look.sky, "Shows the environment as the background"},
          {"--background", &flags->look.background, "RRGGBB, or RRGGBBAA"},
          {"--no-shadows", &flags->look.no_shadows, "Draws no shadow of any kind"},
          {"--ground-shadow", &flags->look.ground_shadow, "Draws a soft shadow under the model"},
          {"--variant", &flags->look.variant, "One of the model's material variants"},
          {"--animation", &flags->look.animation, "The one to loop, or none (the first)"},
          {"--animations", &flags->look.animations, "Takes the animations from another file"},
          {"--wear",
           &flags->look.wear,
           "A skinned model that follows the first; may be repeated",
           false,
           {},
           true},
          {"--frames", &flags->frames, "Ends after so many frames of the whole model"},
          {"--screenshot", &flags->screenshot, "Writes the last frame to a PNG file"},
          {"--record", &flags->record, "Writes the sound to a WAV file"},
          {"--trace", &flags->trace, "Writes a timeline that Perfetto opens"},
          {"--cache-dir", &flags->cache_dir, "For decoded models (~/.cache/reprise)"},
          {"--script", &flags->script, "Drives the engine by a file's steps; - is standard input"},
          {"--verbose", &flags->verbose, "Logs lifecycle events and start-up times"},
      },
      [flags]() -> Result<Verdict> {
        const Result<> result = play_and_trace(*flags);
        if (!result) return result.error();
        return Verdict::Passed;
      },
  };
}

}  // namespace reprise::cli
