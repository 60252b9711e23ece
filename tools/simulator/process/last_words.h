#pragma once

namespace reprise::sim {

// From now on a crash or a call of exit tells the runner its thread and its stack, and SIGQUIT
// makes the thread that gets it tell its stack.
void install_last_words();

}  // namespace reprise::sim
