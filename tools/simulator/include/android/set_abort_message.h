#pragma once

#include <sys/cdefs.h>

__BEGIN_DECLS

/* The simulator writes it to the game's log. */
void android_set_abort_message(const char* text);

__END_DECLS
