#pragma once

#include <memory>

#include "host/engine_listener.h"
#include "reprise/reprise.h"

namespace reprise::c_api {

// Calls the config's callbacks. What none of them would hear goes to `log`.
std::shared_ptr<EngineListener> listener_of(const reprise_config& config, Log log);
Log log_to_host(const reprise_config& config);

}  // namespace reprise::c_api
