#pragma once

#include <string_view>

// Every work-around for a driver's fault, with where the fault is described.
//
// These hold on all GPUs, because they cost nothing. tests/render/shader_lint_test.cpp keeps them.
//   - gl_FrontFacing is read only in main. Elsewhere Adreno gives a wrong value.
//     Chromium bug 1154842; three.js issue 21205.
//   - No struct of floats is a variable or a parameter. Adreno, to 6xx at least, keeps the members
//     in 16 bits despite highp. KhronosGroup/WebGL issue 3351; three.js issue 26805.
//   - No derivative is taken of a vec3, which Adreno 3xx gets wrong. three.js issue 9988.
//   - No `do {} while (false)`, on which Adreno 3xx's linker crashes. Filament issue 3640.
namespace reprise::rhi {

// These hold on the GPUs that driver_faults.cpp lists.
struct DriverFaults {
  bool breaks_program_binaries = false;
  bool leaves_freed_memory_resident = false;
};

// `gpu` is GL_RENDERER, or the name of the Vulkan device.
DriverFaults faults_of(std::string_view gpu);

}  // namespace reprise::rhi
