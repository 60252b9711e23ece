#include "files/package_mount.h"

#include <array>
#include <filesystem>
#include <utility>
#include <vector>

#include "files/mount_path.h"

namespace reprise {
namespace {

using Found = Result<std::shared_ptr<const Mount>>;

// One folder of another mount, which no path can leave.
class SubMount final : public Mount {
 public:
  SubMount(std::shared_ptr<const Mount> whole, const std::string& folder)
      : whole_(std::move(whole)), prefix_(folder.empty() ? "" : folder + '/') {}

  Result<std::shared_ptr<File>> open(std::string_view path) const override {
    const Result<std::string> normal = normalize_mount_path(path);
    return normal ? whole_->open(prefix_ + *normal) : normal.error();
  }
  Result<std::shared_ptr<File>> open_within(std::string_view path,
                                            std::uint64_t max_bytes) const override {
    const Result<std::string> normal = normalize_mount_path(path);
    return normal ? whole_->open_within(prefix_ + *normal, max_bytes) : normal.error();
  }
  std::string stamp(std::string_view path) const override {
    const Result<std::string> normal = normalize_mount_path(path);
    return normal ? whole_->stamp(prefix_ + *normal) : "missing";
  }
  std::vector<std::string> names_in(std::string_view folder) const override {
    const Result<std::string> normal = normalize_mount_folder(folder);
    return normal ? whole_->names_in(prefix_ + *normal) : std::vector<std::string>();
  }

 private:
  std::shared_ptr<const Mount> whole_;
  std::string prefix_;
};

bool is_zip(const File& file) {
  std::array<char, 4> magic{};
  if (!file.read(0, std::as_writable_bytes(std::span(magic)))) return false;
  const std::string_view text(magic.data(), magic.size());
  return text == "PK\3\4" || text == "PK\5\6";
}

Found open_zip(const std::shared_ptr<File>& file) {
  if constexpr (!REPRISE_WITH_LUA) return needs_lua(file->name());  // So libzip is not linked.
  const Result<std::shared_ptr<Mount>> zip = archive_mount(file);
  if (!zip) return zip.error();
  if ((*zip)->stamp("main.lua") != "missing") return *zip;
  std::vector<std::string> folders = (*zip)->names_in("");
  std::erase_if(folders, [&](const std::string& folder) {
    return (*zip)->stamp(folder + "/main.lua") == "missing";
  });
  if (folders.size() == 1) return std::make_shared<SubMount>(*zip, folders.front());
  return Error{
      ErrorCode::BadData,
      file->name() + (folders.empty() ? ": no main.lua at the top of the ZIP, or in a folder there"
                                      : ": several folders of the ZIP have a main.lua")};
}

}  // namespace

Error needs_lua(const std::string& name) {
  return {ErrorCode::Unsupported,
          name + ": a Lua package, but Reprise was built without REPRISE_WITH_LUA"};
}

std::string package_root(const std::string& path) {
  std::filesystem::path root = std::filesystem::path(path).lexically_normal();
  if (!root.has_filename() || root.filename() == "main.lua") root = root.parent_path();
  return root == "." ? "" : root.generic_string();
}

Found mount_package(const std::shared_ptr<const Mount>& mount, const std::string& path,
                    const std::string& disk_path) {
  // To open a compressed asset unpacks it.
  if (path.ends_with(".glb") || path.ends_with(".gltf")) return nullptr;
  if (path != "main.lua" && !path.ends_with("/main.lua")) {
    const Result<std::shared_ptr<File>> file = mount->open(path);
    if (file) return is_zip(**file) ? open_zip(*file) : nullptr;
  }
  std::shared_ptr<const Mount> folder = std::make_shared<SubMount>(mount, package_root(path));
  if (!disk_path.empty()) {
    const Result<std::shared_ptr<Mount>> confined = folder_mount(package_root(disk_path));
    if (!confined) return nullptr;
    folder = *confined;
  }
  const Result<std::shared_ptr<File>> main = folder->open("main.lua");
  if (main) return folder;
  if (disk_path.empty() && folder->names_in("").empty()) return nullptr;
  return main.error();
}

}  // namespace reprise
