reprise_benchmark(device_cycles SOURCES device_cycles.cpp LIBRARIES rhi_rig)
