#version 310 es

layout(location = 0) out mediump vec4 o_color;

void main() { o_color = vec4(0.0, 0.5, 0.0, 1.0); }
