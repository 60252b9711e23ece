#pragma once

#include <ogg/ogg.h>

#include <cstddef>
#include <optional>

namespace reprise {

// The most that libvorbis allocates for the tables in a setup header. Nothing if that is over
// 16 MiB, or if a codebook would overflow the stack or hang it: a few bytes can ask for any of
// these.
std::optional<std::size_t> vorbis_table_bytes(const ogg_packet& setup);

}  // namespace reprise
