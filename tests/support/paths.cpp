#include "support/paths.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace reprise::test {

namespace fs = std::filesystem;

namespace {

// A phone has a copy of the checkout, in another place.
fs::path source_folder() {
  const char* copy = std::getenv("REPRISE_SOURCE_DIR");
  return copy != nullptr ? copy : SOURCE_DIR;
}

}  // namespace

std::string source_path(std::string_view relative) { return source_folder() / relative; }

std::string build_path(std::string_view relative) { return fs::path(BINARY_DIR) / relative; }

std::string shared_path(std::string_view relative) {
  return source_folder().parent_path() / "shared" / relative;
}

bool has_shared_folder() { return fs::is_directory(shared_path("assets")); }

std::string read_file(const std::string& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return contents.str();
}

TempDir::TempDir() : path_(fs::temp_directory_path() / "reprise-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TempDir::write(std::string_view name, std::string_view contents) const {
  const fs::path file = *this / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << contents;
  return file;
}

}  // namespace reprise::test
