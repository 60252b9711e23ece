#pragma once

namespace reprise {

// Keeps the Mesa drivers that are loaded now mapped for good. Each unloading leaks memory and
// 10 MiB of address space, and loading again takes time. A mapped driver runs no thread.
void pin_mesa_drivers();

}  // namespace reprise
