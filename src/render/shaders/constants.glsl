// Read both as GLSL and, through shader_interface.h, as C++.

// The bits of a mesh shader's variant. The driver drops the code of those that are clear.
const uint kLit = 1u;
const uint kNormals = 2u;  // Otherwise faces are flat.
const uint kTangents = 4u;
const uint kSkin = 8u;
const uint kMorphs = 16u;
const uint kAlphaMask = 32u;
const uint kAlphaBlend = 64u;
const uint kManyLights = 128u;   // Otherwise there is one, and it is directional.
const uint kSeparateUvs = 256u;  // The maps differ in their coordinates.
const uint kPoints = 512u;
const uint kFirstMap = 1024u;  // Shifted left by the map's slot.

// An overlay shader's variants.
const uint kPlainQuads = 0u;
const uint kSprites = 1u;
const uint kGlyphs = 2u;

const int kMaxLights = 32;
const int kMaxJoints = 341;  // Fills the 16 KiB that a uniform block is sure to have.
const int kMaxMorphs = 256;
const int kMorphRowShift = 11;
