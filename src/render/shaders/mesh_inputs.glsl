// What mesh.vert writes. Vulkan's validation wants each declared, also by a shader that reads few.

layout(location = 0) in vec3 v_position;
layout(location = 1) in vec3 v_normal;
layout(location = 2) in vec4 v_tangent;
layout(location = 3) in vec4 v_uv;
layout(location = 4) in vec4 v_color;
layout(location = 5) in float v_scale;  // Of the node, along the normal.
#ifdef GAME_CODE
layout(location = 6) in vec4 v_custom;
#endif
