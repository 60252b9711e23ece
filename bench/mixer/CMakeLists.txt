find_package(OpenAL REQUIRED)
reprise_benchmark(mixer SOURCES mixer_bench.cpp LIBRARIES reprise_mixer ${OPENAL_LIBRARY})
