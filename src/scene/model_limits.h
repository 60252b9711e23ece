#pragma once

#include <cstdint>

// Past these, a model is refused with ErrorCode::TooLarge. docs/scenes.md lists them.

namespace reprise::limits {

inline constexpr std::uint64_t kFileBytes = 512U << 20U;
inline constexpr std::uint64_t kDecodedBytes = 1U << 30U;  // Meshes, textures and clips together.
inline constexpr std::uint32_t kJsonDepth = 64;
inline constexpr std::uint32_t kJsonValues = 2'000'000;
inline constexpr std::uint32_t kElements = 16'000'000;  // In one accessor.
inline constexpr std::uint32_t kMaterials = 65'536;
inline constexpr std::uint32_t kNodes = 100'000;
inline constexpr std::uint32_t kNodeDepth = 1024;
inline constexpr std::uint32_t kJoints = 341;  // Of one mesh: they fill a 16 KiB uniform block.
inline constexpr std::uint32_t kMorphTargets = 256;  // In one mesh.
inline constexpr std::uint32_t kMorphRows = 2048;    // Of one primitive's deltas.
inline constexpr int kLights = 256;  // In one frame, as is the next. More are a warning.
inline constexpr int kShadows = 4;
inline constexpr std::uint32_t kTextureSide = 8192;
inline constexpr std::uint32_t kPanoramaWidth = 16384;
inline constexpr std::uint32_t kPanoramaHeight = 8192;
inline constexpr int kJpegScans = 100;  // Encoders write about ten.

}  // namespace reprise::limits
