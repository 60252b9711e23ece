reprise_benchmark(nodes SOURCES nodes_bench.cpp LIBRARIES render_studio)
reprise_benchmark(layouts SOURCES layouts_bench.cpp LIBRARIES render_studio reprise_engine)
reprise_benchmark(frame SOURCES frame_bench.cpp LIBRARIES render_studio filament_peer)
