/* The API level that `reprise sim --api` chose. */
#pragma once

#include <sys/cdefs.h>

__BEGIN_DECLS

int android_get_device_api_level(void);
int android_get_application_target_sdk_version(void);

__END_DECLS
