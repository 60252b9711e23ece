#include "simulator/ndk/gpu_stalls.h"

#include <GLES3/gl3.h>

#include <atomic>
#include <string>

#include "simulator/extension.h"
#include "simulator/ndk/egl_driver.h"

namespace reprise::sim {
namespace {

std::atomic<bool> are_forbidden = false;
thread_local bool draws = false;

template <class Function>
Function stalling(const char* name) {
  note_gpu_stall(name);
  return reinterpret_cast<Function>(DRIVER(eglGetProcAddress)(name));
}

}  // namespace

void forbid_gpu_stalls(bool forbidden) { are_forbidden = forbidden; }

void note_drawing_thread() { draws = true; }

void note_gpu_stall(const char* call) {
  if (!are_forbidden) return;
  if (draws) return report_violation("gpu_stall", std::string("the game called ") + call);
  log_line("gpu", std::string(call) + " was called beside the frames");
}

}  // namespace reprise::sim

using reprise::sim::stalling;

extern "C" {

void glFinish() { stalling<PFNGLFINISHPROC>(__func__)(); }

void glLinkProgram(GLuint program) { stalling<PFNGLLINKPROGRAMPROC>(__func__)(program); }

void glProgramBinary(GLuint program, GLenum format, const void* binary, GLsizei length) {
  stalling<PFNGLPROGRAMBINARYPROC>(__func__)(program, format, binary, length);
}

}  // extern "C"
