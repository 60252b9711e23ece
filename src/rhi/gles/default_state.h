#pragma once

namespace reprise::rhi::gles {

// Puts all OpenGL ES 3.0 state that bears on our draws and uploads as a new context has it, but
// for the framebuffer, the viewport, the bound textures, and dithering, which is off.
void set_default_state();

}  // namespace reprise::rhi::gles
