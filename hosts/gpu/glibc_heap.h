#pragma once

namespace reprise {

// Gives the system every free page of glibc's heap, and changes none of its settings. A software
// GPU driver keeps its textures and its compiler's work there.
void purge_glibc_heap();

}  // namespace reprise
