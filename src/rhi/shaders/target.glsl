// The device sets these for each target: Vulkan's y and depth, and a rotated display.
layout(push_constant) uniform RhiTarget {
  highp vec4 xy;  // The columns of a 2x2 matrix.
  highp vec2 z;   // What z and w each add to the new z.
} rhi_target;

// Takes OpenGL's clip space: y up, and z from -w to w.
highp vec4 rhi_to_target(highp vec4 clip) {
  return vec4(rhi_target.xy.xy * clip.x + rhi_target.xy.zw * clip.y, dot(rhi_target.z, clip.zw),
              clip.w);
}
