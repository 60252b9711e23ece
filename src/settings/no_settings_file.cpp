// Stands for settings_file.cpp in a build without TOML.
#include "settings/settings_reader.h"

namespace reprise {

Result<> apply_settings_file(const File& toml, const DeviceFacts& /*device*/,
                             Settings& /*settings*/) {
  return Error{ErrorCode::Unsupported,
               toml.name() + ": Reprise was built without TOML, so give the settings as arguments"};
}

}  // namespace reprise
