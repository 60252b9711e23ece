#pragma once

#include <memory>
#include <span>

#include "audio/mixer/decoder.h"
#include "audio/mixer/formats/container.h"

namespace reprise {

// Plays the parts one after another.
Result<std::unique_ptr<Decoder>> open_parts(std::span<const Part> parts);

}  // namespace reprise
