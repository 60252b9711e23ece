find_package(glm CONFIG REQUIRED)
reprise_benchmark(scene SOURCES scene_bench.cpp LIBRARIES reprise_scene glm::glm)
