// Read both as GLSL and, through shader_interface.h, as C++.

// The bits of a mesh shader's variant. The driver drops the code of those that are clear.
const uint kLit = 1u;
const uint kNormals = 2u;  // Otherwise faces are flat.
const uint kTangents = 4u;
const uint kSkin = 8u;
const uint kMorphs = 16u;
const uint kAlphaMask = 32u;
const uint kAlphaBlend = 64u;
const uint kEnvironmentMap = 128u;  // Otherwise the built-in studio.
const uint kSeparateUvs = 256u;     // The maps differ in their coordinates.
const uint kPoints = 512u;
const uint kFirstMap = 1024u;  // Shifted left by a core texture's slot.
const uint kShadow = 32768u;   // Of the first light.
const uint kFog = 65536u;
const uint kColors = 131072u;  // Of the vertices.
const uint kMoreShadows = 262144u;  // With kShadow: of the first few lights, in an atlas of 2x2.

// The bits of the variant's second word. With any of them, the shader is layered.frag.
const uint kReflectance = 1u;  // A dielectric's is not the usual 4%.
const uint kCoat = 2u;
const uint kSheen = 4u;
const uint kGlass = 8u;
const uint kVolume = 16u;
const uint kThinFilm = 32u;
const uint kBrushed = 64u;
const uint kGlossiness = 128u;
const uint kFirstLayerMap = 256u;  // Shifted left by how far the slot is past the core ones.

// A screen shader's variants, which lie clear of the mesh shader's bits.
const uint kSky = 1u << 24u;
const uint kBlur = 2u << 24u;
const uint kGround = 4u << 24u;
const uint kToWindow = 8u << 24u;

// An overlay shader's variants.
const uint kPlainQuads = 0u;
const uint kSprites = 1u;
const uint kGlyphs = 2u;
const uint kSpriteParts = 3u;
const uint kOverlayVariants = 4u;

// Texture units, which GLSL ES makes the shaders repeat as literals. The core textures come first,
// and then those of the layers that a material has.
const int kMaterialUnits = 12;
const int kMorphUnit = 12;
const int kEnvironmentUnit = 13;
const int kShadowUnit = 14;
const int kBackdropUnit = 15;

// In a Material block's uv_rows, for a game's own code.
const int kExposureRow = 15;
const int kFirstParameterRow = 16;

const int kMaxLights = 256;  // 12 KiB of a uniform block.
const int kMaxShadows = 4;
const int kMaxJoints = 341;  // Fills the 16 KiB that a uniform block is sure to have.
const int kMaxMorphs = 256;
const int kMorphRowShift = 11;
