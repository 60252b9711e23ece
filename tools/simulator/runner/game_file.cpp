#include "simulator/runner/game_file.h"

#include "simulator/link/elf_file.h"
#include "simulator/link/files.h"

namespace reprise::sim {
namespace {

#ifdef __ANDROID__
constexpr bool on_android = true;
#else
constexpr bool on_android = false;
#endif
constexpr const char* wanted =
    on_android ? "the game's library for its own Android ABI"
               : "the game's source compiled for Linux as a shared library, which the CMake "
                 "package RepriseSimulator does";

}  // namespace

Result<> check_game_file(const std::string& path) {
  const auto file = MappedFile::open(path);
  if (!file) return file.error();
  const auto refuse = [&](const std::string& what) {
    return Error{ErrorCode::Unsupported, path + ": " + what + "; the simulator needs " + wanted};
  };
  if (file->bytes().starts_with("PK\3\4")) return refuse("is an APK or another archive");
  const auto elf = parse_elf(file->bytes());
  if (!elf) return refuse("is not a shared library");
  if (!elf->for_this_processor) return refuse("is built for another processor, as for Android");
  if (elf->cut_short) return Error{ErrorCode::BadData, path + ": is cut short"};
  if (elf->for_android != on_android) {
    return refuse(on_android ? "is a Linux binary" : "is an Android binary");
  }
  return {};
}

}  // namespace reprise::sim
