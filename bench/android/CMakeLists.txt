find_package(nlohmann_json CONFIG REQUIRED)

reprise_benchmark(ui_latency SOURCES ui_latency_bench.cpp LIBRARIES nlohmann_json::nlohmann_json
  NEEDS reprise probe_game)

reprise_add_android_game(model_game ENTRY native SOURCES model_game.cpp)
reprise_benchmark(app_switch SOURCES app_switch_bench.cpp LIBRARIES nlohmann_json::nlohmann_json
  NEEDS reprise model_game)
