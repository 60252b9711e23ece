#include "rhi/driver_faults.h"

#include <array>

namespace reprise::rhi {
namespace {

struct Row {
  std::string_view part_of_name;
  bool DriverFaults::* fault;
};

constexpr std::array<Row, 6> kRows = {{
    // A program that is loaded from its binary draws wrongly: mapbox-gl-native issue 9473 and pull
    // request 9574.
    {"Adreno (TM) 3", &DriverFaults::breaks_program_binaries},
    {"Adreno (TM) 4", &DriverFaults::breaks_program_binaries},
    {"Adreno (TM) 5", &DriverFaults::breaks_program_binaries},
    // Such a program fails to link: mapbox-gl-native issue 10704 and pull request 10862.
    {"Vivante GC4000", &DriverFaults::breaks_program_binaries},
    // Their textures come from malloc, and glibc keeps freed blocks of up to 32 MiB once it has
    // seen one of that size: mallopt(3), under M_MMAP_THRESHOLD.
    {"llvmpipe", &DriverFaults::leaves_freed_memory_resident},
    {"SwiftShader", &DriverFaults::leaves_freed_memory_resident},
}};

}  // namespace

DriverFaults faults_of(std::string_view gpu) {
  DriverFaults faults;
  for (const Row& row : kRows) {
    if (gpu.find(row.part_of_name) != std::string_view::npos) faults.*row.fault = true;
  }
  return faults;
}

}  // namespace reprise::rhi
