#pragma once

// What a game finds when it looks an NDK function up at run time.

#include <string_view>

#include "simulator/link/elf_file.h"

namespace reprise::sim {

bool is_ndk_name(std::string_view name);

// From now on the game's own calls of dlsym miss what `--api` is too old for, and what they miss
// only because the simulator lacks it is logged. `library` is dlopen's handle of `file`, and
// `entry` is any function in it.
void watch_lookups(void* library, void* entry, const ElfFile& file);

// The last name of the second kind, or null. A signal handler may call it.
const char* last_lacked_symbol();

}  // namespace reprise::sim
