reprise_benchmark(scene SOURCES scene_bench.cpp LIBRARIES reprise_scene)
