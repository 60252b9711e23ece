#pragma once

namespace reprise::sim {

// As AThermalStatus, from 0 to 6. Thread: any.
void set_thermal_status(int status);

}  // namespace reprise::sim
