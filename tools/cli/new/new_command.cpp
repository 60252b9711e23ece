// `reprise new DIR`: writes a starter game.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <memory>
#include <string_view>

#include "base/one_line.h"
#include "cli/command.h"

namespace reprise::cli {
namespace {

namespace fs = std::filesystem;

struct Options {
  std::string folder;
  std::string entry = "native";
  bool lua = false;
};

using TextsByName = std::map<std::string, std::string>;

// As a bracket argument, in which CMake gives no character a meaning.
std::string cmake_literal(const std::string& text) {
  std::string equals;
  while ((text + "]").find("]" + equals + "]") != std::string::npos) equals += '=';
  return "[" + equals + "[" + text + "]" + equals + "]";
}

TextsByName starter_files(const fs::path& prefix) {
  TextsByName files = {
#include "starter_game.inc"
      {".gitignore", "/build*/\n/local.cmake\n"},
      {"local.cmake", "list(APPEND CMAKE_PREFIX_PATH " + cmake_literal(prefix) + ")\n"}};
  const fs::path sources = prefix / "share/reprise/source";
  if (std::error_code absent; is_directory(sources, absent)) {
    files["android/reprise-dir.txt"] = sources.string() + "\n";
  }
  return files;
}

void replace(std::string& text, std::string_view from, std::string_view to) {
  text.replace(text.find(from), from.size(), to);
}

void use_lua(TextsByName& files) {
  std::string& build = files.at("CMakeLists.txt");
  replace(build, "set(sources game.cpp)\n", "");
  replace(build, " SOURCES ${sources})", ")\nreprise_run_lua_package(game)");
  replace(build, " ${sources})", ")\n  reprise_run_lua_package(game_desktop)");
  files.erase("game.cpp");
  const TextsByName replacements = {
#include "starter_lua.inc"
  };
  for (const auto& [name, text] : replacements) files[name] = text;
}

void use_game_activity(TextsByName& files) {
  replace(files.at("CMakeLists.txt"), "ENTRY native", "ENTRY game");
  replace(files.at("CMakeLists.txt"), "--entry native", "--entry game");
  replace(files.at("android/src/main/AndroidManifest.xml"), "dev.reprise.RepriseActivity",
          "game.MainActivity");
  files.erase("android/src/main/res/values/themes.xml");
  // Each is a file of its own, or goes at the end of the one that has its name.
  const TextsByName additions = {
#include "starter_game_activity.inc"
  };
  for (const auto& [name, text] : additions) files[name] += text;
}

std::string program_name(const fs::path& folder) {
  std::string name = (fs::absolute(folder) / "").lexically_normal().parent_path().filename();
  const auto is_plain = [](unsigned char byte) { return byte >= 0x80 || std::isalnum(byte) != 0; };
  std::ranges::replace_if(name, std::not_fn(is_plain), '_');
  return name + "-game";
}

Error io_error(const fs::path& path, std::error_code cause) {
  return {ErrorCode::Io, path.string() + ": " + cause.message()};
}

Result<Verdict> write_starter(const Options& options) {
  const fs::path folder = options.folder;
  if (folder.empty()) return Error{ErrorCode::InvalidArgument, "DIR is empty"};
  std::error_code error;
  const fs::path program = fs::read_symlink("/proc/self/exe", error);
  if (error) return io_error("/proc/self/exe", error);
  TextsByName files = starter_files(program.parent_path().parent_path());
  replace(files.at("CMakeLists.txt"), "starter-game", program_name(folder));
  if (options.lua) use_lua(files);
  if (options.entry == "game") use_game_activity(files);

  for (const auto& [name, text] : files) {
    if (const fs::path path = folder / name; exists(fs::symlink_status(path, error))) {
      return Error{ErrorCode::InvalidArgument,
                   path.string() + ": exists already, so nothing was written"};
    }
  }
  for (const auto& [name, text] : files) {
    const fs::path path = folder / name;
    fs::create_directories(path.parent_path(), error);
    if (error) return io_error(path.parent_path(), error);
    if (!(std::ofstream(path) << text << std::flush)) {
      return io_error(path, {errno, std::generic_category()});
    }
  }
  fmt::print(
      "Wrote a game to {}. In that folder:\n"
      "  cmake -B build && cmake --build build\n"
      "  {}\n"
      "  ctest --test-dir build   tests it in the Android simulator\n",
      one_line(folder.string()),
      options.lua ? "reprise play assets      plays it, and reloads what you save"
                  : "build/game               plays it");
  return Verdict::Passed;
}

}  // namespace

Command new_command() {
  const auto options = std::make_shared<Options>();
  return {"new",
          "Write a starter game for the desktop, the simulator and Android",
          {{"DIR", &options->folder, "The folder to write it to", true},
           {"--entry",
            &options->entry,
            "NativeActivity (the default) or GameActivity",
            false,
            {"native", "game"}},
           {"--lua", &options->lua, "A Lua package, with no C++"}},
          [options] { return write_starter(*options); }};
}

}  // namespace reprise::cli
