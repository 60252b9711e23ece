#version 310 es
#extension GL_GOOGLE_include_directive : require
precision highp float;
precision highp int;

// For a shadow map, which has no colour to write to.

#include "render/shaders/cutout.glsl"

void main() { cut_out(); }

#ifdef GAME_CODE
#include "game_fragment_code.glsl"
#endif
