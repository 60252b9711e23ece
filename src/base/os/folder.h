#pragma once

#include <string>
#include <vector>

#include "base/os/file.h"

namespace reprise::os {

// With its parents, for this user alone. One that exists is no error.
Result<> make_folders(const std::string& path);
// The names in a folder, but for "." and "..", in no order. Never a part of them.
Result<std::vector<std::string>> list_folder(const std::string& path);
// Waits until no other thread or process holds the folder's lock. It ends with the handle, also in
// a process that is killed.
Result<Handle> lock_folder(const std::string& path);
// A change of names lasts through a power cut only after this. Some file systems cannot flush a
// folder, and the change is made either way, so a failure is not reported.
void flush_folder(const std::string& path);

}  // namespace reprise::os
