#pragma once

#include <cstddef>

#include "reprise/bytes.h"
#include "scene/job.h"
#include "scene/model_data.h"

// KTX 2.0 with Basis Universal, as KHR_texture_basisu allows it. The last three are defined only in
// a build that has it, and refuse what is damaged or too large.

namespace reprise {

inline bool is_ktx2(const Bytes& file) { return file.text().starts_with("\xABKTX 20\xBB"); }

// Keeps the file's levels, compressed. `srgb` overrides what the file says.
Texture decode_ktx2(Job& job, const Bytes& file, bool srgb);
// What that would take, by the header alone.
std::size_t decoded_ktx2_bytes(const Bytes& file);
// Its first level as pixels, with all the levels below that.
Texture decompress(Job& job, const Texture& texture);

}  // namespace reprise
