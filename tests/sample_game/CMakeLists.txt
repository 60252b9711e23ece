find_package(SPNG REQUIRED)

reprise_test(sample_game SOURCES sample_game_test.cpp NEEDS reprise gem_run sample_game
  LIBRARIES reprise_files SPNG::SPNG)
