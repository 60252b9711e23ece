#pragma once

#include "reprise/bytes.h"
#include "scene/images/mip_chain.h"

namespace reprise {

// Goes by the content, since files often name the wrong type. Colour profiles and gamma are
// ignored, as glTF requires. Refuses what is damaged.
MipChain decode_image(Job& job, const Bytes& file);
// What that would take, by the image's header alone.
std::size_t decoded_bytes(const Bytes& file);

}  // namespace reprise
