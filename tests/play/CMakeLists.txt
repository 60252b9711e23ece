find_package(PkgConfig REQUIRED)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
find_package(X11 REQUIRED)

reprise_test(play SOURCES play_test.cpp script_test.cpp window_test.cpp NEEDS reprise
  LIBRARIES play_script pulse_server PkgConfig::spng X11::X11)
