// A libFuzzer target that reads every input as settings, as launch arguments, as a save slot and
// as an archive.

#include <cstdint>
#include <cstdlib>

#include "reprise/saves.h"
#include "settings/settings_reader.h"
#include "support/paths.h"

using namespace reprise;

namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

// What is accepted is within its limits. What is refused names its source and changes nothing.
void check_settings(const Result<>& applied, const Settings& settings, std::string_view source) {
  require(settings.frame_rate >= 0 && settings.frame_rate <= 1000);
  require(settings.fixed_step >= 0 && settings.fixed_step <= 0.1F);
  require(settings.window_size.width > 0 && settings.window_size.height > 0);
  if (applied) return;
  require(applied.error().message.starts_with(source));
  require(settings.game.empty() && settings.frame_rate == 0 && settings.title == Settings().title);
}

// A save that opens is written back as the same bytes.
void check_save(std::string_view bytes) {
  static const test::TempDir folder;
  const Saves saves(folder.path());
  folder.write("in.save", bytes);
  const Result<Save> save = saves.read("in");
  if (!save) return;
  require(saves.write("out", *save) && test::read_file(folder / "out.save") == bytes);
}

void check_archive(const std::shared_ptr<File>& archive) {
  const Result<std::shared_ptr<Mount>> mount = archive_mount(archive);
  if (!mount) return;
  for (const char* path : {"a", "b/c"}) {
    const Result<std::shared_ptr<File>> file = (*mount)->open(path);
    const Result<Bytes> whole = file ? (*file)->map() : file.error();
    if (whole) require(whole->size() == (*file)->size());
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(bytes), size);
  const std::shared_ptr<File> file = memory_file("input", {std::as_bytes(std::span(text)), {}});
  Settings from_toml;
  check_settings(apply_settings_file(*file, {"Pixel 4a", 30}, from_toml), from_toml, "input:");
  Settings from_file;
  check_settings(apply_arguments_file(*file, from_file), from_file, "input:");
  Settings from_launch;
  check_settings(apply_arguments(text, from_launch), from_launch, "launch arguments:");
  if (text.starts_with("RP")) check_save(text);
  check_archive(file);
  return 0;
}
