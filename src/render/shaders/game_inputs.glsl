// What both stages of a game's own code may read. docs/own-drawing.md lists the names.

layout(set = 1, binding = 5) uniform mediump sampler2D TEXTURE_0;
layout(set = 1, binding = 6) uniform mediump sampler2D TEXTURE_1;
layout(set = 1, binding = 7) uniform mediump sampler2D TEXTURE_2;
layout(set = 1, binding = 8) uniform mediump sampler2D TEXTURE_3;

// Such a material has no layers, and so the rows of their units are free.
#define PARAMETER(index) material.uv_rows[kFirstParameterRow + (index)]
#define EXPOSURE material.uv_rows[kExposureRow].x

vec3 POSITION;
vec3 NORMAL;
vec2 TEXCOORD;
vec4 COLOR;
vec4 CUSTOM;
