/* The part of Android's system properties that the simulator implements. */
#pragma once

#include <sys/cdefs.h>

#define PROP_NAME_MAX 32
#define PROP_VALUE_MAX 92

__BEGIN_DECLS

/* Copies at most PROP_VALUE_MAX bytes, and returns the length: 0 for an unknown name. */
int __system_property_get(const char* name, char* value);

__END_DECLS
