#pragma once

#include <memory>
#include <string>

#include "reprise/files.h"

namespace reprise {

// The files of the package that `path` names: a folder with a main.lua, that file itself, or a ZIP
// that has one at its top or in one folder. Null if the path names something else, or nothing.
// Where the same path is known on the disk as `disk_path`, no link leads out of the folder.
Result<std::shared_ptr<const Mount>> mount_package(const std::shared_ptr<const Mount>& mount,
                                                   const std::string& path,
                                                   const std::string& disk_path = {});

// The same for each way to spell the path of one package.
std::string package_root(const std::string& path);

// What a build without Lua says of that package.
Error needs_lua(const std::string& name);

}  // namespace reprise
