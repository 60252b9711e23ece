#pragma once

#include <string>
#include <string_view>

namespace reprise::test {

std::string source_path(std::string_view relative);
std::string build_path(std::string_view relative);
// In the folder of other people's models, sounds and scenarios that lies beside the checkout.
std::string shared_path(std::string_view relative);
bool has_shared_folder();

// Empty if the file cannot be read.
std::string read_file(const std::string& path);

// A new folder, removed with all that is in it.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view name) const { return path_ + "/" + std::string(name); }
  // Makes the file and its folders, and returns its path.
  std::string write(std::string_view name, std::string_view contents) const;

 private:
  std::string path_;
};

}  // namespace reprise::test

// With CI=true, `./dev test` fails on any skip.
#define SKIP_WITHOUT_SHARED() \
  if (!reprise::test::has_shared_folder()) GTEST_SKIP() << "no shared/ folder beside the checkout"
