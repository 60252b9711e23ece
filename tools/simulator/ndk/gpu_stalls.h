#pragma once

// Driver calls that drain the GPU or compile, and so cost a phone a frame or more. Thread: any.
namespace reprise::sim {

void forbid_gpu_stalls(bool forbidden);
// Only a thread that has shown a frame can hold one up.
void note_drawing_thread();
void note_gpu_stall(const char* call);

}  // namespace reprise::sim
