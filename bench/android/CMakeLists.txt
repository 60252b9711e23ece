find_package(nlohmann_json CONFIG REQUIRED)

reprise_benchmark(ui_latency SOURCES ui_latency_bench.cpp LIBRARIES nlohmann_json::nlohmann_json
  NEEDS reprise probe_game)
