#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "reprise/files.h"

namespace reprise::gltf {

bool is_data_uri(std::string_view uri);
// Null if it has no comma, or is not valid base64.
std::optional<Bytes> decode_data_uri(std::string_view uri);

struct LinkedFile {
  std::shared_ptr<File> file;
  bool is_misspelt = false;  // Found only by listing folders, which not every mount can do.
};

// Opens the file that a URI of the model at `model_path` means. Exporters write paths as the
// artist's machine had them, so after the URI's proper meaning it tries:
// - the text as it stands, for names with a % that was not escaped;
// - of an absolute path, ever shorter ends, beside the model;
// - names that differ in case, or in how their accents are composed.
Result<LinkedFile> open_uri(const Mount& mount, std::string_view model_path, std::string_view uri);

}  // namespace reprise::gltf
