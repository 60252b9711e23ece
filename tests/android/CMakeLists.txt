reprise_test(android_parts SOURCES input_translator_test.cpp services_test.cpp
  LIBRARIES reprise_activity SANITIZE asan)

reprise_add_android_game(inspector_game ENTRY native game SOURCES inspector_game.cpp)
reprise_use_private_headers(inspector_game)

reprise_test(android_hosts SOURCES hosts_test.cpp scenarios_test.cpp LIBRARIES zip_writer
  NEEDS reprise inspector_game probe_game SANITIZE tsan)
