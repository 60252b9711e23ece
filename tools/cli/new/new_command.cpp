// `reprise new DIR`: writes a starter game.
#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <memory>

#include "base/one_line.h"
#include "cli/command.h"

namespace reprise::cli {
namespace {

namespace fs = std::filesystem;

struct StarterFile {
  std::string name;
  std::string text;
};

// As a bracket argument, in which CMake gives no character a meaning.
std::string cmake_literal(const std::string& text) {
  std::string equals;
  while ((text + "]").find("]" + equals + "]") != std::string::npos) equals += '=';
  return "[" + equals + "[" + text + "]" + equals + "]";
}

std::vector<StarterFile> starter_files(const fs::path& prefix) {
  return {
#include "starter_files.inc"
      {".gitignore", "/build*/\n/local.cmake\n"},
      {"local.cmake", "list(APPEND CMAKE_PREFIX_PATH " + cmake_literal(prefix) + ")\n"}};
}

Error io_error(const fs::path& path, std::error_code cause) {
  return {ErrorCode::Io, path.string() + ": " + cause.message()};
}

Result<Verdict> write_starter(const fs::path& folder) {
  if (folder.empty()) return Error{ErrorCode::InvalidArgument, "DIR is empty"};
  std::error_code error;
  const fs::path program = fs::read_symlink("/proc/self/exe", error);
  if (error) return io_error("/proc/self/exe", error);
  const std::vector<StarterFile> files = starter_files(program.parent_path().parent_path());

  for (const StarterFile& file : files) {
    if (const fs::path path = folder / file.name; exists(fs::symlink_status(path, error))) {
      return Error{ErrorCode::InvalidArgument,
                   path.string() + ": exists already, so nothing was written"};
    }
  }
  for (const StarterFile& file : files) {
    const fs::path path = folder / file.name;
    fs::create_directories(path.parent_path(), error);
    if (error) return io_error(path.parent_path(), error);
    if (!(std::ofstream(path) << file.text << std::flush)) {
      return io_error(path, {errno, std::generic_category()});
    }
  }
  fmt::print(
      "Wrote a game to {}. In that folder:\n"
      "  cmake -B build && cmake --build build\n"
      "  build/game               plays it\n"
      "  ctest --test-dir build   tests it in the Android simulator\n",
      one_line(folder.string()));
  return Verdict::Passed;
}

}  // namespace

Command new_command() {
  const auto folder = std::make_shared<std::string>();
  return {"new",
          "Write a starter game for the desktop, the simulator and Android",
          {{"DIR", folder.get(), "The folder to write it to", true}},
          [folder] { return write_starter(*folder); }};
}

}  // namespace reprise::cli
