#include "simulator/process/game_library.h"

#include <dlfcn.h>

#include "simulator/link/elf_file.h"
#include "simulator/link/files.h"
#include "simulator/ndk/device.h"
#include "simulator/ndk/java_methods.h"
#include "simulator/ndk/java_vm.h"
#include "simulator/process/lookups.h"

namespace reprise::sim {
namespace {

ElfFile read_elf(const std::string& path) {
  const auto file = MappedFile::open(path);
  return (file ? parse_elf(file->bytes()) : std::nullopt).value_or(ElfFile());
}

// The loader names only the first, and a porter wants the whole list.
std::string other_missing_symbols(const std::string& path, const std::string& loaders_message) {
  std::string list;
  for (const std::string& name : read_elf(path).imports) {
    if (is_ndk_name(name) && dlsym(RTLD_DEFAULT, name.c_str()) == nullptr &&
        !loaders_message.ends_with(" " + name)) {
      list += (list.empty() ? "; it also lacks " : ", ") + name;
    }
  }
  return list;
}

void report_load_failure(const std::string& path, std::string message) {
  if (message.starts_with(path + ": ")) message.erase(0, path.size() + 2);
  if (message.find("undefined symbol") == std::string::npos &&
      message.find("cannot open shared object file") == std::string::npos) {
    tell_runner({MessageKind::Refused, "cannot be loaded: " + message});
    return;
  }
  tell_runner({MessageKind::Violation, "unsupported",
               "the game needs what the simulator lacks: " + message +
                   other_missing_symbols(path, message)});
}

}  // namespace

void* GameLibrary::find_symbol(const char* name) const { return dlsym(handle_, name); }

std::optional<GameLibrary> GameLibrary::load(const std::string& path, bool uses_game_activity) {
  GameLibrary game;
  game.handle_ = dlopen(path.c_str(), RTLD_NOW);
  if (game.handle_ == nullptr) {
    report_load_failure(path, dlerror());
    return std::nullopt;
  }

  const char* names[] = {"ANativeActivity_onCreate", "GameActivity_onCreate"};
  game.entry_ = game.find_symbol(names[uses_game_activity ? 1 : 0]);
  if (game.entry_ == nullptr) {
    std::string message = std::string("does not export ") + names[uses_game_activity ? 1 : 0];
    if (game.find_symbol(names[uses_game_activity ? 0 : 1]) != nullptr) {
      message += uses_game_activity ? "; try --entry native" : "; try --entry game";
    }
    tell_runner({MessageKind::Refused, message});
    return std::nullopt;
  }

  watch_lookups(game.handle_, game.entry_, read_elf(path));
  device().game_library = game.handle_;
  java_env();
  if (auto* on_load = game.find<jint(JavaVM*, void*)>("JNI_OnLoad")) {
    if (on_load(java_vm(), nullptr) == JNI_ERR) {
      tell_runner({MessageKind::Violation, "unsupported",
                   "JNI_OnLoad failed; the simulator's JavaVM runs no Java code"});
      return std::nullopt;
    }
  }
  // As GameLink does, which thereby tells the game that it has the Java layer.
  auto* listen = game.find<void(JNIEnv*, jclass, jobject)>("Java_dev_reprise_GameNative_listen");
  if (listen != nullptr && has_java_layer()) {
    listen(java_env(), nullptr, java_value(*new JavaObject).l);
  }
  return game;
}

}  // namespace reprise::sim
